// Battle pages: keep the choice buttons in view and in focus, and the hint in view.
(() => {
  const form = document.getElementById("live");
  const CHOICE = "[data-plays]";
  let lastPress = { byKey: false, corner: null };

  form.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    if (button.hasAttribute("aria-disabled")) event.preventDefault();
    lastPress = { byKey: event.detail === 0, corner: button.closest(".corner")?.id };
  });

  // An update may change the height above the pressed side's buttons. Scroll by as much, so that they stay put.
  const buttonsTop = () => lastPress.corner && form.querySelector(`#${lastPress.corner} .marks`).getBoundingClientRect().bottom;
  let topBefore;
  document.body.addEventListener("htmx:beforeSwap", () => (topBefore = buttonsTop()));

  // Move the focus if the pressed button has gone (its hero came in or went down) or has no use left.
  function keepFocus(latest) {
    const focused = document.activeElement;
    if (focused !== document.body && !focused.matches(`${CHOICE}[aria-disabled]`)) return;
    const choice = form.querySelector(`[data-must-choose] ${CHOICE}:not([aria-disabled])`);
    (choice ?? latest).focus({ preventScroll: !lastPress.byKey });
  }

  // When both sides are played on a phone, the hint's place is below the first screen.
  const showHint = () => document.getElementById("hint")?.scrollIntoView({ block: "nearest" });

  // On a short screen, start past the site's header, which leaves room for the bench.
  addEventListener("DOMContentLoaded", () => {
    const bench = form.querySelector("#bench-0:has(button)");
    if (bench && !scrollY && bench.getBoundingClientRect().bottom > innerHeight) scrollBy(0, form.getBoundingClientRect().top - 4);
    showHint();
  });

  form.addEventListener("htmx:afterRequest", ({ detail: { successful } }) => {
    if (!successful) return;
    const latest = document.getElementById("latest");
    if (latest) {
      latest.scrollTo(0, latest.scrollHeight);
      if (lastPress.corner) scrollBy({ top: buttonsTop() - topBefore, behavior: "instant" });
      keepFocus(latest);
      if (!lastPress.corner) showHint();
    }
  });
})();
