// The calculator's conveniences. The page works without any of them.
(() => {
  const form = document.getElementById("live");
  const byId = (id) => document.getElementById(id);

  // The result on show follows the skill that is being adjusted.
  form.addEventListener("input", ({ target }) => {
    const [, side, slot] = target.name?.match(/^([ad])\.skill(\d)\./) ?? [];
    if (side) byId(`show-${side}${slot}`).checked = true;
  });

  // The results above change height as they update; the field being edited stays where it is on the screen.
  let anchor;
  document.body.addEventListener("htmx:beforeSwap", () => {
    const element = document.activeElement.closest("#editors *");
    anchor = element && { element, top: element.getBoundingClientRect().top };
    document.body.style.setProperty("--verdict-height", anchor ? `${byId("verdict").offsetHeight}px` : "0");
  });
  form.addEventListener("htmx:afterRequest", () => {
    if (anchor?.element.isConnected) scrollBy(0, anchor.element.getBoundingClientRect().top - anchor.top);
    anchor = null;
  });

  // The heat map takes a thousand counts, so it is drawn only while it is open.
  form.addEventListener("click", ({ target }) => {
    if (!target.closest("#heat-summary")) return;
    byId("heat-wanted").value = byId("heat").open ? "" : "1";
    byId("heat-wanted").dispatchEvent(new Event("input", { bubbles: true }));
  });

  // A press on the map is a press on a hidden button, whose value is joined from parts that the server worked out.
  let taken = "";
  form.addEventListener("click", ({ target, clientX, clientY }) => {
    const cells = target.closest("#heat-cells");
    if (!cells) return;
    const { left, bottom, width, height } = cells.getBoundingClientRect();
    const { across, up, bySum } = JSON.parse(cells.dataset.presses);
    const [x, y] = [(clientX - left) / width, (bottom - clientY) / height].map((share) =>
      Math.max(0, Math.min(up.length - 1, Math.floor(share * up.length))),
    );
    const [others, note] = bySum[x + y];
    taken = note;
    byId("heat-press").value = [across[x], up[y], others].join("&");
    form.requestSubmit(byId("heat-press"));
  });
  form.addEventListener("htmx:afterRequest", ({ detail: { successful } }) => {
    if (!successful) return;
    if (taken && byId("heat-taken")) Object.assign(byId("heat-taken"), { hidden: false, textContent: taken });
    taken = "";
  });

  // The dock repeats the result, so it shows only once the result itself has scrolled off the top.
  const watcher = new IntersectionObserver(
    (entries) => document.body.classList.toggle("result-out-of-sight", entries.at(-1).intersectionRatio < 0.7),
    { threshold: 0.7, rootMargin: "0px 0px 100000px" },
  );
  watcher.observe(byId("headline"));

  if (matchMedia("(min-width: 760px)").matches) {
    document.querySelectorAll("[data-wide-open]").forEach((details) => (details.open = true));
  }
})();
