// The map's pan and zoom, through Panzoom. Python draws in meters, and `--k` is pixels a meter.
import Panzoom from "@panzoom/panzoom";
import { afterPaint } from "../page/after-paint.js";
import { FULL } from "./crowds.js";
import { glide } from "./glide.js";
import { spreadOut } from "./labels.js";

const SCALES = { minScale: 0.01, maxScale: 40 };
const GRIDS = [10, 50, 100, 500, 1000, 5000];
const BARS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000];
// Pixels kept clear round the action, and the fewest grid squares that a fit shows.
const MARGIN = 80;
const LEAST = 8;
// More people than a few are looked at from as near as so many meters, lest they be a pile.
const [FEW, CLOSEST] = [3, 16];
// The share of that margin that the ground may take up.
const OVERHANG = 0.5;
// In a pinch, the grid is drawn again each time that the scale changes by this much.
const RULED = 1.2;

// How far a tap may slip, in pixels.
export const SLOP = 7;

let map = null;
let landed = null;
// Where each fight was being looked at, for coming back from another screen.
const views = new Map();

/** The middle of the view in meters, its scale, and whether it follows the action. */
export const view = () => map.view;

export function metersAt({ clientX, clientY }) {
  const { left, top } = map.port.getBoundingClientRect();
  const { x, y, k } = map.view;
  return [x + (clientX - left - map.width / 2) / k, y - (clientY - top - map.height / 2) / k];
}

export function lookAt({ x, y, k } = {}) {
  const { panzoom, view } = map;
  panzoom.zoom(k ?? view.k);
  const scale = panzoom.getScale();
  panzoom.pan(map.width / 2 / scale - (x ?? view.x), map.height / 2 / scale + (y ?? view.y));
  // A new Panzoom goes to its start a moment later, which must not undo this.
  const { x: startX, y: startY } = panzoom.getPan();
  panzoom.setOptions({ startX, startY });
  draw();
}

/** The lines to show: the squads' squares, or the grid that drawing snaps to, or a coarser one. */
function gridAt(port, k) {
  const snapping = port.parentNode.querySelector("[data-manner]:not([data-manner=''], [data-manner=squares])");
  const square = snapping ? 0 : Number(port.dataset.square);
  const finest = square || Number(port.dataset.grid);
  const sizes = [finest, ...GRIDS.filter((m) => m > finest)];
  return { square, meters: sizes.find((m) => m * k >= (snapping ? 6 : 18)) ?? sizes.at(-1) };
}

/** While a zoom is `passing`, what is drawn is stretched, and it is drawn afresh when the zoom ends. */
function draw(passing = false) {
  const { panzoom, view, world, width, height } = map;
  const [k, pan] = [panzoom.getScale(), panzoom.getPan()];
  Object.assign(view, { k, x: width / 2 / k - pan.x, y: pan.y - height / 2 / k });
  const [left, top] = [Math.round(pan.x * k), Math.round(pan.y * k)];
  clearTimeout(map.settling);
  const stretch = k / map.k;
  if (!passing || !(Math.abs(Math.log2(stretch)) < 1)) world.style.setProperty("--k", (map.k = k));
  world.style.transform = `translate(${left}px, ${top}px) scale(${k / map.k})`;
  // The grid only fills the view if it is stretched, and never shrunk.
  if (!passing) map.ruledAt = k;
  else if (!(k >= map.ruledAt && k < map.ruledAt * RULED ** 2)) map.ruledAt = k / RULED;
  drawGrid(left, top, map.ruledAt, k / map.ruledAt);
  const settled = map.spreadAt === outlook() && map.ruledAt === k;
  if (!settled && !map.held) map.settling = setTimeout(settle, 120);
}

/** The grid and the scale bar, drawn at `k` pixels a meter and then stretched. */
function drawGrid(left, top, k, stretch) {
  const { port } = map;
  const { square, meters } = gridAt(port, k);
  // A squad stands in the middle of its square.
  const [cell, shift] = [meters * k * stretch, (square * k * stretch) / 2];
  const offset = (pixels) => ((((pixels + shift) % cell) + cell) % cell) - cell;
  const [grid, scale] = [".grid-lines", ".scale-bar"].map((each) => port.querySelector(each).style);
  grid.transform = `translate(${offset(left)}px, ${offset(top)}px) scale(${stretch})`;
  scale.transform = `scale(${stretch})`;
  if (map.drawn === `${k} ${meters}`) return;
  map.drawn = `${k} ${meters}`;
  grid.setProperty("--cell", `${meters * k}px`);
  const bar = BARS.find((m) => m * k >= 50);
  const said = (m) => (m < 1000 ? `${m} m` : `${m / 1000} km`);
  scale.setProperty("--bar", `${bar * k}px`);
  scale.setProperty("--says", `"${said(bar)}"`);
  scale.setProperty("--grid", `"Grid ${said(meters)}"`);
}

