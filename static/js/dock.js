// Keeps a calculator's result in sight, and the edited field in its place. The page works without it.
(() => {
  const form = document.getElementById("live");
  const byId = (id) => document.getElementById(id);

  // The results above change height as they update; the field being edited stays where it is on the screen.
  let anchor;
  document.body.addEventListener("htmx:beforeSwap", () => {
    const element = document.activeElement.closest("#editors *, #sequence *");
    anchor = element && { element, top: element.getBoundingClientRect().top };
    document.body.style.setProperty("--verdict-height", anchor ? `${byId("verdict").offsetHeight}px` : "0");
  });
  form.addEventListener("htmx:afterRequest", () => {
    if (anchor?.element.isConnected) scrollBy(0, anchor.element.getBoundingClientRect().top - anchor.top);
    anchor = null;
  });

  // The dock repeats the result, so it shows only once the result itself has scrolled off the top.
  const watcher = new IntersectionObserver(
    (entries) => document.body.classList.toggle("result-out-of-sight", entries.at(-1).intersectionRatio < 0.7),
    { threshold: 0.7, rootMargin: "0px 0px 100000px" },
  );
  watcher.observe(byId("headline"));

  if (matchMedia("(min-width: 760px)").matches) {
    document.querySelectorAll("[data-wide-open]").forEach((details) => (details.open = true));
  }
})();
