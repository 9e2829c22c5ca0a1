// The referee's end of the line to the players' window. Python makes the HTML; this only posts it.
import { fogIn, masked } from "./masked.js";
import { showPicture } from "./picture.js";
import { scopedName } from "../start/site.js";

const channel = new BroadcastChannel(scopedName("players"));
let picture = null;
// When the referee last used this tab. The players' window follows the tab used last.
let used = Date.now();
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => (used = Date.now()));

/** `watched` is called whenever a players' window opens, and now if one is already open. */
export function listen(watched) {
  channel.onmessage = ({ data }) => data.watching && watched();
  channel.postMessage({ anyone: true });
}

// The last copy of the picture with the fog on it, and the number of the last thing published.
let copy = {};
let latest = 0;

/** In fog, the page goes at once and the picture follows. The whole picture is never sent. */
export async function publish(html, withPicture) {
  const post = ({ blob = null, id = "" }) =>
    channel.postMessage({ html, used, picture: blob, pictureId: id });
  const [turn, whole] = [++latest, withPicture && picture];
  const fog = whole && fogIn(html);
  if (!fog) return post(whole || {});
  post(copy.of === whole ? copy : {});
  const cut = JSON.stringify(fog);
  if (copy.of === whole && copy.cut === cut) return;
  const blob = await masked(whole.blob, fog).catch(() => null);
  if (turn !== latest) return;
  copy = { of: whole, cut, blob, id: String(Math.random()) };
  post(copy);
}

/** `url` is a data URL that Python has checked, or empty. */
export async function setPicture(url) {
  const asked = {};
  setPicture.latest = asked;
  const blob = url
    ? await fetch(url).then(
        (reply) => reply.blob(),
        () => null,
      )
    : null;
  if (asked !== setPicture.latest) return;
  picture = blob && { blob, id: String(Math.random()) };
  showPicture(blob);
  channel.postMessage({ anyone: true });
}
