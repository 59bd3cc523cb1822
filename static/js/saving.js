// For a live form that saves as it goes: nobody leaves with an edit unsaved and unwarned.
(() => {
  const LONGEST_WAIT_MS = 2000;
  const form = document.getElementById("live");
  const isPending = () => document.body.classList.contains("pending");
  const isRefused = () => form.querySelector("[data-unsaved]") !== null;
  let sent = 0;
  let isLeaving = false;

  // The server drops an edit that reaches it after a later one.
  form.addEventListener("htmx:configRequest", ({ detail: { headers } }) => (headers["Edit-Number"] = ++sent));

  form.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    isLeaving ||= /^HX-Redirect:/im.test(xhr.getAllResponseHeaders());
  });

  // Until another member's sheet arrives, an edit would land on the one that is being left.
  const sheet = () => document.getElementById("sheet");
  form.addEventListener("submit", ({ submitter }) => submitter?.value.startsWith("open=") && (sheet().inert = true));
  form.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => xhr.status && (sheet().inert = false));
  form.addEventListener("htmx:sendError", () => (sheet().inert = false));

  // Steady typing leaves no pause to save in.
  let lastSent = Date.now();
  form.addEventListener("htmx:beforeSend", () => (lastSent = Date.now()));
  setInterval(() => {
    if (!isPending() || document.body.classList.contains("stale")) lastSent = Date.now();
    else if (Date.now() - lastSent > LONGEST_WAIT_MS && !form.matches(".htmx-request")) htmx.trigger(form, "refresh");
  }, LONGEST_WAIT_MS / 4);

  // The draft comes back in the other language, so that link needs no warning.
  document.addEventListener("click", ({ target }) => (isLeaving = target.closest("[data-discards], #language") !== null));

  form.addEventListener("input", () => (isLeaving = false));
  addEventListener("beforeunload", (event) => !isLeaving && (isPending() || isRefused()) && event.preventDefault());

  // On the way out, a last edit is sent at once. On the way back, the page catches up with other tabs.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden ? isPending() : !isRefused()) htmx.trigger(form, "refresh");
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
})();
