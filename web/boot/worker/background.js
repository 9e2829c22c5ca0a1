// The page's side of the Python workers. Each costs over 100 MB, so it lives only while in use.
import { siteURL } from "../start/site.js";

// The first is wanted again at the next tap, and the others only for another forecast.
const IDLE_MS = [60_000, 10_000, 10_000];
// One core is left for the page. Only some browsers tell their memory, in gigabytes.
const { hardwareConcurrency: cores = 1, deviceMemory: memory = 4 } = navigator;
export const WORKERS = Math.max(1, Math.min(IDLE_MS.length, cores - 1, Math.floor(memory)));

// Only the newest request to each is listened to.
const lanes = IDLE_MS.map((idleMs, number) => ({ number, idleMs, worker: null, id: 0 }));

/**
 * Run `referee.jobs.run(job)` in this worker, in place of any job that is running there.
 * `onMessage` gets each string it yields. `onError` gets the reason and the worker's number if it
 * cannot finish.
 */
export function work(job, onMessage, onError = console.error, number = 0) {
  send(lanes[number], job, { onMessage, onError });
}

export function cancelWork(number = 0) {
  if (lanes[number].worker) send(lanes[number], null);
}

/** A worker that finds no snapshot stores one as it starts. */
export function makeSnapshot() {
  if (!lanes[0].worker) send(lanes[0], null);
}

function send(lane, job, listeners = {}) {
  clearTimeout(lane.idleTimer);
  lane.worker ??= start(lane);
  lane.id += 1;
  lane.listeners = listeners;
  lane.worker.postMessage({ id: lane.id, job });
}

function start(lane) {
  const started = new Worker(siteURL(BUILD.worker), { type: "module" });
  started.onmessage = ({ data }) => receive(lane, data);
  started.onerror = (event) => {
    event.preventDefault();
    receive(lane, { id: lane.id, error: event.message ?? "The background worker did not load." });
  };
  return started;
}

function receive(lane, { id, text, error }) {
  if (id !== lane.id) return;
  if (text !== undefined) {
    lane.listeners.onMessage(text);
  } else if (error !== undefined) {
    // The interpreter may be past repair, so the next job gets a new one.
    stop(lane);
    lane.listeners.onError?.(error, lane.number);
  } else {
    lane.idleTimer = setTimeout(stop, lane.idleMs, lane);
  }
}

function stop(lane) {
  clearTimeout(lane.idleTimer);
  lane.worker?.terminate();
  lane.worker = null;
}
