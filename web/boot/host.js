// Library glue that Python calls as `window.host`.
import { cancelWork, work } from "./background.js";
import { backUp, download, LARGEST_BACKUP, restore, share } from "./backup.js";
import { afterPaint, holdBack } from "./long-lists.js";
import { refreshMap } from "./map.js";
import "./map-hands.js";
import { announce, patch } from "./patch.js";
import { readPicture } from "./picture.js";
import { listen, publish, setPicture } from "./publish.js";
import * as store from "./store.js";

const map = { refreshMap, readPicture, setPicture, listen, publish };
window.host = { patch, announce, afterPaint, holdBack, work, cancelWork, store, backUp, restore, download, share, LARGEST_BACKUP, ...map };
