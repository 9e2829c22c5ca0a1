// Where tokens are drawn when there is no room for them all. A crowded one shrinks, and may step a
// little aside. It never passes a wall or a neighbour: sooner than that, it joins a stack.
// The fallen take what room the living leave, and are stacked only with each other.
import { crosses, near } from "./lines.js";

// The width in pixels of a token, and of one that has shrunk.
export const [FULL, SMALL] = [30, 22];
// How far short of a wall a token stops, and how far out of line two may be and still look level.
const [SHORT, LEVEL] = [4, 1];
const STAYS = { dx: 0, dy: 0, lead: 0, turn: 0 };
const STEPS = [0.25, 0.5, 0.75, 1.05].flatMap((share) =>
  Array.from({ length: 12 }, (_, n) => {
    const [turn, lead] = [(n * Math.PI) / 6, share * SMALL];
    const [dx, dy] = [Math.cos(turn), Math.sin(turn)].map((part) => Math.round(lead * part));
    return { dx, dy, lead, turn };
  }),
);
const FARTHEST = STEPS.at(-1).lead;
// Two that stand farther apart than this can never touch.
const REACH = 2 * FARTHEST + SMALL;

const apart = (x, y, toX, toY) => Math.sqrt((x - toX) ** 2 + (y - toY) ** 2);
const swaps = (truly, drawn) => Math.abs(truly) > LEVEL && truly * drawn < 0;

function suits(x, y, { dx, dy }, other) {
  const [east, south] = [other.x + other.step.dx - x - dx, other.y + other.step.dy - y - dy];
  if (apart(east, south, 0, 0) < SMALL - LEVEL) return false;
  return !swaps(other.x - x, east) && !swaps(other.y - y, south);
}

/** Its step, and the token that it is stacked on, if any. Those `waiting` have no place yet. */
function placeFor({ x, y, fallen }, neighbours, waiting, allWalls) {
  const fits = (step) => neighbours.every((other) => suits(x, y, step, other));
  if (fits(STAYS)) return { step: STAYS };
  const walls = near(allWalls, [x, y], REACH);
  const reaches = (toX, toY) => !walls.some((wall) => crosses(wall, [x, y, toX, toY]));
  const clear = ({ lead, turn }) =>
    reaches(x + (lead + SHORT) * Math.cos(turn), y + (lead + SHORT) * Math.sin(turn));
  const close = waiting.filter((other) => apart(x, y, other.x, other.y) < REACH);
  const passes = ({ dx, dy }) =>
    close.some((o) => swaps(o.x - x, o.x - x - dx) || swaps(o.y - y, o.y - y - dy));
  const step = STEPS.find((each) => fits(each) && !passes(each) && clear(each));
  if (step) return { step };
  const drawn = (other) => [other.x + other.step.dx, other.y + other.step.dy];
  const gap = (other) => apart(x, y, ...drawn(other));
  const [under] = neighbours
    .filter(
      (other) => other.fallen === fallen && gap(other) <= FARTHEST && reaches(...drawn(other)),
    )
    .sort((a, b) => gap(a) - gap(b));
  if (!under) return { step: STAYS };
  const [toX, toY] = drawn(under);
  return { step: { ...STAYS, dx: toX - x, dy: toY - y }, under };
}

/**
 * Tokens `{x, y, fixed, fallen}` and walls are in pixels. For each token this gives its `step`,
 * whether it is `small`, whether it lies `covered` by one of the living, and its `stack`: all who
 * are drawn in that place.
 */
export function arranged(tokens, walls) {
  const all = tokens.map(({ x, y, fixed, fallen = false }) => {
    return { x, y, fixed, fallen, small: false, covered: false };
  });
  const placed = [];
  for (const fallen of [false, true]) {
    const waiting = all.filter((each) => each.fallen === fallen);
    while (waiting.length) placed.push(place(waiting.shift(), placed, waiting, walls));
  }
  return all;
}

function place(mine, placed, waiting, walls) {
  const { x, y, fixed, fallen } = mine;
  const neighbours = placed.filter((o) => o.stack[0] === o && apart(x, y, o.x, o.y) < REACH);
  const { step, under } = fixed ? { step: STAYS } : placeFor(mine, neighbours, waiting, walls);
  Object.assign(mine, { step, stack: under?.stack ?? [] }).stack.push(mine);
  for (const other of neighbours) {
    const gap = apart(x + step.dx, y + step.dy, other.x + other.step.dx, other.y + other.step.dy);
    if (gap < FULL) mine.small = other.small = true;
    if (gap < SMALL / 2 && fallen && !other.fallen) mine.covered = true;
  }
  return mine;
}
