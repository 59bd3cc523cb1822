// Fills in the calculator's duel. A search is slow, so it has its own request, made once the page is up to date.
(() => {
  const PAUSE_MS = 250; // so that a run of edits starts one search
  const TIMEOUT_MS = 15000;
  const form = document.getElementById("live");
  const byId = (id) => document.getElementById(id);
  let wanted = null; // the address of the duel that is shown, or on its way
  let timer;
  let request;

  // An update leaves the panel alone, and only says which duel it should hold.
  const { callbacks } = Idiomorph.defaults;
  const morphsOther = callbacks.beforeNodeMorphed;
  callbacks.beforeNodeMorphed = (node, fresh) => {
    if (node.id === "duel-body") return false;
    if (node.id !== "duel") return morphsOther(node, fresh);
    node.dataset.source = fresh.dataset.source;
    return false;
  };

  function mark(panel, state) {
    for (const part of [panel, byId("duel-body")]) {
      for (const name of ["awaited", "failed"]) part.classList.toggle(name, name === state);
    }
    byId("duel-body").inert = state !== "ready" || document.body.matches(".pending");
  }

  // From the moment of an edit, the panel's links may be for another duel.
  function lockWhilePending() {
    if (byId("duel-body") && document.body.matches(".pending")) byId("duel-body").inert = true;
  }

  function show(panel, answer) {
    for (const id of ["duel-line", "duel-body"]) byId(id).replaceChildren(...answer.getElementById(id).childNodes);
    mark(panel, "ready");
    byId("duel-status").textContent = byId("duel-line").innerText;
  }

  async function load(panel) {
    const own = (request = new AbortController());
    timer = setTimeout(() => own.abort(), TIMEOUT_MS);
    try {
      const response = await fetch(wanted, { headers: { "Panel-Only": "1" }, signal: own.signal });
      const answer = new DOMParser().parseFromString(await response.text(), "text/html");
      if (own !== request) return;
      clearTimeout(timer);
      if (response.ok && answer.getElementById("duel-body")) return show(panel, answer);
      mark(panel, "failed");
      const seconds = Number(response.headers.get("Retry-After"));
      if (seconds > 0) timer = setTimeout(() => update(0), seconds * 1000);
    } catch {
      if (own === request) mark(panel, "failed");
    }
  }

  function update(pause) {
    const panel = byId("duel");
    if (panel?.dataset.source === wanted && !panel.matches(".failed")) {
      return mark(panel, panel.matches(".awaited") ? "awaited" : "ready");
    }
    clearTimeout(timer);
    request?.abort();
    request = null;
    wanted = panel?.dataset.source ?? null;
    if (!panel) return;
    mark(panel, "awaited");
    timer = setTimeout(() => load(panel), pause);
  }

  for (const type of ["input", "submit"]) form.addEventListener(type, lockWhilePending);
  form.addEventListener("live:settled", ({ detail }) => detail.successful && update(PAUSE_MS));
  form.addEventListener("click", ({ target }) => target.id === "duel-retry" && update(0));
  addEventListener("online", () => update(0));
  update(0);
})();
