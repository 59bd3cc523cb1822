// Keeps a live form's page up to date. Each answer is morphed into the page, so focus and the caret stay put.
// A form's `data-pause` sets the milliseconds to wait after a key.
(() => {
  const form = document.getElementById("live");
  if (!form) return;
  const TYPING_PAUSE_MS = Number(form.dataset.pause ?? 90);
  const trouble = document.querySelector("#trouble > div");
  let pause;
  let retry;
  let awaited = null; // the request on its way
  let editedField = null; // whose change the next request carries
  let lastStep = null; // whose change made the present step of the history

  // What buttons have asked for since the last answer. Every request carries it, so that a later one loses nothing.
  const nothingPressed = () => ({ set: new URLSearchParams(), do: null, thenFocus: null });
  let pressed = nothingPressed();

  const refresh = () => htmx.trigger(form, "refresh");

  // Tells the other scripts that the page is up to date, or that it could not be brought up to date.
  const settle = (successful) => form.dispatchEvent(new CustomEvent("live:settled", { detail: { successful } }));

  function noteChange(field) {
    awaited?.abort(); // an answer to an older state would overwrite what was just entered
    clearTimeout(pause);
    document.body.classList.add("pending");
    editedField = field;
    if (field !== lastStep) lastStep = null;
  }

  function noteInput({ target }) {
    if (target.form !== form) return;
    const { name } = document.getElementById(target.dataset.mirror) ?? target;
    if (!name) return; // a picker's search box
    noteChange(target.matches("[type=text], [type=range], textarea") ? target.id : null);
    pressed.set.delete(name);
    pause = setTimeout(refresh, editedField ? TYPING_PAUSE_MS : 0);
  }

  // The header's pack menu may belong to the form, though it is outside it.
  for (const area of [form, document.getElementById("pack-in-use")]) area.addEventListener("input", noteInput);

  function press({ name, value, dataset }) {
    if (name === "set") new URLSearchParams(value).forEach((text, field) => pressed.set.set(field, text));
    else pressed.do = value === "swap" && pressed.do === "swap" ? null : value;
    pressed.thenFocus = dataset.thenFocus;
  }

  form.addEventListener(
    "submit",
    ({ submitter }) => {
      noteChange(submitter?.name ? null : editedField);
      if (submitter?.name) press(submitter);
    },
    { capture: true },
  );

  form.addEventListener("htmx:configRequest", ({ detail: { formData, headers } }) => {
    // Left to itself, htmx sends the button that has the focus, pressed or not.
    for (const name of ["set", "do"]) {
      const value = String(pressed[name] ?? "");
      if (value) formData.set(name, value);
      else formData.delete(name);
    }
    if (lastStep) headers["Same-Field"] = "1";
  });

  form.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
    clearTimeout(retry);
    awaited?.abort();
    awaited = xhr;
    xhr.onabort = xhr.onload; // htmx would log an error; this way it ends as an answer that is ignored
  });

  form.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr } = event.detail;
    const isOurs = /^HX-(Push-Url|Replace-Url|Redirect):/im.test(xhr.getAllResponseHeaders());
    awaited = null;
    if (isOurs) return;
    // An error, or a page such as a Wi-Fi network's sign-in. An aborted request has no status.
    event.preventDefault();
    const noRoom = decodeURIComponent(xhr.getResponseHeader("No-Room") ?? ""); // why the site can store no more
    if (xhr.status) report(xhr.status === 429 ? "busy" : "failed", noRoom);
    const seconds = Number(xhr.getResponseHeader("Retry-After"));
    if (seconds > 0) retry = setTimeout(refresh, seconds * 1000);
  });

  document.body.addEventListener("htmx:beforeHistoryUpdate", ({ detail: { history: step } }) => {
    if (step.path !== location.pathname + location.search) lastStep = editedField;
  });

  // A page that was left in mid-update, as on a change of pack, would come back with its inputs ahead of its figures.
  addEventListener("pageshow", ({ persisted }) => persisted && form.matches(".htmx-request") && location.reload());

  // A section stays as the visitor left it, even if it is gone for a while, unless the server newly asks to open it.
  const sections = () => [...form.querySelectorAll("details[id]")];
  const openIds = () => new Set(sections().flatMap(({ id, open }) => (open ? [id] : [])));
  const wasOpen = new Map();
  let servedOpen = openIds();

  document.body.addEventListener("htmx:beforeSwap", () => sections().forEach(({ id, open }) => wasOpen.set(id, open)));

  function restoreSections() {
    const before = servedOpen;
    servedOpen = new Set([...openIds(), ...[...before].filter((id) => !document.getElementById(id))]);
    for (const section of sections()) {
      const mustShow = section.open && (!before.has(section.id) || section.querySelector("[aria-invalid]"));
      section.open = Boolean(mustShow || wasOpen.get(section.id));
    }
  }

  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) return;
    restoreSections();
    report(null);
    document.body.classList.remove("pending");
    const next = document.getElementById(pressed.thenFocus);
    next?.dispatchEvent(new Event("reveal", { bubbles: true })); // opens the tab that it is in
    (next?.tomselect ?? next)?.focus();
    pressed = nothingPressed();
    settle(true);
  });

  function report(kind, reason = "") {
    document.body.classList.toggle("stale", kind !== null);
    trouble.hidden = kind === null;
    trouble.querySelector("span").textContent = kind ? reason || trouble.dataset[kind] : "";
    if (kind) settle(false);
  }

  form.addEventListener("htmx:sendError", () => report("offline"));
  form.addEventListener("htmx:timeout", () => report("offline"));
  form.addEventListener("htmx:onLoadError", () => report("failed"));
  trouble.querySelector("button").addEventListener("click", refresh);
  addEventListener("online", () => trouble.hidden || refresh());
})();
