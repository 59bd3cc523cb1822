// Sliders, arrow keys in number fields, and links to a field. The page works without them.
(() => {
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

  function pointsLeftFor(field) {
    const stats = field.closest(".stats");
    const others = [...stats.querySelectorAll(".points .number")].filter((other) => other !== field);
    return others.reduce((left, other) => left - (Number(other.value) || 0), Number(stats.dataset.cap));
  }

  form.addEventListener("click", (event) => {
    const field = byId(event.target.closest("[data-opens]")?.dataset.opens);
    if (!field) return;
    event.preventDefault();
    field.closest("details")?.setAttribute("open", "");
    field.dispatchEvent(new Event("reveal", { bubbles: true })); // opens the tab that it is in
    (field.closest(".field, .stat, label") ?? field).scrollIntoView({ block: "nearest" });
    (field.tomselect ?? field).focus();
  });

  form.addEventListener("keydown", (event) => {
    const field = event.target;
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key] * (event.shiftKey ? 10 : 1);
    const now = Number(field.value || field.placeholder);
    if (!field.matches(".number") || !step || !Number.isInteger(now)) return;
    event.preventDefault();
    field.value = Math.max(Number(field.dataset.min ?? 1), Math.min(Number(field.dataset.max || 9999), now + step));
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
})();
