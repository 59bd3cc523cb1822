// Keeps a live form's page up to date. Each answer is morphed into the page, so focus and the caret stay put.
(() => {
  const TYPING_PAUSE_MS = 90;
  const form = document.getElementById("live");
  const trouble = document.querySelector("#trouble > div");
  let pause;
  let editedField = null; // whose change the next request carries
  let lastStep = null; // whose change made the present step of the history
  let pressed = null; // the button of a request that has not been answered yet

  function refresh() {
    clearTimeout(pause);
    if (pressed?.isConnected) form.requestSubmit(pressed);
    else htmx.trigger(form, "refresh");
  }

  form.addEventListener("input", ({ target }) => {
    if (!target.name && !target.dataset.mirror) return; // a picker's search box
    // An answer to an older state would overwrite what was just entered.
    htmx.trigger(form, "htmx:abort");
    clearTimeout(pause);
    pressed = null;
    editedField = target.matches("[type=text], [type=range]") ? target.id : null;
    pause = setTimeout(refresh, editedField ? TYPING_PAUSE_MS : 0);
  });

  form.addEventListener(
    "submit",
    ({ submitter }) => {
      clearTimeout(pause);
      pressed = submitter?.name ? submitter : null;
      if (pressed) editedField = null;
    },
    { capture: true },
  );

  form.addEventListener("htmx:configRequest", ({ detail }) => {
    if (editedField && editedField === lastStep) detail.headers["Same-Field"] = "1";
  });

  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) return;
    const next = pressed?.dataset.thenFocus;
    lastStep = editedField;
    pressed = null;
    report(null);
    if (next) document.getElementById(next)?.focus();
  });

  function report(kind) {
    document.body.classList.toggle("stale", kind !== null);
    trouble.hidden = kind === null;
    trouble.querySelector("span").textContent = kind ? trouble.dataset[kind] : "";
  }

  form.addEventListener("htmx:sendError", () => report("offline"));
  form.addEventListener("htmx:timeout", () => report("offline"));
  form.addEventListener("htmx:responseError", ({ detail }) => report(detail.xhr.status === 429 ? "busy" : "failed"));
  trouble.querySelector("button").addEventListener("click", refresh);
  addEventListener("online", () => trouble.hidden || refresh());

  // What the visitor has opened stays open; the server may still open a section that needs to be seen.
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element, change) =>
    !(name === "open" && change === "remove");
})();
