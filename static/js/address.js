// Keeps a live page's address in step with its state, and its state in step with Back and Forward.
(() => {
  // WebKit throws after 100 history calls in 10 seconds. Past a first burst, only the latest address is written, at
  // intervals, which makes 80 calls at most.
  const WINDOW_MS = 10000;
  const BURST = 40;
  const INTERVAL_MS = 250;

  const currentAddress = () => location.pathname + location.search;
  let written = currentAddress();
  let waiting = null; // the address still to write, and whether it is a new step of the history
  let recentWrites = [];
  let timer;

  function write() {
    clearTimeout(timer);
    if (!waiting) return;
    const { path, isStep } = waiting;
    waiting = null;
    recentWrites.push(performance.now());
    history[isStep && path !== currentAddress() ? "pushState" : "replaceState"](null, "", path);
    written = currentAddress();
  }

  function schedule(path, isStep) {
    const now = performance.now();
    waiting = { path, isStep: isStep || Boolean(waiting?.isStep) };
    recentWrites = recentWrites.filter((time) => now - time < WINDOW_MS);
    clearTimeout(timer);
    if (recentWrites.length < BURST) write();
    else timer = setTimeout(write, recentWrites.at(-1) + INTERVAL_MS - now);
  }

  // htmx's own history is off (see live.html), but it still tells which address the server gave.
  document.body.addEventListener("htmx:beforeHistoryUpdate", ({ detail: { history: step } }) => {
    schedule(step.path, step.type === "push");
  });

  // A field that sends no request, as a tab does, may ask for its value to be in the address.
  document.addEventListener("address:set", ({ target: { name, value } }) => {
    const address = new URL(waiting?.path ?? currentAddress(), location.origin);
    address.searchParams.set(name, value);
    schedule(address.pathname + address.search, false);
  });

  // Back must return to the state that was left.
  document.addEventListener("click", ({ target }) => target.closest("a[href]") && write(), { capture: true });

  // A step that differs only after the # is an in-page link. Any other is another state, which the server draws.
  addEventListener("popstate", () => {
    if (currentAddress() === written) return;
    waiting = null;
    location.reload();
  });
})();
