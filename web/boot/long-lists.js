// A new screen first draws only what fits, and the rest of its long lists over the next frames.
// A list names its items with a selector in `data-long`.

// No item is shorter than a tap target, so this many pixels of each fill the window.
const LEAST_HEIGHT = 44;
const FEW = 12;
const EACH_FRAME = 6;

const seen = new WeakSet();

export function holdBack(root) {
  const lists = [...root.querySelectorAll("[data-long]")].filter((list) => !seen.has(list));
  for (const list of lists) seen.add(list);
  const held = lists
    .map((list) => [list, [...list.querySelectorAll(list.dataset.long)]])
    .filter(([, items]) => items.length > FEW);
  for (const [, items] of held) for (const item of items) item.dataset.held = "";
  const starts = held.map(([, [first]]) => first.parentElement.getBoundingClientRect().bottom);
  held.forEach(([list, items], n) => show(list, items, Math.ceil((innerHeight - starts[n]) / (list.dataset.leastHeight ?? LEAST_HEIGHT))));
}

function show(list, held, number) {
  for (const item of held.splice(0, Math.max(number, 0))) delete item.dataset.held;
  if (held.length && list.isConnected) afterPaint(() => show(list, held, EACH_FRAME));
}

/** A timer set during a frame fires after that frame is handed to the screen. */
export function afterPaint(work) {
  requestAnimationFrame(() => setTimeout(work, 4));
}
