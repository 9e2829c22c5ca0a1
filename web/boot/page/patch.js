// Putting new HTML on a page without rebuilding it.
import { Idiomorph } from "idiomorph";
import { holdBack } from "./long-lists.js";

const BOXES = "input:not([type=file]), textarea";

const callbacks = {
  beforeNodeMorphed(old, fresh) {
    // Most of the page is the same after a tap, and the browser can tell that far faster.
    if (old.isEqualNode(fresh)) return false;
    if (old.tagName === "INPUT" && old.matches(BOXES)) old.defaultValue = fresh.defaultValue;
    return true;
  },
  // What the referee has unfolded stays so, and so does the map's pan and zoom.
  // What a box shows is left to showValues.
  beforeAttributeUpdated: (name, element) =>
    !(name === "open" && element.tagName === "DETAILS") &&
    !(name === "style" && element.hasAttribute("data-moves")) &&
    !(name === "value" && element.matches(BOXES)),
};

// The end of a turn may change dozens of these.
const NOTHING_TO_KEEP = ":is(.row, .token):not(:focus, :active, .dragged)";

/** Make `element`, or its children, match `html`, keeping the focus and what is being typed. */
export function patch(element, html, morphStyle = "innerHTML") {
  const trail = [];
  for (let each = document.activeElement; each; each = each.parentElement) trail.push(each);
  // Another screen or page has nothing to keep, and is quicker built than morphed.
  if (morphStyle === "replace") element.innerHTML = html;
  else if (turnsThePage(element, html)) turnThePage(element, html);
  else if (element.matches(NOTHING_TO_KEEP)) element.outerHTML = html;
  else Idiomorph.morph(element, parsed(html, morphStyle), { morphStyle, callbacks });
  // Moving the focus lays the page out, so it waits for the rest of this paint.
  if (element.id === "app" || trail.includes(element)) queueMicrotask(() => keepFocus(trail));
}

/** Every box but the one being typed in shows what its HTML says. */
export function showValues(typedIn) {
  for (const box of document.getElementById("app").querySelectorAll(BOXES)) {
    if (box !== typedIn && box.value !== box.defaultValue) box.value = box.defaultValue;
  }
}

/** The waiting roll takes the keys. After a refusal it is also brought into sight. */
export function showPrompt(refused) {
  document.getElementById("roll")?.focus({ preventScroll: true });
  if (refused) document.getElementById("prompt")?.scrollIntoView({ block: "nearest" });
}

const template = document.createElement("template");

/** Given text, Idiomorph would make a whole document to parse it in. */
function parsed(html, morphStyle) {
  template.innerHTML = morphStyle === "innerHTML" ? `<div>${html}</div>` : html;
  const root = template.content.firstElementChild;
  return morphStyle === "innerHTML" ? [...root.childNodes] : root;
}

function turnsThePage({ dataset: { page } }, html) {
  return page !== undefined && !html.includes(` data-page="${page}"`);
}

/** Pages whose names start with the same word are one page in two guises, and keep their place. */
function turnThePage(element, html) {
  const { id, dataset } = element;
  const same = html.match(/ data-page="([^" ]*)/)?.[1] === dataset.page.split(" ")[0];
  const scrolled = same && element.scrollTop;
  element.outerHTML = html;
  if (scrolled) holdBack(() => (document.getElementById(id).scrollTop = scrolled));
}

/** If the focused control has gone, its new self takes over, or else the nearest tabindex. */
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
