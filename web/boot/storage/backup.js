// The one-file backup. It is JavaScript so that it works when Python does not start.
import { placed } from "./twins.js";
import { itemsUnder, transaction } from "./store.js";

const APP = "frontier-referee";
const FORMAT = 4;
// Restoring takes a few times the file's size in memory, and a tablet has less of it.
const LARGEST_MB = matchMedia("(pointer: coarse)").matches ? 200 : 500;
const KEY = /^(fight|state|desk|picture|entry|kept|rulebook|setting)\/([\w-]{1,80})(\/\d{8})?$/;
// The Shot screen is stored like a fight. A device keeps its own.
const SHOT_ID = "000000000000";
const SINGLE = new Set(["kept", "rulebook", "setting"]);

// Rule edits that differ from the device's own wait under `rules-ID` for the referee to review.
const RULE_EDITS = /^rules(-|$)/;
// These settings are about one device's storage, and mean nothing on another.
const OWN = /^setting\/(site|moved-in)$/;
// As in sfcore/nesting.py.
const DEEPEST = 64;

const badFile = (cause) => Object.assign(new Error(cause), { name: "BadFile" });

export function download(name, text) {
  const url = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Chromium shares text only as .txt, .csv and a few more, though canShare says yes to any. */
export async function share(name, text) {
  const files = [new File([text], `${name}.txt`, { type: "text/plain" })];
  try {
    if (navigator.canShare?.({ files })) return await navigator.share({ files });
  } catch (error) {
    // The referee shut the sheet, or it is still open from an earlier tap.
    if (["AbortError", "InvalidStateError"].includes(error.name)) return;
  }
  download(name, text);
}

/** `unwritten` is JSON: the items that are only in memory, with null for one that is to go. */
export async function backUp(unwritten = "{}") {
  const stored = await transaction("readonly", (store) => itemsUnder(store, ""));
  const all = Object.entries({ ...stored, ...JSON.parse(unwritten) });
  const items = Object.fromEntries(all.filter(([key, text]) => text !== null && !OWN.test(key)));
  const day = new Date().toLocaleDateString("sv");
  download(`${APP}-backup-${day}.json`, JSON.stringify({ app: APP, format: FORMAT, items }));
}

/** The file's items in lots that stand or fall together: a fight with its log, or a single item. */
function lotsOf(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw badFile("it is damaged or cut short.");
  }
  if (file?.app !== APP || !Number.isInteger(file.format) || !file.items) {
    throw badFile("it is not a Frontier Referee backup.");
  }
  if (file.format > FORMAT) throw badFile("it is from a newer version of the app; update first.");
  const lots = new Map();
  for (const [key, value] of Object.entries(file.items)) {
    const [, kind, id, number = ""] = KEY.exec(key) ?? [];
    const whole = kind && typeof value === "string" && (kind === "entry") === Boolean(number);
    if (!whole) throw badFile(`its item ${key.slice(0, 60)} is damaged.`);
    const head = SINGLE.has(kind) ? kind : "fight";
    if (!lots.has(`${head}/${id}`)) lots.set(`${head}/${id}`, { head, id, parts: [] });
    const lot = lots.get(`${head}/${id}`);
    lot.parts.push({ kind, number, value });
    if (kind === head) lot.text = value;
  }
  if ([...lots.values()].some((lot) => !lot.text)) throw badFile("part of a fight is missing.");
  return [...lots.values()];
}

function nestsTooDeep(json) {
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < json.length && depth <= DEEPEST; at += 1) {
    const letter = json[at];
    if (letter === "\\") at += 1;
    else if (letter === '"') quoted = !quoted;
    else if (!quoted && "[{".includes(letter)) depth += 1;
    else if (!quoted && "]}".includes(letter)) depth -= 1;
  }
  return depth > DEEPEST;
}

/** Text that is being imported is the one item that is not JSON and may hold brackets. */
const isSound = ({ id, parts }) => id === "import" || !parts.some((p) => nestsTooDeep(p.value));

/** The system and house rules in the text of `setting/switches`, in a form that can be compared. */
function switchesIn(text) {
  try {
    const { system, options } = JSON.parse(text).switches;
    return [system, ...[...options].sort()].join();
  } catch {
    return "alpha-dawn";
  }
}

