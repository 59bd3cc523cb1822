// Conveniences of both calculators: see calculator-frame.css.
(() => {
  const form = document.getElementById("live");

  // Results change height as they update; what is being edited below them stays where it is on the screen.
  let anchor;
  document.body.addEventListener("htmx:beforeSwap", () => {
    const element = document.activeElement.closest(".panels *");
    anchor = element && { element, top: element.getBoundingClientRect().top };
  });
  form.addEventListener("htmx:afterRequest", () => {
    if (anchor?.element.isConnected) scrollBy(0, anchor.element.getBoundingClientRect().top - anchor.top);
    anchor = null;
  });

  const isPhone = document.getElementById("dock").offsetHeight > 0;
  if (isPhone) form.querySelectorAll("[data-phone-open]").forEach((details) => (details.open = true));
})();
