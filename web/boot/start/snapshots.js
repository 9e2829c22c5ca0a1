// Keeps one image of Python's memory, made on this device. It is only ever a short cut, so a
// storage error here means "no snapshot" and nothing more.
import { scopedName, siteURL } from "./site.js";

const CACHE = scopedName("snapshot");
const TRIAL = scopedName("snapshot-trial");
const CHECKSUM = "X-Checksum";
// An image made by one browser engine does not run in another.
const KEY = siteURL(`snapshot/${BUILD.id}/${encodeURIComponent(navigator.userAgent)}`);

export const supported = "caches" in globalThis;

const orElse =
  (fallback, action) =>
  async (...values) => {
    try {
      return await action(...values);
    } catch {
      return fallback;
    }
  };

/** FNV-1a, a word at a time. Handing 30 MB to `crypto.subtle` alone takes four times as long. */
function checksum(bytes) {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let sum = 0x811c9dc5;
  for (let at = 0; at < words.length; at += 1) sum = Math.imul(sum ^ words[at], 0x01000193);
  return `${bytes.length}.${sum}`;
}

/** The snapshot for this build and browser, or null. Damaged memory could hang, so check it. */
export const load = orElse(null, async () => {
  const response = await caches.match(KEY, { cacheName: CACHE });
  if (!response) return null;
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (checksum(bytes) === response.headers.get(CHECKSUM)) return bytes;
  await discard();
  return null;
});

/** Whether there was anything to remove. */
export const discard = orElse(false, () => caches.delete(CACHE));

export const save = orElse(undefined, async (bytes) => {
  const response = new Response(bytes, { headers: { [CHECKSUM]: checksum(bytes) } });
  await discard();
  await (await caches.open(CACHE)).put(KEY, response);
});

/** A start that froze or killed its tab never ends its trial, and costs the snapshot its place. */
export const beginTrial = orElse(undefined, async () => {
  if (localStorage.getItem(TRIAL)) await discard();
  localStorage.setItem(TRIAL, "begun");
});

export const endTrial = orElse(undefined, () => localStorage.removeItem(TRIAL));