/** What the places of tokens and names depend on. */
const outlook = () => `${map.view.k} ${Math.round(map.view.x * map.view.k)}`;

function settle() {
  if (!map) return;
  map.spreadAt = outlook();
  draw();
  // A crowd that has just arrived gets its names a frame later.
  const names = !map.world.querySelector("[data-held]");
  spread(names);
  if (!names) afterPaint(() => map && spread(true));
}

function spread(names) {
  const { world, view, width, k, large } = map;
  const sides = [-width / 2, width / 2].map((edge) => (view.x * k + edge) / large);
  spreadOut(world, k / large, { names, sides });
}

/** West, south, east and north of the `bounds` of the action, or the `extent` of what is built. */
function boxOf(name) {
  const sides = map.port.querySelector("#map-marks").dataset[name].trim();
  return sides ? sides.split(" ").map(Number) : null;
}

function pictureBox() {
  const picture = map.port.querySelector("#map-picture");
  if (!picture) return null;
  const [x, y, wide] = ["--x", "--y", "--wide"].map((n) => +picture.style.getPropertyValue(n));
  const high = wide / (document.documentElement.style.getPropertyValue("--picture-shape") || 1);
  return [x - wide / 2, y - high / 2, x + wide / 2, y + high / 2];
}

function fitted() {
  const action = boxOf("bounds");
  const ground = map.view.whole && (boxOf("extent") ?? pictureBox());
  const margin = Math.min(MARGIN, map.width / 6);
  const many = map.port.querySelectorAll(".token.person").length > FEW;
  const least = Math.min(LEAST * map.port.dataset.grid, many ? CLOSEST : Infinity);
  const room = (pixels, meters) => Math.max(pixels - 2 * margin, 50) / Math.max(meters, least);
  const scaleFor = ([w, s, e, n]) => Math.min(room(map.width, e - w), room(map.height - margin, n - s));
  let box = action;
  if (ground) {
    // The ground has no names to keep in sight, so it may reach into the margin.
    const spare = (margin * OVERHANG) / scaleFor(ground);
    box = action.map((meters, side) =>
      side < 2 ? Math.min(meters, ground[side] + spare) : Math.max(meters, ground[side] - spare),
    );
  }
  const [west, south, east, north] = box;
  const k = scaleFor(box);
  const { x, y, k: now } = map.view;
  const shows = (px, py) =>
    Math.abs(px - x) * now < map.width / 2 - 20 && Math.abs(py - y) * now < map.height / 2 - 20;
  const inSight = shows(west, south) && shows(east, north) && now > k / 2;
  return { x: (west + east) / 2, y: (south + north) / 2, k, inSight };
}

/** Frame the action, with the `whole` ground or without, and follow it from now on. */
export function fit({ whole = false } = {}) {
  Object.assign(map.view, { follows: true, whole });
  lookAt(fitted());
}

const turnNow = () => map.port.querySelector("#map-marks").dataset.turn;
const spotOf = (token) => token.dataset.at.split(" ", 2).map(Number);

/** The referee has chosen the view, and for the rest of this turn nothing else moves it. */
export function keepView() {
  Object.assign(map.view, { follows: false, chosenOn: turnNow() });
}

/** Whether anyone who was in the view at the last call has since moved out of it. */
function someoneLeft() {
  const { view, world, width, height } = map;
  const shows = ([x, y]) =>
    Math.abs(x - view.x) * view.k < width / 2 && Math.abs(y - view.y) * view.k < height / 2;
  const before = view.spots ?? new Map();
  view.spots = new Map(Array.from(world.querySelectorAll(".token"), (t) => [t.id, spotOf(t)]));
  return [...view.spots].some(([id, at]) => before.has(id) && shows(before.get(id)) && !shows(at));
}

