// On a live page, a link that depends on the state waits for the update that may change it.
(() => {
  const form = document.getElementById("live");
  if (!form) return;
  const savesEdits = form.hasAttribute("hx-post");
  const isPending = () => document.body.matches(".pending");
  const hasFailed = () => document.body.matches(".stale");

  // Resolves to whether the page is up to date. An update that has failed is tried once more.
  function nextUpdate() {
    const outcome = new Promise((resolve) => {
      form.addEventListener("live:settled", ({ detail }) => resolve(detail.successful), { once: true });
    });
    if (hasFailed()) htmx.trigger(form, "refresh");
    return outcome;
  }

  // An update may replace an element that has no id, or reuse it for another row. So it is found again by its words,
  // or failing that (a cell whose figure has changed) by its place.
  function finderOf(element) {
    const { id, localName, pathname, textContent } = element;
    if (id) return () => document.getElementById(id);
    const areaId = element.closest("[id]").id;
    const alike = () =>
      [...(document.getElementById(areaId)?.querySelectorAll(localName) ?? [])].filter((it) => it.pathname === pathname);
    const [place, count] = [alike().indexOf(element), alike().length];
    return () => {
      const namesakes = alike().filter((other) => other.textContent === textContent);
      if (namesakes.length === 1) return namesakes[0];
      return alike().length === count ? alike()[place] : null;
    };
  }

  // Resolves to the element as the next update leaves it, or to null if that fails or removes it. copy.js uses it too.
  window.onceUpdated = async (element) => {
    if (!isPending()) return element;
    const find = finderOf(element);
    return (await nextUpdate()) ? find() : null;
  };

  let lastClick = null;

  async function follow(event) {
    const link = event.target.closest("a[href]:not([href^='#'], [data-discards])");
    if (!link || event.defaultPrevented || event.button > 1 || !isPending()) return;
    // The state is in a link's query. Any other link only waits for a save, unless that has already failed.
    if (!link.search && !(savesEdits && !hasFailed())) return;
    event.preventDefault();
    // A tab can be opened only during the click.
    const tab = event.button === 1 || event.ctrlKey || event.metaKey || event.shiftKey ? open() : null;
    if (!tab) lastClick = event;
    const updated = await onceUpdated(link);
    if (tab) return updated ? tab.location.assign(updated.href) : tab.close();
    const isRefused = form.querySelector("[data-unsaved]") && link.id !== "language";
    if (updated && lastClick === event && !isRefused) location.assign(updated.href);
  }

  addEventListener("click", follow);
  addEventListener("auxclick", follow);
})();
