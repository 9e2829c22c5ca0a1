// Putting new HTML on a page without rebuilding it.
import { Idiomorph } from "idiomorph";
import { holdBack } from "./long-lists.js";

const callbacks = {
  // Most of the page is the same after a tap, and the browser can tell that far faster.
  beforeNodeMorphed: (old, fresh) => !old.isEqualNode(fresh),
  // What the referee has unfolded stays so, and so does the map's pan and zoom.
  beforeAttributeUpdated: (name, element) =>
    !(name === "open" && element.tagName === "DETAILS") &&
    !(name === "style" && element.hasAttribute("data-moves")),
};

/** Make `element`, or its children, match `html`, keeping the focus and what is being typed. */
export function patch(element, html, morphStyle = "innerHTML") {
  const trail = [];
  for (let each = document.activeElement; each; each = each.parentElement) trail.push(each);
  // The option also freezes the focused element's children, so a tapped button must not have it.
  const ignoreActiveValue = document.activeElement?.matches(":read-write");
  const { parentElement, id } = element;
  // Another screen has nothing to keep, and is quicker built than morphed.
  if (morphStyle === "replace") element.innerHTML = html;
  // Nor has another page, or a row that lacks the focus, and the end of a turn may change dozens.
  else if (turnsThePage(element, html) || element.matches(".row:not(:focus, :active)")) element.outerHTML = html;
  else Idiomorph.morph(element, html, { morphStyle, ignoreActiveValue, callbacks });
  if (id === "app" || "page" in element.dataset) holdBack(parentElement);
  // Moving the focus lays the page out, so it waits for the rest of this paint.
  if (id === "app" || trail.includes(element)) queueMicrotask(() => keepFocus(trail));
}

function turnsThePage({ dataset: { page } }, html) {
  return page !== undefined && !html.includes(` data-page="${page}"`);
}

/** If the focused control has gone, its new self takes over, or else the nearest part with a tabindex. */
function keepFocus(trail) {
  const held = () => !document.activeElement.matches("body, :disabled, [hidden], [hidden] *");
  for (const each of trail) {
    if (held()) return;
    const now = each.isConnected ? each : document.getElementById(each.id);
    if (now?.matches("[tabindex], [data-keeps-focus]")) now.focus({ preventScroll: true });
  }
}

/** A new node each time, so that the same words twice are read out twice. */
export function announce(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  document.getElementById("announced").replaceChildren(line);
}
