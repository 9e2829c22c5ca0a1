// The background worker. For each { id, job } it posts { id, text } for every string the job
// yields, unless empty, then { id } or { id, error }. A null job only supersedes the one before.
import { bootPython } from "../start/python.js";
import * as snapshots from "../start/snapshots.js";

// PyScript imports these on every visit; in the snapshot they cost nothing.
const PRELOAD = "import asyncio, base64, html, inspect, json, random, pyodide.ffi.wrappers";

const python = (async () => {
  const { pyodide, fromSnapshot } = await bootPython(snapshots.load(), { forSnapshot: true });
  if (!fromSnapshot) {
    try {
      pyodide.runPython(PRELOAD);
      await snapshots.save(pyodide.makeMemorySnapshot());
    } catch (error) {
      console.warn("No snapshot could be made, so each visit boots afresh.", error);
    }
  }
  return pyodide;
})();

let newest;

self.onmessage = async ({ data: { id, job } }) => {
  newest = id;
  try {
    const pyodide = await python;
    if (job !== null) await run(pyodide, id, job);
    postMessage({ id });
  } catch (error) {
    postMessage({ id, error: String(error) });
  }
};

async function run(pyodide, id, job) {
  await nextTurn();
  if (id !== newest) return;
  const jobs = pyodide.pyimport("referee.jobs");
  const results = jobs.run(job);
  try {
    for (const text of results) {
      if (text) postMessage({ id, text });
      await nextTurn();
      if (id !== newest) break;
    }
  } finally {
    results.destroy();
    jobs.destroy();
  }
}

/** Let waiting messages in. A timer would add 4 ms to every yield. */
function nextTurn() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
