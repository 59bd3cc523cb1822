// The tabs of the team editor and of the analysis are radio buttons, which work without JavaScript.
(() => {
  const form = document.getElementById("live");
  const isTab = (node) => node.matches?.(".pane-tabs input");

  // A change of tab saves nothing, so it sends nothing, and an answer on its way must not change the tab back.
  form.addEventListener("input", (event) => isTab(event.target) && event.stopImmediatePropagation(), true);
  const { callbacks } = Idiomorph.defaults;
  const morphsOther = callbacks.beforeNodeMorphed;
  callbacks.beforeNodeMorphed = (node, fresh) => !isTab(node) && morphsOther(node, fresh);

  form.addEventListener("change", ({ target }) => {
    if (!isTab(target)) return;
    const address = new URL(location.href);
    address.searchParams.set(target.name, target.value);
    history.replaceState(null, "", address);
    if (target.name === "pane") scrollToPane();
  });

  // The tabs stay in sight as the page scrolls, so the new pane's start may be above the screen.
  function scrollToPane() {
    const { bottom } = document.getElementById("editor-top").getBoundingClientRect();
    if (bottom < 0 && document.getElementById("panes").offsetHeight) scrollBy(0, bottom);
  }

  function show(pane) {
    if (!pane || form.elements.pane.value === pane) return;
    form.elements.pane.value = pane;
    scrollToPane();
  }

  form.addEventListener("submit", ({ submitter }) => show(new URLSearchParams(submitter?.value).get("pane")), true);
  // Other scripts send this to a field before they give it the focus.
  form.addEventListener("reveal", ({ target }) => show(target.closest("[data-pane]")?.dataset.pane));
})();
