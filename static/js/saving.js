// For a live form that saves as it goes: nobody leaves with an edit unsaved and unwarned.
(() => {
  const form = document.getElementById("live");
  const isPending = () => document.body.classList.contains("pending");
  const hasFailed = () => document.body.classList.contains("stale");
  const isRefused = () => form.querySelector("[data-unsaved]") !== null;
  let sent = 0;
  let awaitedLink = null;
  let isLeaving = false;

  // The server drops an edit that reaches it after a later one.
  form.addEventListener("htmx:configRequest", ({ detail: { headers } }) => (headers["Edit-Number"] = ++sent));

  form.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    isLeaving = /^HX-Redirect:/im.test(xhr.getAllResponseHeaders());
  });

  // A link waits for the save, which may also change where it leads.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([href^='#'], [data-copy])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    isLeaving = "discards" in link.dataset;
    if (!isPending() || hasFailed() || isLeaving) return;
    event.preventDefault();
    awaitedLink = link;
  });

  form.addEventListener("htmx:afterRequest", ({ detail: { successful, xhr } }) => {
    if (successful && awaitedLink && !isRefused()) location.assign(awaitedLink.href);
    if (xhr.status || hasFailed()) awaitedLink = null;
  });

  addEventListener("beforeunload", (event) => !isLeaving && (isPending() || isRefused()) && event.preventDefault());

  // On the way out, a last edit is sent at once. On the way back, the page catches up with other tabs.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden ? isPending() : !isRefused()) htmx.trigger(form, "refresh");
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
})();
