// Runs a Python script in the site's own Pyodide, whose bytecode no other Python can write.
// Usage: node compile.mjs SCRIPT FOLDER. The script sees FOLDER as /job.
import { readFileSync } from "node:fs";
import { loadPyodide } from "../web/node_modules/pyodide/pyodide.mjs";

const [script, folder] = process.argv.slice(2);
// A fixed hash seed makes the bytecode the same on every run. With no source to underline, a
// traceback has no use for columns.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/job", folder);
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  // For a syntax error, only the end of the traceback is about the project's code.
  console.error(error.message.split(/(?=  File )/).pop());
  process.exitCode = 1;
}
