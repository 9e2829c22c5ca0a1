// A new screen first draws only what fits, and the rest of its long lists over the next frames.
// A list names its items with a selector in `data-long`.

// No item is shorter than a tap target, so this many pixels of each fill the window.
const LEAST_HEIGHT = 44;
const EACH_FRAME = 10;

const seen = new WeakSet();

export function holdBack(root) {
  const fit = Math.ceil(innerHeight / LEAST_HEIGHT);
  for (const list of root.querySelectorAll("[data-long]")) {
    if (seen.has(list)) continue;
    seen.add(list);
    const held = [...list.querySelectorAll(list.dataset.long)].slice(fit);
    for (const item of held) item.dataset.held = "";
    release(list, held);
  }
}

function release(list, held) {
  if (!held.length || !list.isConnected) return;
  // A timer set during a frame fires after that frame is handed to the screen.
  requestAnimationFrame(() =>
    setTimeout(() => {
      for (const item of held.splice(0, EACH_FRAME)) delete item.dataset.held;
      release(list, held);
    }, 4),
  );
}
