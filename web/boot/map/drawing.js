// Drawing on the map. This only follows the finger: Python snaps and tidies the stroke when it ends.
import { FINGERTIP, send } from "./gestures.js";
import { keepView, metersAt, SLOP, view } from "./view.js";

// Pixels between the points that are kept of a stroke.
const STEP = 4;

let stroke = null;

const apart = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);
const through = (points) => `M${points.join(" ")}`;
const box = ([x, y], [toX, toY]) => `M${x} ${y}H${toX}V${toY}H${x}z`;

/** What the finger holds of the selected obstacle, and how that looks once it has moved. */
function holding(grip, start) {
  const [x, y] = metersAt({ clientX: start[0], clientY: start[1] });
  const { k } = view();
  const corners = Array.from(grip.points, (each) => [
    start[0] + (each.x - x) * k,
    start[1] - (each.y - y) * k,
  ]);
  const [corner, ...rest] = [...corners].sort((a, b) => apart(a, start) - apart(b, start));
  const drawn = (points) => through(points) + (grip.matches("polygon") ? "z" : "");
  // Something small must still have a middle to be dragged by.
  if (apart(corner, start) > Math.min(FINGERTIP, apart(corner, rest.at(-1)) / 3)) {
    const shifted = ([toX, toY]) =>
      corners.map(([a, b]) => [a + toX - start[0], b + toY - start[1]]);
    return { grip: "whole", shape: (to) => drawn(shifted(to)) };
  }
  if (grip.matches(".box")) return { grip: "corner", shape: (to) => box(rest.at(-1), to) };
  return {
    grip: "corner",
    shape: (to) => drawn(corners.map((each) => (apart(each, corner) ? each : to))),
  };
}

function begin(event, port) {
  const { manner } = document.getElementById("map-tools").dataset;
  const start = [event.clientX, event.clientY];
  const grip = event.target.closest(".grip");
  if (manner === "select" && !grip) return null;
  const shapes = { building: (to) => box(start, to), opening: (to) => through([start, to]) };
  const held = grip ? holding(grip, start) : { grip: "", shape: shapes[manner] };
  return { ...held, manner, port, last: event, pixels: [start], meters: [metersAt(event)] };
}

function show(to) {
  if (!stroke.ink) {
    stroke.ink = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    stroke.ink.setAttribute("class", `ink ${stroke.manner}`);
    stroke.ink.innerHTML = '<path class="shape"/><path class="trace"/>';
    document.body.append(stroke.ink);
  }
  const [shape, trace] = stroke.ink.children;
  if (stroke.shape) shape.setAttribute("d", stroke.shape(to));
  trace.setAttribute("d", through([...stroke.pixels, to]));
}

function end() {
  const ended = stroke;
  stroke = null;
  ended.ink?.remove();
  return ended;
}

// The first finger is kept from Panzoom. If a second comes, the stroke is dropped and it gets both.
addEventListener(
  "pointerdown",
  (event) => {
    if (!event.isTrusted) return;
    const port = event.target.closest?.(".board:has(> .drawing) #map-port");
    if (stroke) {
      const { port: under, last } = end();
      if (port && !event.isPrimary) under.dispatchEvent(new PointerEvent("pointerdown", last));
    } else if (port && event.isPrimary && !event.button) {
      stroke = begin(event, port);
      if (stroke) event.stopPropagation();
    }
  },
  { capture: true },
);

addEventListener("pointermove", (event) => {
  if (event.pointerId !== stroke?.last.pointerId) return;
  const to = [event.clientX, event.clientY];
  stroke.last = event;
  if (apart(stroke.pixels.at(-1), to) >= STEP) {
    stroke.pixels.push(to);
    stroke.meters.push(metersAt(event));
  }
  if (stroke.ink || apart(stroke.pixels[0], to) > SLOP) show(to);
});

for (const kind of ["pointerup", "pointercancel"]) {
  addEventListener(kind, (event) => {
    if (event.pointerId !== stroke?.last.pointerId) return;
    const { ink, grip, meters } = end();
    if (!ink || kind !== "pointerup") return;
    // The map must not refit under the hand as the ground grows.
    keepView();
    send("map-stroke", grip, { points: [...meters, metersAt(event)], reach: FINGERTIP / view().k });
  });
}
