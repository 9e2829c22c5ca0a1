// When a list gains many items, the first frame draws those in view, and later frames the rest.
// A list names its items with a selector in `data-long`. It may say how many come `data-first`.
import { afterPaint } from "./after-paint.js";

// Unless the list says, no item is shorter than a tap target.
const LEAST_HEIGHT = 44;
const FEW = 8;
// About this many elements are added in each later frame, so that a tap meanwhile hardly waits.
const EACH_FRAME = 150;

const lengths = new WeakMap();

/** Call after each paint. `meanwhile` is for what would lay the page out, such as scrolling. */
export function holdBack(meanwhile) {
  const grown = [];
  for (const list of document.querySelectorAll("[data-long]")) {
    const items = [...list.querySelectorAll(list.dataset.long)];
    const held = items.slice(lengths.get(list) ?? 0);
    lengths.set(list, items.length);
    if (held.length <= Math.min(FEW, list.dataset.first ?? FEW)) continue;
    for (const item of held) item.dataset.held = "";
    list.dataset.holding = "";
    grown.push([list, held]);
  }
  meanwhile?.();
  // All are measured before any is shown, so that the page is laid out once for it.
  const firsts = grown.map(([list, [item]]) => Number(list.dataset.first ?? roomFor(item)));
  for (const [n, [list, held]] of grown.entries()) show(list, held, firsts[n]);
}

function roomFor({ previousElementSibling: before, parentElement }) {
  const { top } = (before ?? parentElement).getBoundingClientRect();
  return Math.max(0, Math.ceil((innerHeight - top) / LEAST_HEIGHT));
}

function show(list, held, number) {
  for (const item of held.splice(0, number)) delete item.dataset.held;
  if (held.length && list.isConnected) afterPaint(() => show(list, held, oneFrameOf(held)));
  else delete list.dataset.holding;
}

function oneFrameOf(items) {
  let elements = 0;
  for (const [n, item] of items.entries()) {
    elements += 1 + item.querySelectorAll("*").length;
    if (elements > EACH_FRAME) return n + 1;
  }
  return items.length;
}
