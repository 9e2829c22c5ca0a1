// Keeps tokens legible at this zoom: one that would cover another steps aside on a leader line,
// and a name that has no room is left off. It writes a style sheet, so that patches leave it be.

const APART = 30;
const STEPS = [{ dx: 0, dy: 0, lead: 0, turn: 0 }];
for (let ring = 1; ring <= 4; ring++) {
  for (let n = 0; n < 6 * ring; n++) {
    const [turn, lead] = [(n * Math.PI) / (3 * ring), ring * (APART + 4)];
    STEPS.push({ dx: Math.round(lead * Math.cos(turn)), dy: Math.round(lead * Math.sin(turn)), lead, turn });
  }
}

const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
let written = "";

export function spreadOut(world, k) {
  const boxes = [];
  const free = (x, y, w, h) =>
    !boxes.some((b) => Math.abs(b.x - x) * 2 < b.w + w && Math.abs(b.y - y) * 2 < b.h + h);
  const rules = [];
  const tokens = Array.from(world.querySelectorAll(".token"), (token) => {
    const [east, north, letters] = token.dataset.at.split(" ");
    const [x, y, name] = [east * k, -north * k, `#${CSS.escape(token.id)}`];
    // A squad keeps to its square.
    const steps = token.classList.contains("squad") ? [] : STEPS;
    const { dx, dy, lead, turn } = steps.find((s) => free(x + s.dx, y + s.dy, APART, APART)) ?? STEPS[0];
    boxes.push({ x: x + dx, y: y + dy, w: APART, h: APART });
    if (lead) rules.push(`${name},#on-${name.slice(1)}{--dx:${dx}px;--dy:${dy}px;--lead:${lead}px;--turn:${turn}rad}`);
    return { name, x: x + dx, y: y + dy, w: letters * 6.4 + 8 };
  });
  for (const { name, x, y, w } of tokens) {
    const places = { "": [0, 36], "-50% -72px": [0, -36], "22px -36px": [w / 2 + 22, 0], "calc(-100% - 22px) -36px": [-w / 2 - 22, 0] };
    const place = Object.keys(places).find((p) => free(x + places[p][0], y + places[p][1], w, 30));
    if (place !== undefined) boxes.push({ x: x + places[place][0], y: y + places[place][1], w, h: 30 });
    if (place !== "") rules.push(`${name}{${place ? `--tag-at:${place}` : "--tag:none"}}`);
  }
  const text = rules.join("");
  if (text !== written) sheet.replaceSync((written = text));
}
