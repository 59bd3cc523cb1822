// For a form that saves only when told to: the browser asks before an edit is left behind.
(() => {
  // Back must open the form again, and not ask the browser to send it a second time.
  if ("answersPost" in document.getElementById("draft-notice").dataset) history.replaceState(null, "", location.href);
  const form = document.querySelector("form[data-guarded]");
  if (!form) return;
  let isEdited = form.dataset.guarded === "unsaved";
  let isLeaving = false;

  form.addEventListener("input", () => ([isEdited, isLeaving] = [true, false]));
  form.addEventListener("draft:restored", () => (isEdited = true));
  document.addEventListener("submit", ({ target }) => {
    if (target.id === "live") isEdited = true;
    else isLeaving = true;
  });
  // The language link needs no warning: drafts.js restores what was typed on the translated page.
  document.addEventListener("click", ({ target }) => (isLeaving = target.closest("[data-discards], #language") !== null));
  form.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    isLeaving ||= /^HX-Redirect:/im.test(xhr.getAllResponseHeaders());
  });
  addEventListener("beforeunload", (event) => isEdited && !isLeaving && event.preventDefault());
})();
