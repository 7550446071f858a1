// Says why the page did not load, or stopped, and offers another try.
// The build copies it into index.html, since any file of its own could be the one that fails.
// Other scripts report to it with a "failure" event, whose detail is the message.

{
  const SLOW_MS = 15_000;
  const SLOW = "This is taking a long time. Wait, or if your connection has dropped, try again.";
  let failure = "";
  let isSlow = false;
  let timer = 0;

  const show = () => {
    const [box, text, stage] = ["failure", "failure-text", "stage"].map((id) =>
      document.getElementById(id),
    );
    if (!(box && text && stage)) return; // not parsed yet
    const isLoading = stage.getAttribute("aria-busy") === "true";
    text.textContent = failure || (isSlow && isLoading ? SLOW : "");
    box.hidden = !text.textContent;
    if (!(failure && isLoading)) return;
    stage.setAttribute("aria-busy", "false");
    document.getElementById("hint")?.replaceChildren("The board is not running.");
  };

  /** Python is loaded again after code has stalled it, and has as long each time. */
  const timeAfresh = () => {
    isSlow = false;
    show();
    clearTimeout(timer);
    timer = setTimeout(() => {
      isSlow = true;
      show();
    }, SLOW_MS);
  };

  /** @param {string} message */
  const fail = (message) => {
    failure ||= message;
    show();
    document.getElementById("failure")?.scrollIntoView({ block: "nearest" });
  };

  addEventListener("failure", (event) => fail(/** @type {CustomEvent} */ (event).detail));
  addEventListener(
    "error",
    (event) => {
      const source = event.target;
      const isLoading = document.querySelector('#stage[aria-busy="true"]');
      if (source instanceof HTMLScriptElement && source.type === "module") {
        fail("The page's script did not load. Check your connection.");
      } else if (source instanceof HTMLLinkElement && source.rel === "stylesheet") {
        fail(`${source.getAttribute("href")} did not load. Check your connection.`);
      } else if (isLoading && event.error && event.filename?.startsWith(location.origin)) {
        fail(`The page could not start: ${event.message}`);
      }
    },
    { capture: true },
  );
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.id === "try-again") location.reload();
  });
  // The stage is watched from the moment that it is parsed, even if a download holds up the rest.
  const parsing = new MutationObserver(() => {
    const stage = document.getElementById("stage");
    if (!(stage && document.getElementById("hint"))) return;
    parsing.disconnect();
    new MutationObserver(timeAfresh).observe(stage, { attributeFilter: ["aria-busy"] });
    timeAfresh();
  });
  parsing.observe(document, { childList: true, subtree: true });
}
