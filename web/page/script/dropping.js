// A dropped file is a pattern, unless another part of the page claims it here.

/**
 * @param {(file: File) => boolean} isWanted
 * @param {(file: File) => void} take
 */
export function takeDropped(isWanted, take) {
  const onDrop = (/** @type {DragEvent} */ event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented || !isWanted(file)) return;
    event.preventDefault();
    take(file);
  };
  addEventListener("drop", onDrop, { capture: true });
}
