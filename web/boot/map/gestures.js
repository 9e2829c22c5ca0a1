// The referee's hands on the map. Python hears of a tap or a drag only when it is over.
import { DOORS, linesOf, near } from "./lines.js";
import { fit, keepView, lookAt, metersAt, openStack, SLOP, view } from "./view.js";

// Half the width of a fingertip, in pixels.
export const FINGERTIP = 22;
// Half the width of a person as drawn. Their token takes taps from farther out.
const BODY = 14;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

let press = null;

export function send(name, key, value) {
  const detail = { name, key, value: JSON.stringify(value) };
  document.dispatchEvent(new CustomEvent("map-command", { detail }));
}

const tapGround = (point) => send("map-point", String(FINGERTIP / view().k), point);

function drop(token, east, north) {
  const [x, y] = token.dataset.at.split(" ").map(Number);
  send("map-drop", token.value, [x + east, y + north]);
}

function take(event) {
  if (!event.isTrusted) return;
  if (!event.isPrimary) {
    if (press) press.moved = true;
    return;
  }
  const onMap = !event.button && event.target.closest?.(".playable #map-port");
  press = onMap && {
    token: event.target.closest(".draggable"),
    x: event.clientX,
    y: event.clientY,
  };
}
// On the way down, since a stroke of drawing.js goes no farther.
addEventListener("pointerdown", take, { capture: true });

addEventListener("pointermove", (event) => {
  if (!press || press.over || !event.isPrimary) return;
  const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
  press.moved ||= Math.hypot(dx, dy) > SLOP;
  if (!press.moved || !press.token) return;
  press.token.classList.add("dragged");
  press.token.style.transform = `translate(${dx}px, ${dy}px)`;
});

function release(event) {
  if (!press || press.over || !event.isPrimary) return;
  const { token } = Object.assign(press, { over: true });
  if (!token?.classList.contains("dragged")) return;
  const { x, y, width, height } = token.getBoundingClientRect();
  token.classList.remove("dragged");
  token.style.transform = "";
  const middle = { clientX: x + width / 2, clientY: y + height / 2 };
  if (event.type === "pointerup") send("map-drop", token.value, metersAt(middle));
}
addEventListener("pointerup", release);
addEventListener("pointercancel", release);

/** Whether a tap missed the person, and is on a door that shows beside them. */
function isForDoor({ token, x, y }) {
  const { left, top, width, height } = token.getBoundingClientRect();
  const missed = Math.hypot(x - left - width / 2, y - top - height / 2) > BODY;
  if (!missed || !token.matches(".person")) return false;
  const at = metersAt({ clientX: x, clientY: y });
  return near(linesOf(token.parentNode, DOORS), at, SLOP / view().k).length > 0;
}

// On the document, so that a bounce is stopped first, on the window.
document.addEventListener(
  "click",
  (event) => {
    // A key's click has no detail.
    if (!press || !event.detail) return;
    const forDoor = press.token && isForDoor(press);
    const onStack = !press.moved && !forDoor && press.token?.hasAttribute("data-stack");
    if (press.moved || forDoor || (onStack && openStack(press.token))) event.stopPropagation();
    if (!press.moved && (forDoor || !press.token))
      tapGround(metersAt({ clientX: press.x, clientY: press.y }));
  },
  { capture: true },
);

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const port = target.closest?.("#map-port");
  if (!port || event.ctrlKey || event.metaKey || event.altKey) return;
  const { x, y, k } = view();
  const [east, north] = ARROWS[key] ?? [];
  if (key in ARROWS && target.matches(".draggable")) {
    const meters = target.matches(".squad") ? Number(port.dataset.square) : event.shiftKey ? 1 : 5;
    drop(target, east * meters, north * meters);
  } else if (key in ARROWS && event.shiftKey && port.querySelector(".grip")) {
    send("map-nudge", "", [east, north]);
  } else if (key in ARROWS) {
    const meters = (event.shiftKey ? 8 : 40) / k;
    keepView();
    lookAt({ x: x + east * meters, y: y + north * meters });
  } else if (key === "Enter" && target === port) tapGround([x, y]);
  else if ("+=-".includes(key))
    port.parentNode.querySelectorAll("[data-zoom]")[Number(key === "-")].click();
  else if (key === "0" || key === "9") fit({ whole: key === "9" });
  else return;
  event.preventDefault();
});

// A token that the keyboard reaches is brought into sight.
addEventListener("focusin", ({ target }) => {
  const port = target.matches?.(".token:focus-visible") && target.closest("#map-port");
  if (!port) return;
  const [a, b] = [target.getBoundingClientRect(), port.getBoundingClientRect()];
  const [x, y] = target.dataset.at.split(" ").map(Number);
  if (a.left < b.left || a.right > b.right || a.top < b.top || a.bottom > b.bottom)
    lookAt({ x, y });
});
