// Keeping work out of the time between a tap and its frame.

// A page that is out of sight draws no frames.
const LONGEST_WAIT_MS = 250;

const latest = new WeakMap();

/**
 * A timer set during a frame fires after that frame is handed to the screen. Work that is asked
 * for again while it waits is done once, after the later frame.
 */
export function afterPaint(work) {
  const turn = () => latest.get(work) === turn && work();
  latest.set(work, turn);
  requestAnimationFrame(() => setTimeout(turn, 4));
}

/** For what must be done whether or not a frame comes. */
export function soonAfterPaint(work) {
  new Promise((done) => {
    afterPaint(done);
    if (document.hidden) done();
    else setTimeout(done, LONGEST_WAIT_MS);
  }).then(() => work());
}
