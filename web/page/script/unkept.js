// The warning that stands for as long as the browser refuses to store a work.

import { byId, setText } from "./dom.js";
import { isRefused, watchStore } from "./memory.js";
import { notify } from "./notice.js";

const WARNING =
  "This browser will not keep your work once this tab is closed. " +
  "Copy its link and save your code as a file, or remove some recent works.";

function show() {
  const wasShown = byId("unkept").textContent !== "";
  setText("unkept", isRefused() ? WARNING : "");
  // On a phone the standing warning may be scrolled out of sight.
  if (isRefused() && !wasShown) notify({ text: WARNING, isBad: true });
  if (!isRefused() && byId("notice-text").textContent === WARNING) byId("notice").hidden = true;
}

show();
watchStore(show);
addEventListener("beforeunload", (event) => {
  if (isRefused()) event.preventDefault();
});
