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

  form.addEventListener("click", ({ target, clientX, clientY }) => {
    const cells = target.closest("#heat-cells");
    if (!cells) return;
    const { left, bottom, width, height } = cells.getBoundingClientRect();
    const chosen = cells.dataset.fields.split(" ").map(byId);
    const stats = chosen[0].closest(".stats");
    const most = Number(chosen[0].dataset.max);
    const shares = [(clientX - left) / width, (bottom - clientY) / height];
    chosen.forEach((field, axis) => (field.value = Math.min(most, Math.floor(shares[axis] * (most + 1)))));
    // The other stats keep what the cap leaves them, speed first.
    let rest = chosen.reduce((sum, field) => sum - field.value, Number(stats.dataset.cap));
    for (const other of [...stats.querySelectorAll(".points .number")].reverse()) {
      if (!chosen.includes(other)) rest -= other.value = Math.min(rest, Number(other.value) || 0);
    }
    chosen[0].dispatchEvent(new Event("input", { bubbles: true }));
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
