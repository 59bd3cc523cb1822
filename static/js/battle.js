// The battle's pages: one press plays one turn, the buttons stay at hand, and a simulation asks for its next slice.
(() => {
  const form = document.getElementById("live");
  const DOUBLE_CLICK_MS = 300;
  const CHOICE = "[data-plays]";
  let last = { button: null, time: 0, byKey: false };

  // The answer often comes between the two clicks, and the second would then be a choice for the next turn.
  form.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    const byKey = event.detail === 0; // the focus may have moved on to another choice since the first press
    const isAgain = button === last.button || (byKey && last.button?.matches(CHOICE));
    const isDouble = event.detail > 1 || (isAgain && event.timeStamp - last.time < DOUBLE_CLICK_MS);
    if (button.hasAttribute("aria-disabled") || (button.matches(CHOICE) && isDouble)) event.preventDefault();
    last = { button, time: event.timeStamp, byKey, corner: button.closest(".corner")?.id };
  });

  form.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.matches(CHOICE)) event.preventDefault();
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
