// Conveniences of a calculator's tabs, which are radio buttons and work without JavaScript.
(() => {
  const form = document.getElementById("live");
  const bench = document.getElementById("workbench");
  const byId = (id) => document.getElementById(id);

  // Changing tabs changes no figure, so it sends nothing, and an answer on its way must not change them back.
  form.addEventListener("input", (event) => event.target.matches(".tab") && event.stopImmediatePropagation(), true);
  const { callbacks } = Idiomorph.defaults;
  const morphsOther = callbacks.beforeNodeMorphed;
  callbacks.beforeNodeMorphed = (node, fresh) => !node.matches?.("input.tab") && morphsOther(node, fresh);

  form.addEventListener("change", ({ target }) => {
    if (target.name === "tab" && bench.getBoundingClientRect().top < 0) scrollBy(0, bench.getBoundingClientRect().top);
    if (target.name === "panel") target.nextElementSibling.nextElementSibling.scrollIntoView({ block: "nearest" });
  });

  // Other scripts send this to a field before they give it the focus.
  form.addEventListener("reveal", ({ target }) => {
    const tabs = target.closest("[data-tabs]")?.dataset.tabs.split(" ") ?? [];
    if (tabs.length && !tabs.includes(form.elements.tab.value)) byId(`tab-${tabs[0]}`).checked = true;
    const panel = target.closest(".panel");
    if (panel) panel.previousElementSibling.control.checked = true;
  });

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

  if (byId("dock").offsetHeight) form.querySelectorAll("[data-phone-open]").forEach((details) => (details.open = true));
})();
