// Where the drawn walls and doors lie, so that tokens and taps can keep to what is on the screen.
// A line is `[x, y, toX, toY]` in meters. Python decides everything that the rules care about.

export const DOORS = ".o-door, .o-leaf";

const read = new WeakMap();

function linesIn(path) {
  const d = path.getAttribute("d");
  if (read.get(path)?.d !== d) {
    const lines = d.split("M").flatMap((part) => {
      const numbers = part.replace("z", "").split(" ").map(Number);
      if (part.endsWith("z")) numbers.push(numbers[0], numbers[1]);
      const length = numbers.length / 2 - 1;
      return Array.from({ length }, (_, n) => numbers.slice(2 * n, 2 * n + 4));
    });
    read.set(path, { d, lines });
  }
  return read.get(path).lines;
}

function gap([x, y, toX, toY], [east, north]) {
  const [dx, dy] = [toX - x, toY - y];
  const along = ((east - x) * dx + (north - y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, along));
  return Math.sqrt((x + share * dx - east) ** 2 + (y + share * dy - north) ** 2);
}

/** The lines of the paths that match. */
export const linesOf = (world, paths) =>
  Array.from(world.querySelector("#map-obstacles")?.querySelectorAll(paths) ?? []).flatMap(linesIn);

/** Those within reach of a point. */
export const near = (lines, point, reach) => lines.filter((line) => gap(line, point) <= reach);

const side = ([x, y, toX, toY], east, north) => (toX - x) * (north - y) - (toY - y) * (east - x);
const parts = (line, [x, y, toX, toY]) => side(line, x, y) * side(line, toX, toY) <= 0;

export const crosses = (one, other) => parts(one, other) && parts(other, one);