/** Zoom in on a stack of tokens. It gives false if the map can come no closer. */
export function openStack(token) {
  const { view } = map;
  if (view.k >= SCALES.maxScale) return false;
  const [x, y] = spotOf(token);
  const gaps = Array.from(map.world.querySelectorAll("[data-stack]"), spotOf)
    .map(([east, north]) => Math.hypot(east - x, north - y))
    .filter((meters) => meters * view.k < 2 * FULL);
  const room = Math.min(map.width, map.height) / 2 - FULL;
  keepView();
  lookAt({ x, y, k: Math.max(2 * view.k, room / Math.max(...gaps, CLOSEST / 2)) });
  return true;
}

/** How many times its usual size a token is drawn, as it is on a TV. */
const largeness = (world) => Number(getComputedStyle(world).getPropertyValue("--large")) || 1;

/** A quick stroke would start a fling, and the browser would spend the next tap on stopping that. */
function stopFling(event) {
  const [{ clientX, clientY }] = event.touches;
  const slipped = Math.hypot(clientX - landed.clientX, clientY - landed.clientY);
  if (slipped > SLOP && event.cancelable) event.preventDefault();
}

function attach(port) {
  port.addEventListener("touchmove", stopFling, { passive: false });
  const world = port.querySelector(".world");
  const key = port.dataset.fight;
  const fresh = !views.has(key);
  if (fresh) views.set(key, { x: 0, y: 0, k: 1, follows: true, whole: "whole" in port.dataset });
  const [view, width, height] = [views.get(key), port.clientWidth, port.clientHeight];
  const mine = { port, world, key, view, width, height };
  mine.large = largeness(world);
  map = mine;
  const start = fresh ? fitted() : { ...view };
  mine.panzoom = Panzoom(world, {
    ...SCALES,
    canvas: true,
    cursor: "",
    pinchAndPan: true,
    excludeClass: "draggable",
    handleStartEvent() {},
    setTransform(_, { originalEvent }) {
      if (map !== mine) return;
      if (originalEvent) keepView();
      draw(Boolean(originalEvent));
    },
  });
  world.addEventListener("panzoomstart", () => (mine.held = true));
  world.addEventListener("panzoomend", () => {
    mine.held = false;
    if (map === mine) draw(true);
  });
  mine.resizing = new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width || map !== mine) return;
    mine.large = largeness(world);
    const reshaped = Math.abs(contentRect.height - mine.height) + Math.abs(contentRect.width - mine.width) > 70;
    Object.assign(mine, { width: contentRect.width, height: contentRect.height });
    lookAt(view.follows && (reshaped || !fitted().inSight) ? fitted() : {});
  });
  mine.resizing.observe(port);
  lookAt(start);
}

/** Call after each paint: the map may have come, gone or changed. */
export function refreshMap() {
  const port = document.getElementById("map-port");
  if (map && (map.port !== port || map.key !== port.dataset.fight)) {
    map.panzoom.destroy();
    map.resizing.disconnect();
    map = null;
  }
  if (!port) return;
  if (!map) attach(port);
  // Another map has been laid, or taken back. One that is being drawn stays still under the hand.
  const ground = String(boxOf("extent"));
  const laid = ground !== (map.view.ground ?? ground);
  if (laid && !port.parentNode.querySelector(".drawing")) fit({ whole: true });
  map.view.ground = ground;
  if (someoneLeft() && !map.view.follows && map.view.chosenOn !== turnNow() && !map.held) fit();
  const framed = fitted();
  if (map.view.follows && !framed.inSight) lookAt(framed);
  settle();
  glide(map.world, map.k);
}

const onMap = (event) => map && event.target.closest?.("#map-port");

addEventListener("wheel", (event) => onMap(event) && map.panzoom.zoomWithWheel(event, { step: 0.5 }), {
  passive: false,
});

// Panzoom adds to the scale as fingers part. This step makes that a multiplication.
addEventListener("touchstart", (event) => {
  const [a, b] = event.touches;
  landed = { clientX: a.clientX, clientY: a.clientY };
  if (!b || !onMap(event)) return;
  const apart = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  map.panzoom.setOptions({ step: (80 * map.view.k) / Math.max(apart, 40) });
});

addEventListener("click", ({ target }) => {
  const zoom = target.closest("[data-zoom]")?.dataset.zoom;
  if (zoom === "fit" || zoom === "whole") fit({ whole: zoom === "whole" });
  else if (zoom) {
    keepView();
    lookAt({ k: map.view.k * zoom });
  }
  const whole = target.closest("[data-full-screen]")?.dataset.fullScreen;
  // A phone may have no full screen, and the view fills its window all the same.
  if (whole === "on") document.documentElement.requestFullscreen?.().catch(() => {});
  else if (whole && document.fullscreenElement) document.exitFullscreen();
});
