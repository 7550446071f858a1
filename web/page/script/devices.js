// A real board's folder or serial port, as functions for Python to call.

const BAUD = 115_200;
const MICROBIT = { usbVendorId: 0x0d28, usbProductId: 0x0204 };
const LINE_ERRORS = ["BufferOverrunError", "BreakError", "FramingError", "ParityError"];

/** @typedef {{ name: string, functions: Record<string, (...values: any[]) => unknown>, close(): Promise<void> }} Device */

/** @param {Error} error from a picker, which also fails when the visitor closes it */
function unlessCancelled(error) {
  if (error.name === "AbortError" || error.name === "NotFoundError") return undefined;
  throw new Error("The browser does not let this page reach the board. Download the file instead.");
}

/** @returns {Promise<Device | undefined>} */
async function openFolder() {
  const picking = showDirectoryPicker({ id: "circuitpy", mode: "readwrite" });
  const picked = await picking.catch(unlessCancelled);
  if (!picked) return undefined;
  const root = picked;

  /** @param {string} path */
  async function folderAt(path, create = false) {
    let folder = root;
    for (const name of path.split("/").filter(Boolean)) {
      folder = await folder.getDirectoryHandle(name, { create });
    }
    return folder;
  }

  /** @type {Record<string, (folder: string, name: string, content: Uint8Array<ArrayBuffer>) => unknown>} */
  const functions = {
    async list(folder) {
      const sizes = [];
      for await (const entry of (await folderAt(folder)).values()) {
        sizes.push([entry.name, entry.kind === "file" ? (await entry.getFile()).size : undefined]);
      }
      return sizes;
    },
    async read(folder, name) {
      const handle = await (await folderAt(folder)).getFileHandle(name);
      return new Uint8Array(await (await handle.getFile()).arrayBuffer());
    },
    async write(folder, name, content) {
      const handle = await (await folderAt(folder)).getFileHandle(name, { create: true });
      const stream = await handle.createWritable();
      await stream.write(content);
      await stream.close();
    },
    async remove(folder, name) {
      await (await folderAt(folder)).removeEntry(name);
    },
    async make_folder(folder) {
      await folderAt(folder, true);
    },
  };
  return { name: root.name, functions, async close() {} };
}

/** @returns {Promise<Device | undefined>} */
async function openSerial() {
  const picked = await navigator.serial.requestPort({ filters: [MICROBIT] }).catch(unlessCancelled);
  if (!picked) return undefined;
  const port = picked;
  const isOpen = await port.open({ baudRate: BAUD }).then(
    () => true,
    () => false,
  );
  if (!isOpen || !port.readable || !port.writable) {
    throw new Error(
      "The board's USB port cannot be opened. Close other programs and tabs that use the board, " +
        "and try again. Or download the file.",
    );
  }
  const writer = port.writable.getWriter();
  let reader = port.readable.getReader();
  /** @type {Promise<ReadableStreamReadResult<Uint8Array>> | undefined} */
  let reading;

  /**
   * A spoilt byte ends the stream, and the port then has a new one. Python asks again for what
   * was lost.
   * @param {Error} error
   */
  function readAnew(error) {
    if (!LINE_ERRORS.includes(error.name) || !port.readable) throw error;
    reader.releaseLock();
    reader = port.readable.getReader();
    return { done: /** @type {const} */ (false), value: new Uint8Array() };
  }

  const functions = {
    send: (/** @type {Uint8Array} */ data) => writer.write(data),
    /** Return what comes within so many milliseconds. A read that is late is kept for next time. */
    async receive(/** @type {number} */ ms) {
      reading ??= reader.read().catch(readAnew);
      const came = await Promise.race([reading, new Promise((wake) => setTimeout(wake, ms))]);
      if (!came) return new Uint8Array();
      reading = undefined;
      if (came.done) throw new Error("the port closed");
      return came.value;
    },
  };
  async function close() {
    await Promise.allSettled([reader.cancel(), writer.close()]);
    reader.releaseLock();
    writer.releaseLock();
    await port.close().catch(() => {}); // it may have been unplugged
  }
  return { name: "USB", functions, close };
}

/** Those that this browser has. */
export const devices = {
  folder: "showDirectoryPicker" in window ? openFolder : undefined,
  serial: "serial" in navigator ? openSerial : undefined,
};
