// The battle's pages: the buttons stay at hand, and a simulation asks for its next slice.
(() => {
  const form = document.getElementById("live");
  const CHOICE = "[data-plays]";
  let last = { byKey: false, corner: null };

  form.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    if (button.hasAttribute("aria-disabled")) event.preventDefault();
    last = { byKey: event.detail === 0, corner: button.closest(".corner")?.id };
  });

  // What lies above the pressed side's buttons may grow or shrink, so the page scrolls by as much.
  const buttonsTop = () => last.corner && form.querySelector(`#${last.corner} .marks`).getBoundingClientRect().bottom;
  let topBefore;
  document.body.addEventListener("htmx:beforeSwap", () => (topBefore = buttonsTop()));

  // The pressed button is gone when its hero has come in or gone down, and barred after its last use.
  function keepFocus(latest) {
    const focused = document.activeElement;
    if (focused !== document.body && !focused.matches(`${CHOICE}[aria-disabled]`)) return;
    const choice = form.querySelector(`[data-must-choose] ${CHOICE}:not([aria-disabled])`);
    (choice ?? latest).focus({ preventScroll: !last.byKey });
  }

  const goOn = () => form.querySelector("[data-running]") && htmx.trigger(form, "refresh");

  form.addEventListener("htmx:afterRequest", ({ detail: { successful } }) => {
    if (!successful) return;
    const latest = document.getElementById("latest");
    if (latest) {
      latest.scrollTo(0, latest.scrollHeight);
      if (last.corner) scrollBy({ top: buttonsTop() - topBefore, behavior: "instant" });
      keepFocus(latest);
    }
    setTimeout(goOn);
  });
  addEventListener("load", goOn);
})();
