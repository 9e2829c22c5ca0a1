// Dragging a mark along the strip, or nudging it by key. Python hears of it only when it is over.
const SLOP = 7;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
const STEPS = [1, 5, 10, 50, 100, 500, 1000];
// A drag lands on round numbers, of which the strip has at most this many.
const MOST_STEPS = 70;

let held = null;

function hold(mark, more) {
  const strip = mark.closest(".line-up");
  const across = Number(strip.dataset.across);
  const label = mark.querySelector("span");
  return {
    mark,
    label,
    text: label.textContent,
    range: Number(mark.getAttribute("aria-valuenow")),
    facing: Number(mark.dataset.facing),
    step: STEPS.find((step) => across / step <= MOST_STEPS) ?? STEPS.at(-1),
    perPixel: across / mark.parentElement.clientWidth,
    closer: 0,
    ...more,
  };
}

/** Show the mark at about this range from its enemy. Below 0 it has gone past. */
function show(range) {
  const rounded = Math.round(range / held.step) * held.step;
  held.closer = held.range - rounded;
  held.label.textContent = `${Math.abs(rounded)} m`;
  held.mark.classList.add("dragged");
  held.mark.style.transform = `translateX(${(held.closer * held.facing) / held.perPixel}px)`;
}

function release(keep) {
  const { mark, label, text, closer } = held;
  held = null;
  label.textContent = text;
  mark.classList.remove("dragged");
  mark.style.transform = "";
  if (keep && closer) send("range-drop", mark, closer);
}

function send(name, mark, meters = "") {
  const detail = { name, key: mark.dataset.order, value: String(meters) };
  document.dispatchEvent(new CustomEvent("map-command", { detail }));
}

const markOf = (event) => event.target.closest?.(".line-up .place");
let dragged = false;

addEventListener("pointerdown", (event) => {
  const mark = event.isPrimary && !event.button && markOf(event);
  dragged = false;
  if (held) release(false);
  if (!mark) return;
  held = hold(mark, { x: event.clientX });
  mark.setPointerCapture(event.pointerId);
  mark.addEventListener("touchmove", stopFling, { passive: false });
});

addEventListener("pointermove", (event) => {
  if (held?.x === undefined || !event.isPrimary) return;
  const dx = event.clientX - held.x;
  dragged ||= Math.abs(dx) > SLOP;
  if (dragged) show(held.range - dx * held.perPixel * held.facing);
});

// A quick drag would start a fling, and the browser would spend the next tap on stopping that.
function stopFling(event) {
  if (held && dragged && event.cancelable) event.preventDefault();
}

addEventListener("pointerup", () => held?.x !== undefined && release(true));
addEventListener("pointercancel", () => held && release(false));

// The click that ends a drag is no tap.
addEventListener("click", (event) => {
  if (!dragged && markOf(event)) send("range-mark", markOf(event));
  dragged = false;
});

addEventListener("keydown", (event) => {
  const [mark, way] = [markOf(event), ARROWS[event.key]];
  if (mark && event.key === "Enter") send("range-mark", mark);
  if (!mark || !way || event.altKey || event.metaKey) return;
  event.preventDefault();
  held ??= hold(mark, {});
  show(held.range - held.closer - way * held.facing * held.step);
});

addEventListener("keyup", (event) => held && ARROWS[event.key] && release(true));
addEventListener("focusout", (event) => held?.mark === event.target && release(false));
