// The calculator's conveniences. The page works without any of them.
(() => {
  const COPIED_MS = 1600;
  const NUDGE_MS = 900;
  const form = document.getElementById("live");
  const byId = (id) => document.getElementById(id);

  // A slider, or a field of the short form, stands for a named field.
  form.addEventListener("input", ({ target }) => {
    if (!target.dataset.mirror) return;
    const field = byId(target.dataset.mirror);
    const left = target.closest(".points") ? Math.max(0, pointsLeftFor(field)) : Infinity;
    if (Number(target.value) > left) {
      target.value = left;
      target.closest(".stats").querySelector(".budget").animate({ color: "var(--bad)", offset: 0 }, NUDGE_MS);
    }
    const asPercent = target.value === target.max ? "" : `${target.value}%`;
    field.value = "percent" in target.dataset ? asPercent : target.value;
  });

  // The result on show follows the skill that is being adjusted.
  form.addEventListener("input", ({ target }) => {
    const [, side, slot] = target.name?.match(/^([ad])\.skill(\d)\./) ?? [];
    if (side) byId(`show-${side}${slot}`).checked = true;
  });

  function pointsLeftFor(field) {
    const stats = field.closest(".stats");
    const others = [...stats.querySelectorAll(".points .number")].filter((other) => other !== field);
    return others.reduce((left, other) => left - (Number(other.value) || 0), Number(stats.dataset.cap));
  }

  form.addEventListener("click", (event) => {
    const field = byId(event.target.closest("[data-opens]")?.dataset.opens);
    if (!field?.name) return;
    event.preventDefault();
    field.closest("details")?.setAttribute("open", "");
    field.closest(".field, .stat, label")?.scrollIntoView({ block: "center" });
    (field.tomselect ?? field).focus();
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

  form.addEventListener("focusin", ({ target }) => target.matches(".number") && target.select());

  form.addEventListener("keydown", (event) => {
    const field = event.target;
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key] * (event.shiftKey ? 10 : 1);
    const now = Number(field.value || field.placeholder);
    if (!field.matches(".number") || !step || !Number.isInteger(now)) return;
    event.preventDefault();
    field.value = Math.max(Number(field.dataset.min ?? 1), Math.min(Number(field.dataset.max || 9999), now + step));
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });

  async function copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      // There is no clipboard API over plain http, as on a phone that reaches a computer on its network.
      const put = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
      document.addEventListener("copy", put);
      const copied = document.execCommand("copy");
      document.removeEventListener("copy", put);
      return copied;
    }
  }

  form.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-copy]");
    if (!button || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!(await copy(button.dataset.copy))) return getSelection().selectAllChildren(byId("sentence"));
    byId("aside").textContent = button.dataset.done;
    button.classList.add("done");
    setTimeout(() => button.classList.remove("done"), COPIED_MS);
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
