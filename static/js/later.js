// Fills in a page's slow part after the page is shown. The part names an address in `data-later`; the answer holds the
// element with the same id, which has `data-later` again for as long as there is more to work out.
(() => {
  const PAUSE_AFTER_EDIT_MS = 150; // another edit often follows, and would make the work useless
  const TIMEOUT_MS = 15000;
  const MOST_REQUESTS = 300;
  let current = null; // aborts the requests about the page as it now stands
  let timer;

  function stop() {
    clearTimeout(timer);
    current?.abort();
  }

  function start(delay) {
    stop();
    const { signal } = (current = new AbortController());
    timer = setTimeout(() => fill(signal), delay);
  }

  async function fill(signal) {
    const slowPart = () => document.querySelector("[data-later]");
    const setHalted = (is) => document.querySelectorAll("[data-later]").forEach((part) => part.classList.toggle("halted", is));
    setHalted(false);
    try {
      for (let sent = 0; sent < MOST_REQUESTS && slowPart(); sent++) {
        const response = await fetch(slowPart().dataset.later, {
          headers: { "HX-Request": "true" },
          signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
        });
        const seconds = Number(response.headers.get("Retry-After"));
        if (seconds > 0) timer = setTimeout(() => fill(signal), seconds * 1000);
        const answer = new DOMParser().parseFromString(await response.text(), "text/html");
        const fresh = answer.getElementById(slowPart().id);
        if (signal.aborted || !response.ok || !fresh) break;
        show(slowPart(), fresh);
      }
    } catch {
      // The connection failed, or the page changed. What is still missing stays marked as missing.
    }
    if (!signal.aborted) setHalted(true);
  }

  function show(part, fresh) {
    for (const section of [fresh, ...fresh.querySelectorAll("details[id]")]) {
      if (section.matches("details")) section.open = Boolean(document.getElementById(section.id)?.open);
    }
    // Links elsewhere on the page that depend on the result.
    for (const { dataset } of fresh.querySelectorAll("[data-link]")) {
      document.querySelectorAll(`[data-follows="${dataset.link}"]`).forEach((link) => (link.href = dataset.href));
    }
    Idiomorph.morph(part, fresh);
  }

  // An answer about the earlier state must never land on the page of a later one.
  document.addEventListener("htmx:beforeSend", stop);
  document.addEventListener("htmx:beforeSwap", stop);
  document.getElementById("live")?.addEventListener("live:settled", () => start(PAUSE_AFTER_EDIT_MS));

  document.addEventListener("click", (event) => {
    if (!event.target.closest("a.go-on")) return;
    event.preventDefault();
    start(0);
  });
  addEventListener("online", () => start(0));
  addEventListener("pageshow", () => start(0));
})();
