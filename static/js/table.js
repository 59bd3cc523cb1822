// Keeps the table's taps on the device until the server has answered them, and sends them in order. Each has an id, so
// one that is sent twice counts once. static/js/table-view.js draws the page.
(() => {
  const MAX_TAPS = 50; // in one request
  const SLOW_MS = 2500;
  const TIMEOUT_MS = 15000;
  const [FIRST_RETRY_MS, LAST_RETRY_MS] = [2000, 20000];
  const SHORTEST_ROUND_MS = 1500; // a second Next round sooner than this is a slip of the thumb
  const view = window.tableView;
  const form = document.getElementById("table");
  const path = location.pathname;
  const STORAGE_KEY = `table:${path}`;
  const field = (name) => form.elements[name].value;

  let taps = { waiting: [], refused: [] };
  let isStored = true; // false if the browser has no room for the taps
  let failure = null; // why the server's answer is missing
  let isSending = false;
  let isAskedAgain = false;
  let retry;
  let retryDelay = FIRST_RETRY_MS;
  let anchorId = null;
  let roundTappedAt = -Infinity;
  let awaitedLink = null;
  const pageQuery = new URLSearchParams(new URL(form.dataset.address, location).search);
  const badLink = document.querySelector("#link[aria-invalid]"); // asked for again, so that its error stays
  if (badLink) pageQuery.set("link", badLink.value);

  const draw = () => view.draw(taps, failure, anchorId);

  // Another tab may have the same game open, so the storage is read before each change.
  function updateTaps(edit = () => {}) {
    if (isStored) taps = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? { waiting: [], refused: [] };
    edit();
    try {
      if (taps.waiting.length || taps.refused.length) localStorage.setItem(STORAGE_KEY, JSON.stringify(taps));
      else localStorage.removeItem(STORAGE_KEY);
      isStored = true;
    } catch {
      isStored = false;
    }
  }

  const iconsOf = (page) => [page, page.getElementById("closed-panels").content].flatMap((part) => [...part.querySelectorAll("use")]);

  // A browser fetches an icon when it is first drawn, and a panel may first be opened offline. So all are drawn, unseen.
  const iconShelf = document.body.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
  iconShelf.classList.add("visually-hidden");
  iconShelf.ariaHidden = "true";
  function loadIcons(page) {
    const loaded = new Set([...iconShelf.children].map((icon) => icon.href.baseVal));
    const fresh = new Map(iconsOf(page).map((icon) => [icon.getAttribute("href"), icon]));
    for (const [address, icon] of fresh) if (!loaded.has(address)) iconShelf.append(icon.cloneNode());
  }

  // Stores the page and its files for the service worker to serve offline. It fails without HTTPS, except on localhost.
  async function cachePage(answer, page) {
    const cache = await caches.open(path);
    const links = [...page.head.querySelectorAll("script[src], link[href]"), ...iconsOf(page)];
    const addressOf = (link) => new URL(link.getAttribute("src") ?? link.getAttribute("href"), location).href.split("#")[0];
    const files = [...new Set(links.map(addressOf))];
    const cached = (await cache.keys()).map(({ url }) => url);
    await cache.addAll(files.filter((file) => !cached.includes(file)));
    await cache.put(path, answer);
    for (const old of cached) if (!files.includes(old) && new URL(old).pathname !== path) await cache.delete(old);
  }

  function request(batch) {
    const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(TIMEOUT_MS) };
    if (!batch.length) return fetch(`${path}?${pageQuery}`, options);
    const body = new URLSearchParams([["csrfmiddlewaretoken", field("csrfmiddlewaretoken")], ...pageQuery]);
    for (const tap of batch) for (const name of ["id", "do", "game"]) body.append(name, tap[name]);
    return fetch(path, { ...options, method: "POST", body });
  }

  // Sends a batch of taps, and loads the page that comes back. Returns the failure, or null.
  async function send(batch) {
    const answer = await request(batch);
    if ([400, 403, 404, 410].includes(answer.status)) return { kind: "refused" };
    const copy = answer.clone();
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    // An error, or a page such as a Wi-Fi network's sign-in.
    if (!answer.ok || !page.querySelector("form#table")) {
      const reason = decodeURIComponent(answer.headers.get("No-Room") ?? ""); // why the site can store no more
      return { kind: answer.status === 429 ? "busy" : "failed", reason };
    }
    loadIcons(page);
    await cachePage(copy, page).catch(() => {});
    const { refusals } = view.loadPage(page);
    updateTaps(() => {
      const isUndone = ({ id }) => taps.waiting.some((tap) => tap.do === `undo:${id}`);
      const isSent = ({ id }) => batch.some((tap) => tap.id === id);
      const refused = taps.waiting.filter((tap) => isSent(tap) && refusals[tap.id] && !isUndone(tap));
      taps.refused.push(...refused.map(({ id, says }) => ({ id, says, reason: refusals[id] })));
      taps.waiting = taps.waiting.filter((tap) => !isSent(tap));
    });
    return null;
  }

  async function sync() {
    if (isSending) return void (isAskedAgain = true);
    [isSending, isAskedAgain] = [true, false];
    clearTimeout(retry);
    const slow = setTimeout(() => report(failure ?? { kind: "slow" }), SLOW_MS);
    // After an error the taps may have counted all the same. They go again with the same ids.
    const found = await send(taps.waiting.slice(0, MAX_TAPS)).catch(() => ({ kind: "offline" }));
    clearTimeout(slow);
    isSending = false;
    report(found);
    retryDelay = found ? Math.min(retryDelay * 1.5, LAST_RETRY_MS) : FIRST_RETRY_MS;
    if (found?.kind === "refused") return; // as when its cookies are gone: asking again cannot help
    if (isAskedAgain || (!found && taps.waiting.length)) sync();
    else if (found) retry = setTimeout(sync, retryDelay);
    else if (awaitedLink) followLink();
  }

  function report(found) {
    failure = found;
    if (failure) awaitedLink = null;
    draw();
  }

  function followLink() {
    const link = document.getElementById(awaitedLink);
    awaitedLink = null;
    if (link) location.assign(link.href);
  }

  function updateAddress() {
    pageQuery.set("model", view.lastOpened());
    if (location.search !== `?${pageQuery}`) history.replaceState(null, "", `${path}?${pageQuery}`);
  }

  // Returns the tap that a button makes, after the taps that are waiting, or null. A tap's `key` is its button's id.
  function tapOf({ id: key, value, dataset, firstElementChild }) {
    const { last, restarts } = view.netTaps(taps.waiting);
    const id = [...crypto.getRandomValues(new Uint32Array(2))].map((number) => number.toString(36)).join("");
    const game = field("game").replace(/^\d+/, (count) => Number(count) + restarts);
    const tap = { id, game, key, do: value, says: dataset.says };
    if (key === "undo") return last && { ...tap, do: `undo:${last.id}`, says: `${firstElementChild.textContent} (${last.says})` };
    if (key === "confirm-afresh") return { ...tap, do: `afresh:${taps.waiting.at(-1)?.id ?? form.dataset.lastTap}` };
    const isSlip = key === "next-round" && anchorId === key && performance.now() - roundTappedAt < SHORTEST_ROUND_MS;
    if (key === "next-round" && !isSlip) roundTappedAt = performance.now();
    return isSlip ? null : tap;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const button = event.submitter;
    updateTaps(() => taps.waiting.push(...[tapOf(button)].filter(Boolean)));
    anchorId = button.id;
    if (button.value.startsWith("activate:")) view.open(Number(button.value.split(":")[1]) + 1);
    if (button.id === "confirm-afresh") {
      button.closest("details").open = false;
      view.closeAll();
    }
    updateAddress();
    draw();
    if (taps.waiting.length) sync();
  });

  form.addEventListener("click", (event) => {
    const control = event.target.closest("a[id], [type=button]");
    if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const { opens, faces, dismisses } = control.dataset;
    if (control.id === "try-again") return failure?.kind === "refused" ? location.reload() : sync();
    if (dismisses) updateTaps(() => (taps.refused = taps.refused.filter(({ id }) => id !== dismisses)));
    else if (opens) view.toggle(Number(opens));
    else if (faces) pageQuery.set("foe", faces);
    else if (taps.waiting.length && !failure) awaitedLink = control.id; // the taps may change where it leads
    else return;
    event.preventDefault();
    anchorId = control.id;
    updateAddress();
    draw();
    if (faces) sync();
  });

  // When the network or the player comes back, the page sends what is waiting and catches up with other devices.
  addEventListener("online", sync);
  addEventListener("offline", sync);
  addEventListener("pageshow", ({ persisted }) => persisted && sync());
  document.addEventListener("visibilitychange", () => document.hidden || sync());
  addEventListener("storage", ({ key }) => {
    if (key !== STORAGE_KEY) return;
    updateTaps();
    if (taps.waiting.length) draw();
    else sync();
  });
  addEventListener("beforeunload", (event) => !isStored && taps.waiting.length && event.preventDefault());

  view.loadPage(document);
  // This page may be the cached copy, which was drawn for another address.
  const model = Number(new URLSearchParams(location.search).get("model") ?? field("model"));
  if (document.getElementById(`model-${model}`)) view.open(model);
  updateTaps();
  draw();
  navigator.serviceWorker?.register(form.dataset.worker, { scope: path }).catch(() => {});
  sync();
})();
