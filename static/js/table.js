// Sends the table's taps one at a time, in order. Unlike a live form's edits, each must count, and only once.
(() => {
  const TIMEOUT_MS = 15000;
  const RETRY_MS = 4000;
  const byId = (id) => document.getElementById(id);
  const form = byId("table");
  const trouble = document.querySelector("#trouble > div");
  const field = (name) => form.elements[name].value;
  const topOf = (id) => byId(id)?.getBoundingClientRect().top;
  const pageCode = field("tap");
  const queue = []; // each a tap, or a look at `address`; `at` is the control that should stay under the thumb
  let count = 0;
  let isSending = false;
  let isRefused = false; // as when its cookies are gone: asking again cannot help
  let retry;
  let awaitedLink = null;

  const waitingTaps = () => queue.filter(({ tap }) => tap).length;

  function ask(job) {
    queue.push(job);
    document.body.classList.add("pending");
    send();
  }

  function request({ address, tap }) {
    const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(TIMEOUT_MS) };
    if (!tap) return fetch(address ?? form.dataset.address, options);
    tap.step ??= field("step");
    const body = new URLSearchParams({ ...Object.fromEntries(new FormData(form)), ...tap });
    return fetch(form.action, { ...options, method: "POST", body });
  }

  async function send() {
    if (isRefused) return report("refused");
    if (isSending || !queue.length) return;
    clearTimeout(retry);
    isSending = true;
    let page;
    let failure = "offline";
    try {
      const answer = await request(queue[0]);
      if ([404, 410].includes(answer.status)) return reload(); // the warband or its pack is gone, and that page says so
      isRefused = [400, 403].includes(answer.status);
      page = new DOMParser().parseFromString(await answer.text(), "text/html");
      // An error, or a page such as a Wi-Fi network's sign-in.
      failure = answer.ok && page.querySelector("form#table") ? null : answer.status === 429 ? "busy" : "failed";
    } catch {
      // It may have counted all the same. It goes again with the same code.
    }
    isSending = false;
    if (isRefused) return report("refused");
    if (!failure) show(page, queue.shift());
    report(failure);
    if (failure) retry = setTimeout(send, RETRY_MS);
    else if (queue.length) send();
    else settle();
  }

  function reload() {
    queue.length = 0;
    location.reload();
  }

  function show(page, { at, tap }) {
    const [top, opened, step, isConfirming] = [topOf(at), field("model"), field("step"), byId("restart")?.open];
    const wasFlipDue = Boolean(byId("flip"));
    const typed = ["against", "link"].map((id) => [byId(id), byId(id)?.value]); // an opponent being chosen
    Idiomorph.morph(byId("page"), page.getElementById("page"));
    for (const [control, value] of typed) if (control) control.value = value;
    if (isConfirming) byId("restart")?.setAttribute("open", "");
    history.replaceState(null, "", form.dataset.address);
    if (top !== undefined && byId(at)) scrollBy(0, topOf(at) - top);
    if (field("model") !== opened) byId(`model-${field("model")}`)?.scrollIntoView({ block: "nearest" });
    if (!wasFlipDue) byId("flip")?.scrollIntoView({ block: "nearest" });
    if (document.activeElement === document.body && at) {
      (byId(at) ?? byId(`open-${field("model")}`))?.focus({ preventScroll: true });
    }
    // After a refusal or another device's taps, an undo that is waiting would take back what its author never meant.
    if (tap ? "surprise" in form.dataset : field("step") !== step) {
      for (const next of queue) if (next.tap) next.tap.step = "";
    }
  }

  function settle() {
    document.body.classList.remove("pending");
    const link = byId(awaitedLink);
    awaitedLink = null;
    if (link) location.assign(link.href);
  }

  function report(kind) {
    if (kind) awaitedLink = null;
    document.body.classList.toggle("stale", kind !== null);
    trouble.hidden = kind === null;
    if (isRefused) trouble.querySelector("button").textContent = trouble.dataset.reload;
    const waiting = waitingTaps() ? ` ${trouble.dataset[isRefused ? "lost" : "waiting"]} ${waitingTaps()}` : "";
    const [words, text] = [trouble.querySelector("span"), kind ? trouble.dataset[kind] + waiting : ""];
    if (words.textContent !== text) words.textContent = text;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { value, id } = event.submitter;
    ask({ tap: { do: value, tap: `${pageCode}-${++count}`, game: field("game") }, at: id });
  });

  // A link waits for the taps before it, which may change where it leads.
  form.addEventListener("click", (event) => {
    const link = event.target.closest("a[id]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if ("opens" in link.dataset) ask({ address: link.href, at: link.id });
    else if (queue.length && trouble.hidden) awaitedLink = link.id;
    else return;
    event.preventDefault();
  });

  // On the way back, the page catches up with other devices.
  const catchUp = () => (queue.length ? send() : ask({}));
  trouble.querySelector("button").addEventListener("click", () => (isRefused ? reload() : catchUp()));
  addEventListener("online", catchUp);
  addEventListener("offline", catchUp);
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  addEventListener("beforeunload", (event) => waitingTaps() && event.preventDefault());
})();
