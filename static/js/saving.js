// For a live form that saves as it goes: nobody leaves with an edit unsaved and unwarned.
(() => {
  const form = document.getElementById("live");
  const isPending = () => document.body.classList.contains("pending");
  const isRefused = () => form.querySelector("[data-unsaved]") !== null;
  let sent = 0;
  let isLeaving = false;

  // The server drops an edit that reaches it after a later one.
  form.addEventListener("htmx:configRequest", ({ detail: { headers } }) => (headers["Edit-Number"] = ++sent));

  form.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    isLeaving = /^HX-Redirect:/im.test(xhr.getAllResponseHeaders());
  });

  document.addEventListener("click", ({ target }) => (isLeaving = target.closest("[data-discards]") !== null));

  addEventListener("beforeunload", (event) => !isLeaving && (isPending() || isRefused()) && event.preventDefault());

  // On the way out, a last edit is sent at once. On the way back, the page catches up with other tabs.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden ? isPending() : !isRefused()) htmx.trigger(form, "refresh");
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
})();
