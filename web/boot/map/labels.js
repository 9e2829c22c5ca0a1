// Keeps tokens legible at this zoom: crowds are drawn as crowds.js says, and a name that has no
// room is left off.
import { arranged, FULL as APART } from "./crowds.js";
import { DOORS, linesOf } from "./lines.js";

// The least length of a vehicle, in pixels. A name stands clear of one that is drawn longer.
const HULL = 40;
// The styles bring the name of a shrunken person this much nearer.
const SHRUNK = -5;
const WALLS = ".o-wall, .o-building, .o-rock, .o-door, .o-window";
// A letter and a line of a room's name, in pixels.
const [LETTER, LINE] = [8.5, 12];
// The height of a chance's label, with a gap.
const ROW = 21;
// How far the styles put the middle of such a label from its point.
const [ABOVE, BELOW] = [17, 21];

function set(element, name, value) {
  if (element && element.style.getPropertyValue(name) !== value)
    element.style.setProperty(name, value);
}

function mark(element, name, value) {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Boxes of one height, filed by rows so that each is tried against only those near it. */
class Boxes {
  #rows = new Map();

  constructor(height, boxes = []) {
    this.height = height;
    for (const box of boxes) this.add(box);
  }

  add(box) {
    const row = Math.floor(box.y / APART);
    if (!this.#rows.has(row)) this.#rows.set(row, []);
    this.#rows.get(row).push(box);
  }

  /** Whether any of them overlaps this box. */
  meet({ x, y, w }, height = APART) {
    const [row, reach] = [Math.floor(y / APART), (this.height + height) / 2];
    for (let each = row - 1; each <= row + 1; each++) {
      for (const box of this.#rows.get(each) ?? []) {
        if (Math.abs(box.y - y) < reach && Math.abs(box.x - x) * 2 < box.w + w) return true;
      }
    }
    return false;
  }
}

/** The names that are written on the ground. */
const roomNames = (world, k) =>
  Array.from(world.querySelectorAll("#map-obstacles text"), (text) => {
    const [x, y, fit] = ["--x", "--y", "--fit"].map((name) => text.style.getPropertyValue(name));
    const w = text.textContent.length * LETTER * Math.min(1, fit * k);
    return { text, x: x * k, y: -y * k, w };
  });

/** The middle of each door. */
const doorsOf = (world, k) =>
  linesOf(world, DOORS).map(([east, north, toEast, toNorth]) => ({
    x: ((east + toEast) / 2) * k,
    y: (-(north + toNorth) / 2) * k,
    w: LINE,
  }));

/** How far each label moves to clear those before it. Its `way` is -1 for up, or 1 for down. */
export function stacked(labels) {
  const placed = [];
  return labels.map(({ x, y, w, way }) => {
    const covers = (dy) => (b) => Math.abs(b.y - y - dy) < ROW && Math.abs(b.x - x) * 2 < b.w + w;
    let dy = 0;
    while (placed.some(covers(dy))) dy += way * 2;
    placed.push({ x, y: y + dy, w });
    return dy;
  });
}

/** The chances along a path stand above their corners, and what it may hit stands below. */
function stackChances(world, k) {
  const pins = Array.from(world.querySelectorAll(".pin.risk:not(.meeting)"));
  const labels = pins.map((pin) => {
    const [east, north] = ["--x", "--y"].map((name) => pin.style.getPropertyValue(name));
    const way = pin.classList.contains("hits") ? 1 : -1;
    const y = -north * k + (way > 0 ? BELOW : -ABOVE);
    return { x: east * k, y, w: pin.textContent.length * 8 + 16, way };
  });
  for (const [n, dy] of stacked(labels).entries()) set(pins[n], "--dy", dy ? `${dy}px` : "");
}

/** Its label of chance goes with it. */
function stepAside(token, { dx, dy, lead, turn }) {
  if (!dx && !dy && !token.style.getPropertyValue("--dx") && !pinOf(token)) return;
  const step = {
    "--dx": (dx || dy) && `${dx}px`,
    "--dy": (dx || dy) && `${dy}px`,
    "--lead": lead && `${lead}px`,
    "--turn": lead && `${turn}rad`,
  };
  for (const each of [token, pinOf(token)])
    for (const name in step) set(each, name, step[name] || "");
}

const pinOf = (token) => document.getElementById(`on-${token.id}`);

/** Where a token's name may go, the best first. */
function placesRound({ x, y, w, out }) {
  const [aside, clear] = [w / 2 + 22 + out, 36 + out];
  return [
    { place: "below", x, y: y + clear, w },
    { place: "above", x, y: y - clear, w },
    { place: "right", x: x + aside, y, w },
    { place: "left", x: x - aside, y, w },
  ];
}

/** Draws the tokens, and gives each as it is drawn. */
function placeTokens(world, k) {
  const tokens = Array.from(world.querySelectorAll(".token"), (token) => {
    const [east, north, letters, length] = token.getAttribute("data-at").split(" ").map(Number);
    const out = Math.max(0, (length * k - HULL) / 2);
    const fallen = token.classList.contains("down") || token.classList.contains("wreck");
    // A squad keeps to its square, and a wreck that is drawn at its true length to its place.
    const fixed = token.classList.contains("squad") || (fallen && out > 0);
    const w = letters * 6.4 + 8;
    return { token, x: east * k, y: -north * k, w, out, length, fixed, fallen };
  });
  const walls = linesOf(world, WALLS).map((line) => line.map((m, n) => (n % 2 ? -m : m) * k));
  return arranged(tokens, walls).map(({ x, y, step, small, covered, stack }, n) => {
    const { token, w, out, length, fallen } = tokens[n];
    stepAside(token, step);
    // What is drawn at its true length does not shrink.
    mark(token, "data-crowded", small && !out ? "small" : "");
    mark(token, "data-stack", stack.length > 1 ? String(stack.length) : "");
    const reach = small && !length ? SHRUNK : out;
    // Its name would pass for that of the whole stack, or of whoever stands over it.
    const nameless = stack.length > 1 || covered;
    return { token, x: x + step.dx, y: y + step.dy, w, out: reach, fallen, nameless };
  });
}

/** `sides` are the left and right edges of the view, in the same pixels as the tokens. */
export function spreadOut(world, k, { names, sides: [left, right] }) {
  stackChances(world, k);
  const tokens = placeTokens(world, k);
  if (!names) return;
  const [living, fallen] = [false, true].map((is) => tokens.filter((each) => each.fallen === is));
  const [taken, bodies] = [living, fallen].map((some) => {
    const boxes = some.map(({ x, y }) => ({ x, y, w: APART }));
    return new Boxes(APART, boxes);
  });
  const written = roomNames(world, k);
  const [rooms, doors] = [new Boxes(LINE, written), new Boxes(LINE, doorsOf(world, k))];
  const cutOff = ({ x, w }) => x - w / 2 < left || x + w / 2 > right;
  // The living may write over the fallen, who matter more than a door, and that than a room's name.
  const cost = (box) => 4 * bodies.meet(box) + 2 * doors.meet(box) + rooms.meet(box);
  for (const each of [...living, ...fallen]) {
    const round = each.nameless ? [] : placesRound(each);
    const places = each.fallen ? round.filter((box) => !bodies.meet(box)) : round;
    const inView = left < each.x && each.x < right;
    const open = places.filter((box) => !taken.meet(box) && !(inView && cutOff(box)));
    const [best] = open.sort((a, b) => cost(a) - cost(b));
    if (best) taken.add(best);
    mark(each.token.lastElementChild, "data-place", best?.place ?? "none");
  }
  // Half a word under a token reads as another word.
  const isUnder = (room) => taken.meet(room, LINE) || bodies.meet(room, LINE);
  for (const room of written) set(room.text, "visibility", isUnder(room) ? "hidden" : "");
}
