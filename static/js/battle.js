// A battle or a replay: keeps the buttons under the thumb and in focus, however long the last turn is to tell.
(() => {
  const form = document.getElementById("live");
  const CHOICE = "[data-plays]";
  let lastPress = { byKey: false, panel: null };

  form.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    if (button.hasAttribute("aria-disabled")) event.preventDefault();
    lastPress = { byKey: event.detail === 0, panel: button.closest(".command, #stepper")?.id };
  });

  // A long turn makes the page grow above the pressed buttons. Scroll by as much, so that they stay put.
  const panelBottom = () => document.getElementById(lastPress.panel)?.getBoundingClientRect().bottom;
  let bottomBefore;
  document.body.addEventListener("htmx:beforeSwap", () => (bottomBefore = panelBottom()));

  // Move the focus if the pressed button has gone (its hero came in or went down) or has no use left.
  function keepFocus() {
    const focused = document.activeElement;
    if (focused !== document.body && !focused.matches(`${CHOICE}[aria-disabled]`)) return;
    const choice = form.querySelector(`[data-must-choose] ${CHOICE}:not([aria-disabled])`);
    (choice ?? document.getElementById("latest")).focus({ preventScroll: !lastPress.byKey });
  }

  // On a short screen, start past the site's header, which leaves room for the bench.
  addEventListener("DOMContentLoaded", () => {
    const hidden = document.getElementById("command-0")?.getBoundingClientRect().bottom - innerHeight;
    if (hidden > 0 && !scrollY) scrollBy(0, Math.min(hidden + 4, form.getBoundingClientRect().top - 4));
  });

  form.addEventListener("htmx:afterRequest", ({ detail: { successful } }) => {
    if (!successful) return;
    const latest = document.getElementById("latest");
    latest.scrollTo(0, latest.scrollHeight);
    scrollBy({ top: panelBottom() - bottomBefore || 0, behavior: "instant" });
    keepFocus();
  });
})();
