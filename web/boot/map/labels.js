// Keeps tokens legible at this zoom: one that would cover another steps aside on a leader line,
// on its own side of the walls, and a name that has no room is left off.
import { crosses, DOORS, linesOf, near } from "./lines.js";

const APART = 30;
// The least length of a vehicle, in pixels. A name stands clear of one that is drawn longer.
const HULL = 40;
const STAYS = { dx: 0, dy: 0, lead: 0, turn: 0 };
const WALLS = ".o-wall, .o-building, .o-rock, .o-door, .o-window";
// In pixels: how far short of a wall a token stops, and a letter and a line of a room's name.
const [SHORT, LETTER, LINE] = [6, 8.5, 12];
// The height of a chance's label, with a gap.
const ROW = 21;
// How far the styles put the middle of such a label from its point.
const [ABOVE, BELOW] = [17, 21];
const STEPS = [];
for (const ring of [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4]) {
  const ways = Math.max(12, 6 * ring);
  for (let n = 0; n < ways; n++) {
    const [turn, lead] = [(2 * n * Math.PI) / ways, ring * (APART + 4)];
    const [dx, dy] = [Math.cos(turn), Math.sin(turn)].map((share) => Math.round(lead * share));
    STEPS.push({ dx, dy, lead, turn });
  }
}

function set(element, name, value) {
  if (element && element.style.getPropertyValue(name) !== value)
    element.style.setProperty(name, value);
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

/** The shortest step that fits. It crosses a wall only if the token could not be tapped otherwise. */
function stepFor(allWalls, k, at, fits) {
  if (fits(STAYS)) return STAYS;
  const walls = near(allWalls, at, (STEPS.at(-1).lead + SHORT) / k);
  const clear = ({ lead, turn }) => {
    const meters = (lead + SHORT) / k;
    const way = [...at, at[0] + meters * Math.cos(turn), at[1] - meters * Math.sin(turn)];
    return !walls.some((wall) => crosses(wall, way));
  };
  return STEPS.find((step) => fits(step) && clear(step)) ?? STEPS.find(fits) ?? STAYS;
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
  if (!lead && !token.style.getPropertyValue("--lead") && !pinOf(token)) return;
  const step = {
    "--dx": `${dx}px`,
    "--dy": `${dy}px`,
    "--lead": `${lead}px`,
    "--turn": `${turn}rad`,
  };
  for (const each of [token, pinOf(token)])
    for (const name in step) set(each, name, lead ? step[name] : "");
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

/** `sides` are the left and right edges of the view, in the same pixels as the tokens. */
export function spreadOut(world, k, { names, sides }) {
  stackChances(world, k);
  const [taken, walls] = [new Boxes(APART), linesOf(world, WALLS)];
  const tokens = Array.from(world.querySelectorAll(".token"), (token) => {
    const [east, north, letters, length] = token.getAttribute("data-at").split(" ").map(Number);
    const after = ({ dx, dy }) => ({ x: east * k + dx, y: -north * k + dy, w: APART });
    // A squad keeps to its square.
    const fits = (step) => !taken.meet(after(step)) || token.classList.contains("squad");
    const step = stepFor(walls, k, [east, north], fits);
    const { x, y } = after(step);
    taken.add({ x, y, w: APART });
    stepAside(token, step);
    return { token, x, y, w: letters * 6.4 + 8, out: Math.max(0, (length * k - HULL) / 2) };
  });
  if (!names) return;
  const written = roomNames(world, k);
  const [rooms, doors] = [new Boxes(LINE, written), new Boxes(LINE, doorsOf(world, k))];
  const cutOff = ({ x, w }) => sides.some((side) => Math.abs(x - side) < w / 2);
  // A door matters more than a room's name.
  const cost = (box) => 4 * cutOff(box) + 2 * doors.meet(box) + rooms.meet(box);
  for (const each of tokens) {
    const open = placesRound(each).filter((box) => !taken.meet(box));
    const [best] = open.sort((a, b) => cost(a) - cost(b));
    if (best) taken.add(best);
    const [tag, place] = [each.token.lastElementChild, best?.place ?? "none"];
    if (tag.getAttribute("data-place") !== place) tag.setAttribute("data-place", place);
  }
  // Half a word under a token reads as another word.
  for (const room of written) set(room.text, "visibility", taken.meet(room, LINE) ? "hidden" : "");
}
