// A token that has moved glides there along its `data-way`. It is already in its new place, so
// nothing waits for this.

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const [QUICKEST, SLOWEST, MS_A_PIXEL] = [350, 900, 2];

// For each map, its tokens as they were last seen, by id.
const known = new WeakMap();

/** Call after each paint. `k` is pixels a meter. */
export function glide(world, k) {
  const [before, now] = [known.get(world), new Map()];
  for (const token of world.querySelectorAll(".token")) {
    const at = token.dataset.at.split(" ", 2).join(" ");
    const last = before?.get(token.id);
    let motion = last?.at === at ? last.motion : last && motionOf(token, last.at, at, k);
    if (motion && performance.now() - motion.start >= motion.duration) motion = null;
    // A paint may replace a token in mid-glide, and the new one carries on.
    if (motion && (motion !== last.motion || token !== last.token)) play(token, motion);
    now.set(token.id, { token, at, motion });
  }
  known.set(world, now);
}

/** Nothing, unless its way leads from one place to the other. An undo or a drag just puts it. */
function motionOf(token, from, to, k) {
  const way = token.dataset.way?.split(",") ?? [];
  const first = way.lastIndexOf(from);
  if (calm.matches || first < 0 || way.at(-1) !== to) return null;
  const corners = way.slice(first).map((each) => each.split(" ").map((meters) => meters * k));
  const [endX, endY] = corners.at(-1);
  const legs = corners.slice(1).map(([x, y], n) => [x - corners[n][0], y - corners[n][1]]);
  const whole = legs.reduce((sum, leg) => sum + Math.hypot(...leg), 0);
  let gone = 0;
  const moves = corners.map(([x, y], n) => {
    if (n) gone += Math.hypot(...legs[n - 1]);
    return { translate: `${x - endX}px ${endY - y}px`, offset: Math.min(1, gone / whole) };
  });
  const duration = Math.min(SLOWEST, QUICKEST + whole * MS_A_PIXEL);
  const turns = legs.length > 1 ? turnsOf(token, legs, moves) : null;
  return { moves, turns, duration, start: performance.now() };
}

/** It faces along each leg in turn, swinging the short way, and ends as it is drawn. */
function turnsOf(token, legs, moves) {
  let heading = Number.parseFloat(token.firstElementChild.style.rotate) || 0;
  const turns = [{ rotate: `${heading}deg`, offset: 1 }];
  for (let n = legs.length - 1; n >= 0; n--) {
    const swing = (Math.atan2(...legs[n]) * 180) / Math.PI - heading;
    heading += swing - 360 * Math.round(swing / 360);
    const [from, to] = [moves[n].offset, moves[n + 1].offset];
    const offsets = [n ? from + (to - from) / 5 : 0, to - (to - from) / 5];
    turns.unshift(...offsets.map((offset) => ({ rotate: `${heading}deg`, offset })));
  }
  return turns;
}

function play(token, { moves, turns, duration, start }) {
  const timing = { duration, easing: "ease-in-out" };
  token.animate(moves, timing).startTime = start;
  if (turns) token.firstElementChild.animate(turns, timing).startTime = start;
}
