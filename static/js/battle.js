// The battle's pages: no turn is played by a double click, and a simulation asks for its next slice.
(() => {
  const form = document.getElementById("live");
  const DOUBLE_CLICK_MS = 300;
  let last = { button: null, time: 0 };

  // The answer often comes between the two clicks, and the second would then be a choice for the next turn.
  form.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    const isDouble = event.detail > 1 || (button === last.button && event.timeStamp - last.time < DOUBLE_CLICK_MS);
    if (button.hasAttribute("aria-disabled") || (button.hasAttribute("data-plays") && isDouble)) event.preventDefault();
    last = { button, time: event.timeStamp };
  });

  const goOn = () => form.querySelector("[data-running]") && htmx.trigger(form, "refresh");

  form.addEventListener("htmx:afterRequest", ({ detail: { successful } }) => {
    if (!successful) return;
    document.getElementById("latest")?.scrollTo(0, 0);
    // The pressed button is gone when its hero has come in or gone down.
    if (document.activeElement === document.body) document.getElementById("latest")?.focus({ preventScroll: true });
    setTimeout(goOn);
  });
  addEventListener("load", goOn);
})();
