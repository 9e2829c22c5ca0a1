// What a tap opens is brought into sight, clear of the bar at the foot of a phone.
//
// A button, or an element around it, names by id in `data-shows` the part that it opens, which is
// shown if the tap changes it. A fold, and the controls that a chip adds to its form, need no name.

const CHIP = ".control .chips > button, .cue-list .cue";
const ON = "[aria-pressed=true], [aria-expanded=true]";

/** Scroll no farther than it takes to show them all. If they cannot fit, the first starts the view. */
function show(first, last = first) {
  last.scrollIntoView({ block: "nearest" });
  const desk = first.closest(".desk");
  if (!desk) return;
  const dock = document.getElementById("dock");
  // Only on a phone does the desk scroll, with the bar over its foot.
  const covered = dock ? last.getBoundingClientRect().bottom - dock.getBoundingClientRect().top : 0;
  if (covered > 0) desk.scrollBy(0, covered);
  if (first.getBoundingClientRect().top < desk.getBoundingClientRect().top) first.scrollIntoView();
}

const controlsOf = (id) => [...(document.getElementById(id)?.querySelectorAll(".control") ?? [])];
const nameOf = (control) => control.querySelector(".label")?.textContent;

/** Call before the tap has its effect. It gives a function that finds what the tap has opened. */
function openedBy(control) {
  if (control.matches("details:not([open]) > summary")) return () => [control.parentElement];
  if (control.matches(ON)) return null;
  const named = control.closest("[data-shows]")?.dataset.shows;
  if (named) {
    const before = document.getElementById(named)?.innerHTML;
    return () => [document.getElementById(named)].filter((part) => part?.innerHTML !== before);
  }
  const form = control.matches(CHIP) && control.closest("#panel, #card-editor")?.id;
  if (!form) return null;
  const had = new Set(controlsOf(form).map(nameOf));
  return () => controlsOf(form).filter((each) => nameOf(each) && !had.has(nameOf(each)));
}

// On the way down, which is after a bounce is stopped and before Python paints.
document.addEventListener(
  "click",
  ({ target }) => {
    const control = target.closest?.("button, summary, [data-shows]");
    const opened = control && openedBy(control);
    if (!opened) return;
    // The frame is about to lay the page out in any case.
    requestAnimationFrame(() => {
      const parts = opened().filter((each) => each?.isConnected);
      if (parts.length) show(parts[0], parts.at(-1));
    });
  },
  { capture: true },
);

const outcomeByMap = () => document.querySelector("#map-screen #outcome")?.dataset.page;

// Beside the map, a new result or roll is never left above a column that was scrolled down.
document.addEventListener(
  "click",
  () => {
    const before = outcomeByMap();
    if (before === undefined) return;
    requestAnimationFrame(() => {
      if ([before, undefined].includes(outcomeByMap())) return;
      const first = document.getElementById("outcome").firstElementChild;
      const column = [first.closest(".done"), first.closest(".scroll")].find((e) => e.scrollTop);
      if (column && first.getBoundingClientRect().top < column.getBoundingClientRect().top)
        column.scrollTop = 0;
    });
  },
  { capture: true },
);
