// A real board's folder or serial port, as functions for Python to call.

const BAUD = 115_200;
const MICROBIT = { usbVendorId: 0x0d28, usbProductId: 0x0204 };

/** @typedef {{ name: string, functions: Record<string, (...values: any[]) => unknown>, close(): Promise<void> }} Device */

/** @returns {Promise<Device>} */
async function openFolder() {
  const root = await showDirectoryPicker({ id: "circuitpy", mode: "readwrite" });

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

/** @returns {Promise<Device>} */
async function openSerial() {
  const port = await navigator.serial.requestPort({ filters: [MICROBIT] });
  await port.open({ baudRate: BAUD });
  if (!port.readable || !port.writable) throw new Error("the port did not open");
  const [reader, writer] = [port.readable.getReader(), port.writable.getWriter()];
  /** @type {Promise<ReadableStreamReadResult<Uint8Array>> | undefined} */
  let reading;

  const functions = {
    send: (/** @type {Uint8Array} */ data) => writer.write(data),
    /** Return what comes within so many milliseconds. A read that is late is kept for next time. */
    async receive(/** @type {number} */ ms) {
      reading ??= reader.read();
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
