// Library glue that Python calls as `window.host`.
import { Idiomorph } from "idiomorph";
import { cancelWork, work } from "./background.js";

/** Make the children of `element` match `html`, keeping the focus and what is being typed. */
function patch(element, html) {
  // The option also freezes the focused element's children, so a tapped button must not have it.
  const ignoreActiveValue = document.activeElement?.matches(":read-write");
  Idiomorph.morph(element, html, { morphStyle: "innerHTML", ignoreActiveValue });
}

window.host = { patch, work, cancelWork };
