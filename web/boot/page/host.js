// Library glue that Python calls as `window.host`.
import { cancelWork, WORKERS, work } from "../worker/background.js";
import { backUp, download, restore, share } from "../storage/backup.js";
import { afterPaint, soonAfterPaint } from "./after-paint.js";
import { holdBack } from "./long-lists.js";
import { refreshMap } from "../map/view.js";
import "../map/gestures.js";
import "../map/drawing.js";
import { announce, patch, showPrompt, showValues } from "./patch.js";
import "./sight.js";
import "./strip.js";
import { keepAwake } from "./wake-lock.js";
import { readPicture } from "../map/picture.js";
import { isMap, splitMap } from "../map/universal-vtt.js";
import { listen, publish, setPicture } from "../map/publish.js";
import { copy } from "../sharing/clipboard.js";
import "../sharing/qr-code.js";
import { SITE } from "../start/site.js";
import * as store from "../storage/store.js";

const map = { refreshMap, readPicture, isMap, splitMap, setPicture, listen, publish };
window.host = {
  patch,
  showPrompt,
  showValues,
  announce,
  afterPaint,
  soonAfterPaint,
  holdBack,
  keepAwake,
  work,
  cancelWork,
  WORKERS,
  store,
  backUp,
  restore,
  download,
  share,
  copy,
  address: SITE.href,
  ...map,
};
