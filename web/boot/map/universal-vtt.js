// Cutting the picture out of a Universal VTT file, so that Python gets only the walls.
// Nothing here parses the JSON: a file that nests deeply could use up the tab's memory.
import { badFile, readPicture } from "./picture.js";

const ENDING = /\.(dd2vtt|df2vtt|uvtt)(\.txt|\.json)?$/i;
const OWN_KEY = /^\s*\{[\s\S]*"(map_origin|pixels_per_grid|line_of_sight)"\s*:/;
const DAMAGED = "its picture is damaged, or too large for this device";

export async function isMap(file) {
  return ENDING.test(file.name) || OWN_KEY.test(await file.slice(0, 2000).text());
}

async function pictureIn(quoted) {
  let bytes;
  try {
    const letters = JSON.parse(quoted).replace(/^data:[^,]*,/, "");
    bytes = await (await fetch(`data:;base64,${letters}`)).blob();
  } catch {
    throw badFile(DAMAGED);
  }
  return readPicture(bytes, 0, DAMAGED);
}

/** `walls` is the JSON without its picture, cut off past `longest` letters. `picture` shrinks that. */
export async function splitMap(file, longest) {
  const text = await file.text();
  const key = /"image"\s*:\s*"/.exec(text);
  const start = key ? key.index + key[0].length : text.length;
  const close = text.indexOf('"', start);
  const end = close < 0 ? text.length : close;
  const rest = text.slice(0, start) + text.slice(end);
  return {
    walls: rest.replace(/\s{2,}/g, " ").slice(0, longest + 1),
    picture: async () => (end > start ? pictureIn(text.slice(start - 1, end + 1)) : ""),
  };
}
