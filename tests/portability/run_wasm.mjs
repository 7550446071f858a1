// node run_wasm.mjs MICROPYTHON.MJS FOLDER PROGRAM...
// Runs each program in one WebAssembly MicroPython, which sees a copy of the folder as /drive.
// That build collects garbage only between programs.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [interpreter, folder, ...programs] = process.argv.slice(2);
const { loadMicroPython } = await import(pathToFileURL(interpreter));
const micropython = await loadMicroPython({ heapsize: 16 << 20 });

function copy(from, to) {
  micropython.FS.mkdir(to);
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), `${to}/${entry.name}`];
    if (entry.isDirectory()) copy(source, target);
    else micropython.FS.writeFile(target, readFileSync(source));
  }
}

copy(folder, "/drive");
micropython.FS.chdir("/drive");
try {
  for (const program of programs) micropython.runPython(program);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
