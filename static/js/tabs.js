// Conveniences of tabs, which are radio buttons and work without JavaScript: see `tab` in parts.html.
(() => {
  const form = document.getElementById("live");
  const isTab = (node) => node.matches?.(".tab > input");
  const tabs = () => [...form.querySelectorAll(".tab > input")];

  // A change of tab sends nothing, and an answer on its way must not change the tab back.
  form.addEventListener("input", (event) => isTab(event.target) && event.stopImmediatePropagation(), true);
  const { callbacks } = Idiomorph.defaults;
  const morphsOther = callbacks.beforeNodeMorphed;
  callbacks.beforeNodeMorphed = (node, fresh) => !isTab(node) && morphsOther(node, fresh);

  // A sticky bar of tabs stays in sight as the page scrolls, so the start of what a tab shows may be above the screen.
  function scrollToStart(tab) {
    const bar = tab.closest("[data-sticky-tabs]");
    if (!bar || !tab.offsetHeight) return;
    const scrolled = scrollY;
    scrollTo(0, 0);
    scrollTo(0, Math.min(scrolled, bar.getBoundingClientRect().top));
  }

  function open(tab) {
    if (!tab || tab.checked) return;
    tab.checked = true;
    scrollToStart(tab);
  }

  form.addEventListener("change", ({ target }) => {
    if (!isTab(target)) return;
    scrollToStart(target);
    if (target.closest(".panels")) target.parentElement.nextElementSibling.scrollIntoView({ block: "nearest" });
    if (target.closest("[data-in-address]")) target.dispatchEvent(new Event("address:set", { bubbles: true }));
  });

  // A `set` button may name a tab among its values.
  form.addEventListener(
    "submit",
    ({ submitter }) => {
      const values = new URLSearchParams(submitter?.value);
      open(tabs().find(({ name, value }) => values.get(name) === value));
    },
    { capture: true },
  );

  // Other scripts send this to a field before they give it the focus. `data-tabs` lists the tabs that show a part.
  form.addEventListener("reveal", ({ target }) => {
    const names = target.closest("[data-tabs]")?.dataset.tabs.split(" ") ?? [];
    const showing = tabs().filter(({ value }) => names.includes(value));
    if (!showing.some(({ checked }) => checked)) open(showing[0]);
    open(target.closest(".panels > .panel")?.previousElementSibling.control);
  });
})();
