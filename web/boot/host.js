// Library glue that Python calls as `window.host`.
import { Idiomorph } from "idiomorph";
import { cancelWork, work } from "./background.js";

/** Make the children of `element` match `html`, keeping the focus and what is being typed. */
function patch(element, html) {
  Idiomorph.morph(element, html, { morphStyle: "innerHTML", ignoreActiveValue: true });
}

window.host = { patch, work, cancelWork };
