// Boots Pyodide with the app imported and warmed up, on the page or in the worker.
import { downloadAll, importModule } from "./downloads.js";
import { siteURL } from "./site.js";
import * as snapshots from "./snapshots.js";

const WASM_PAGE = 65_536;
// Python imports straight from these archives, so no start has to unpack them.
const PATHS = {
  libraries: "/lib/libraries.zip",
  app: "/lib/referee.zip",
  wheel: `/lib/${BUILD.wheelName}`,
};

const INSTALL = `
import micropip
await micropip.install("emfs:${PATHS.wheel}", deps=False)
`;
const USE_WHEEL = `import sys; sys.path.append("${PATHS.wheel}")`;
// They go first, ahead of the source that PyScript writes for its own package.
const WARM_UP = `
import sys
sys.path[:0] = "${PATHS.libraries}", "${PATHS.app}"
import referee.update
referee.update.warm_up()
`;
const REHEARSE = "import referee.snapshot_warmup; referee.snapshot_warmup.rehearse()";
// A snapshot freezes the shared generator, which would give every visit the same numbers.
const RESEED = "import random; random.seed()";

/**
 * Restore `stored`, a promise of a snapshot or of null. Failing that, boot afresh: with micropip,
 * or with `forSnapshot` straight from the wheel, as a snapshot can hold no JavaScript objects.
 */
export async function bootPython(stored, { onProgress = () => {}, forSnapshot = false }) {
  const parts = await gather(onProgress);
  const snapshot = await stored;
  if (snapshot) {
    try {
      const pyodide = await launch(parts, { _loadSnapshot: snapshot });
      pyodide.runPython(RESEED);
      return { pyodide, fromSnapshot: true };
    } catch (error) {
      console.info("The stored snapshot did not start, so Python boots afresh.", error);
      await snapshots.discard();
    }
  }
  const options = forSnapshot ? { _makeSnapshot: true } : { packages: ["micropip"] };
  const pyodide = await launch(parts, options);
  if (forSnapshot) pyodide.runPython(USE_WHEEL);
  else await pyodide.runPythonAsync(INSTALL);
  pyodide.runPython(WARM_UP);
  if (forSnapshot) pyodide.runPython(REHEARSE);
  return { pyodide, fromSnapshot: false };
}

/** All that a boot needs. The first part to fail rejects the whole. */
async function gather(onProgress) {
  const downloads = downloadAll(onProgress);
  const pending = Object.entries({
    ...downloads,
    app: downloads.app.then(gunzip),
    wheel: downloads.wheel.then(gunzip),
    compiled: downloads.wasm.then((bytes) => WebAssembly.compile(bytes)),
    loader: importModule(`${BUILD.pyodide}pyodide.mjs`),
    emscripten: importModule(`${BUILD.pyodide}pyodide.asm.mjs`),
  });
  const values = await Promise.all(pending.map(([, promise]) => promise));
  return Object.fromEntries(pending.map(([name], index) => [name, values[index]]));
}

async function gunzip(bytes) {
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function launch(parts, options) {
  return withDownloads(parts, options._loadSnapshot?.length ?? 0, () =>
    parts.loader.loadPyodide({
      indexURL: siteURL(BUILD.pyodide),
      createPyodideModule: parts.emscripten.default,
      stderr: (line) => console.error(line),
      // A snapshot holds no files, so every boot puts the same ones at the same paths.
      fsInit(FS) {
        for (const [name, path] of Object.entries(PATHS)) {
          FS.writeFile(path, parts[name], { canOwn: true });
        }
      },
      ...options,
    }),
  );
}

/**
 * Pyodide insists on fetching its own files, and waits for ever when the wasm fails to start.
 * While `load` runs, answer it from what is already here, and turn that failure into a rejection.
 * Nor does it make room for a snapshot whose memory had grown, so that is done here too.
 */
async function withDownloads(parts, memoryBytes, load) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  const names = new Map(Object.entries(BUILD.files).map(([name, { url }]) => [siteURL(url), name]));
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async (url, options) => {
        const name = names.get(String(url));
        if (!name) return fetch(url, options);
        return new Response(name === "wasm" ? null : parts[name]);
      };
      WebAssembly.instantiateStreaming = (_, imports) => {
        const started = WebAssembly.instantiate(parts.compiled, imports).then((instance) => {
          const { memory } = instance.exports;
          const lacking = memoryBytes - memory.buffer.byteLength;
          if (lacking > 0) memory.grow(Math.ceil(lacking / WASM_PAGE));
          return { instance, module: parts.compiled };
        });
        started.catch(reject);
        return started;
      };
      load().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
