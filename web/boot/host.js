// Library glue that Python calls as `window.host`.
import { Idiomorph } from "idiomorph";
import { cancelWork, work } from "./background.js";
import { backUp, download, LARGEST_BACKUP, restore } from "./backup.js";
import * as store from "./store.js";

const callbacks = {
  // Most of the page is the same after a tap, and the browser can tell that far faster.
  beforeNodeMorphed: (old, fresh) => !old.isEqualNode(fresh),
  // What the referee has unfolded stays so.
  beforeAttributeUpdated: (name, element) => name !== "open" || element.tagName !== "DETAILS",
};

/** Make `element`, or its children, match `html`, keeping the focus and what is being typed. */
function patch(element, html, morphStyle = "innerHTML") {
  // The option also freezes the focused element's children, so a tapped button must not have it.
  const ignoreActiveValue = document.activeElement?.matches(":read-write");
  Idiomorph.morph(element, html, { morphStyle, ignoreActiveValue, callbacks });
}

window.host = { patch, work, cancelWork, store, backUp, restore, download, LARGEST_BACKUP };