/** Write the lots that are not here yet, and count them by kind. What differs comes as a copy. */
async function merge(store, lots) {
  const added = {
    fight: 0,
    party: 0,
    encounter: 0,
    kept: 0,
    copies: 0,
    edits: 0,
    editsAside: 0,
    switches: 0,
  };
  const here = {};
  for (const head of ["fight", ...SINGLE]) here[head] = await itemsUnder(store, `${head}/`);
  const writes = [];
  const put = (key, text) => writes.push([key, text]);
  const putLot = ({ head, id, parts }) => {
    for (const { kind, number, value } of parts) put(`${kind}/${id}${number}`, value);
    // Python checks all of a fight that came from a file, when it is first opened.
    if (head === "fight") put(`setting/unchecked-${id}`, "yes");
  };
  for (const { head, id, parts, text } of lots) {
    const own = here[head][`${head}/${id}`];
    if (head === "setting" && RULE_EDITS.test(id)) {
      if (Object.values(here.setting).includes(text)) continue;
      const key = own ? `rules-${freshId()}` : id;
      put(`setting/${key}`, text);
      added[key === "rules" ? "edits" : "editsAside"] += 1;
    } else if (head === "setting" && id === "switches") {
      const differ = switchesIn(text) !== switchesIn(own);
      if (differ || !own) put("setting/switches", text);
      if (differ) added.switches = 1;
    } else if (head === "setting" || head === "rulebook") {
      if (!own && !OWN.test(`${head}/${id}`)) put(`${head}/${id}`, text);
    } else if (id === SHOT_ID && !own) {
      putLot({ head, id, parts });
    }
  }
  const others = lots.filter(({ head, id }) => ["fight", "kept"].includes(head) && id !== SHOT_ID);
  for (const lot of placed(others, { ...here.fight, ...here.kept }, freshId)) {
    putLot(lot);
    added[lot.role] += 1;
    if (lot.isCopy) added.copies += 1;
  }
  await Promise.all(writes.map(async ([key, text]) => store.put(text, key)));
  return added;
}

const counted = (number, one, many) => `${number} ${number === 1 ? one : many}`;

async function textOf(file) {
  if (!/^\s*\{/.test(await file.slice(0, 1000).text())) {
    throw badFile("it is not a backup, and any other file must be under 10 MB.");
  }
  if (file.size > LARGEST_MB * 1e6) {
    throw badFile(`it is over this device's limit of ${LARGEST_MB} MB; a computer takes 500 MB.`);
  }
  return file.text();
}

/** Add a backup, as text or as a file, to what is here, and say what came of it. */
export async function restore(backup) {
  const all = lotsOf(typeof backup === "string" ? backup : await textOf(backup));
  const lots = all.filter(isSound);
  const damaged = all.length - lots.length;
  if (damaged && !lots.length) throw badFile(`it nests more than ${DEEPEST} deep.`);
  const added = await transaction("readwrite", (store) => merge(store, lots));
  const fights = [
    added.party && counted(added.party, "party", "parties"),
    added.encounter && counted(added.encounter, "encounter", "encounters"),
    counted(added.fight, "fight", "fights"),
  ]
    .filter(Boolean)
    .join(", ");
  const kept = counted(added.kept, "Library entry", "Library entries");
  const said = [];
  if (added.fight + added.party + added.encounter + added.kept || damaged)
    said.push(`Restored ${fights} and ${kept}.`);
  else said.push("Every fight and Library entry in that file is already here.");
  if (added.copies) said.push("What differs from yours is beside it, with “backup” in its name.");
  if (damaged) said.push(`Left out as damaged: ${counted(damaged, "item", "items")}.`);
  if (added.switches) said.push("Its system and house rules are now in use.");
  if (added.edits) said.push("Its rule edits are restored.");
  if (added.editsAside)
    said.push("Its rule edits differ from yours: compare them in Rules, My edits.");
  return said.join(" ");
}

function freshId() {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The buttons of the panel that shows when Python has failed. */
export function bindRescue() {
  const say = (text) => (document.getElementById("rescue-said").textContent = text);
  const fail = (error) => say(`That did not work: ${error.message}`);
  document.getElementById("rescue-backup").onclick = () => backUp().catch(fail);
  document.getElementById("rescue-restore").onchange = ({ target: { files } }) => {
    if (files.length) restore(files[0]).then(say, fail);
  };
}
