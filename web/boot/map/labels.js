// Keeps tokens legible at this zoom: one that would cover another steps aside on a leader line,
// on its own side of the walls, and a name that has no room is left off.
import { crosses, DOORS, linesNear } from "./lines.js";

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

const overlap = (b, x, y, w, h = APART) =>
  Math.abs(b.y - y) * 2 < APART + h && Math.abs(b.x - x) * 2 < b.w + w;

/** The shortest step that fits. It crosses a wall only if the token could not be tapped otherwise. */
function stepFor(world, k, at, fits) {
  if (fits(STAYS)) return STAYS;
  const walls = linesNear(world, WALLS, at, (STEPS.at(-1).lead + SHORT) / k);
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

/** The middle of each door that a name at this token could cover. */
const doorsNear = (world, k, { x, y, w }) =>
  linesNear(world, DOORS, [x / k, -y / k], (w + APART) / k).map(
    ([east, north, toEast, toNorth]) => ({
      x: ((east + toEast) / 2) * k,
      y: (-(north + toNorth) / 2) * k,
      w: LINE,
    }),
  );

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

/** `sides` are the left and right edges of the view, in the same pixels as the tokens. */
export function spreadOut(world, k, { names, sides }) {
  stackChances(world, k);
  const boxes = [];
  const free = (x, y, w) => !boxes.some((b) => overlap(b, x, y, w));
  const tokens = Array.from(world.querySelectorAll(".token"), (token) => {
    const [east, north, letters, length] = token.dataset.at.split(" ");
    const [x, y] = [east * k, -north * k];
    // A squad keeps to its square.
    const fits = (s) => token.classList.contains("squad") || free(x + s.dx, y + s.dy, APART);
    const { dx, dy, lead, turn } = stepFor(world, k, [Number(east), Number(north)], fits);
    boxes.push({ x: x + dx, y: y + dy, w: APART });
    const pin = document.getElementById(`on-${token.id}`);
    const step = {
      "--dx": `${dx}px`,
      "--dy": `${dy}px`,
      "--lead": `${lead}px`,
      "--turn": `${turn}rad`,
    };
    for (const name in step)
      for (const each of [token, pin]) set(each, name, lead ? step[name] : "");
    return {
      token,
      x: x + dx,
      y: y + dy,
      w: letters * 6.4 + 8,
      out: Math.max(0, (length * k - HULL) / 2),
    };
  });
  if (!names) return;
  const rooms = roomNames(world, k);
  const covers = (box, room) => overlap(box, room.x, room.y, room.w, LINE);
  for (const { token, x, y, w, out } of tokens) {
    const [aside, clear] = [w / 2 + 22 + out, 36 + out];
    const places = {
      below: [x, y + clear],
      above: [x, y - clear],
      right: [x + aside, y],
      left: [x - aside, y],
    };
    const box = (each) => ({ x: places[each][0], y: places[each][1], w });
    const open = Object.keys(places).filter((each) => free(...places[each], w));
    // A door matters more than a room's name.
    const doors = doorsNear(world, k, { x, y, w });
    const hides = (each, things) => things.some((thing) => covers(box(each), thing));
    const cutOff = (each) => sides.some((side) => Math.abs(places[each][0] - side) < w / 2);
    const cost = (each) => 4 * cutOff(each) + 2 * hides(each, doors) + hides(each, rooms);
    const [place] = open.sort((a, b) => cost(a) - cost(b));
    if (place) boxes.push(box(place));
    const tag = token.lastElementChild;
    if (tag.dataset.place !== (place ?? "none")) tag.dataset.place = place ?? "none";
  }
  // Half a word under a token reads as another word.
  for (const room of rooms)
    set(room.text, "visibility", boxes.some((box) => covers(box, room)) ? "hidden" : "");
}
