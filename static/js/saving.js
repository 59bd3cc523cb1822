// For the team and warband editors, which save as one types: warns before a page with an unsaved edit is left.
(() => {
  const LONGEST_WAIT_MS = 2000;
  const form = document.getElementById("live");
  const isPending = () => document.body.classList.contains("pending");
  const hasUnsavedError = () => form.querySelector("[data-unsaved]") !== null;
  let sent = 0;
  let isLeaving = false;

  // Number the requests, so that the server can drop an edit that arrives after a later one.
  form.addEventListener("htmx:configRequest", ({ detail: { headers } }) => (headers["Edit-Number"] = ++sent));

  form.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    isLeaving ||= /^HX-Redirect:/im.test(xhr.getAllResponseHeaders());
  });

  // Freeze the member's fields while another member is being opened, or an edit would go to the wrong one.
  const sheet = () => document.getElementById("sheet");
  form.addEventListener("submit", ({ submitter }) => submitter?.value.startsWith("open=") && (sheet().inert = true));
  form.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => xhr.status && (sheet().inert = false));
  form.addEventListener("htmx:sendError", () => (sheet().inert = false));

  // Saving waits for a pause in the typing, so also save every few seconds when there is none.
  let lastSent = Date.now();
  form.addEventListener("htmx:beforeSend", () => (lastSent = Date.now()));
  setInterval(() => {
    if (!isPending() || document.body.classList.contains("stale")) lastSent = Date.now();
    else if (Date.now() - lastSent > LONGEST_WAIT_MS && !form.matches(".htmx-request")) htmx.trigger(form, "refresh");
  }, LONGEST_WAIT_MS / 4);

  // The language link needs no warning: drafts.js restores what was typed on the translated page.
  document.addEventListener("click", ({ target }) => (isLeaving = target.closest("[data-discards], #language") !== null));

  form.addEventListener("input", () => (isLeaving = false));
  addEventListener("beforeunload", (event) => !isLeaving && (isPending() || hasUnsavedError()) && event.preventDefault());

  // When the tab is hidden, send a pending edit at once. When it is shown again, fetch changes from other tabs.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden ? isPending() : !hasUnsavedError()) htmx.trigger(form, "refresh");
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
})();
