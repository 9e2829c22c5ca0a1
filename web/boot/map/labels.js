// Keeps tokens legible at this zoom: one that would cover another steps aside on a leader line,
// and a name that has no room is left off.

const APART = 30;
// The least length of a vehicle, in pixels. A name stands clear of one that is drawn longer.
const HULL = 40;
const STAYS = { dx: 0, dy: 0, lead: 0, turn: 0 };
const STEPS = [STAYS];
for (let ring = 1; ring <= 4; ring++) {
  for (let n = 0; n < 6 * ring; n++) {
    const [turn, lead] = [(n * Math.PI) / (3 * ring), ring * (APART + 4)];
    const [dx, dy] = [Math.cos(turn), Math.sin(turn)].map((share) => Math.round(lead * share));
    STEPS.push({ dx, dy, lead, turn });
  }
}

function set(element, name, value) {
  if (element && element.style.getPropertyValue(name) !== value)
    element.style.setProperty(name, value);
}

export function spreadOut(world, k, { names }) {
  const boxes = [];
  const free = (x, y, w) =>
    !boxes.some((b) => Math.abs(b.y - y) < APART && Math.abs(b.x - x) * 2 < b.w + w);
  const tokens = Array.from(world.querySelectorAll(".token"), (token) => {
    const [east, north, letters, length] = token.dataset.at.split(" ");
    const [x, y] = [east * k, -north * k];
    // A squad keeps to its square.
    const steps = token.classList.contains("squad") ? [] : STEPS;
    const { dx, dy, lead, turn } = steps.find((s) => free(x + s.dx, y + s.dy, APART)) ?? STAYS;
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
  for (const { token, x, y, w, out } of names ? tokens : []) {
    const [aside, clear] = [w / 2 + 22 + out, 36 + out];
    const places = {
      below: [x, y + clear],
      above: [x, y - clear],
      right: [x + aside, y],
      left: [x - aside, y],
    };
    const place = Object.keys(places).find((each) => free(...places[each], w));
    if (place) boxes.push({ x: places[place][0], y: places[place][1], w });
    const tag = token.lastElementChild;
    if (tag.dataset.place !== (place ?? "none")) tag.dataset.place = place ?? "none";
  }
}
