// Optional conveniences of the calculator page, which also works without JavaScript.
(() => {
  const form = document.getElementById("live");
  const byId = (id) => document.getElementById(id);

  // Show the result of the skill that is being adjusted, and the fields of a custom skill that was just chosen.
  form.addEventListener("input", ({ target }) => {
    const [, side, slot, detail] = target.name?.match(/^([ad])\.skill(\d)(\.)?/) ?? [];
    if (detail) byId(`show-${side}${slot}`).checked = true;
    else if (side && target.value === "_custom") byId("panel-adjust").checked = true;
  });

  // The left and right arrows flick through a team strip.
  form.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || event.metaKey || !event.target.matches(".strip button")) return;
    const heroes = [...event.target.parentElement.querySelectorAll("button")];
    const next = heroes.at((heroes.indexOf(event.target) + step) % heroes.length);
    event.preventDefault();
    next.focus();
    form.requestSubmit(next);
  });

  // The heat map takes a thousand counts, so it is drawn only while it is open.
  form.addEventListener("click", ({ target }) => {
    if (!target.closest("#heat-summary")) return;
    byId("heat-wanted").value = byId("heat").open ? "" : "1";
    byId("heat-wanted").dispatchEvent(new Event("input", { bubbles: true }));
  });

  // A click on the heat map submits a hidden button, whose value is joined from the fields in data-presses.
  let pointsNote = "";
  form.addEventListener("click", ({ target, clientX, clientY }) => {
    const cells = target.closest("#heat-cells");
    if (!cells) return;
    const { left, bottom, width, height } = cells.getBoundingClientRect();
    const { across, up, bySum } = JSON.parse(cells.dataset.presses);
    const [x, y] = [(clientX - left) / width, (bottom - clientY) / height].map((share) =>
      Math.max(0, Math.min(up.length - 1, Math.floor(share * up.length))),
    );
    const [others, note] = bySum[x + y];
    pointsNote = note;
    byId("heat-press").value = [across[x], up[y], others].join("&");
    form.requestSubmit(byId("heat-press"));
  });
  form.addEventListener("htmx:afterRequest", ({ detail: { successful } }) => {
    if (!successful) return;
    if (pointsNote && byId("heat-taken")) Object.assign(byId("heat-taken"), { hidden: false, textContent: pointsNote });
    pointsNote = "";
  });
})();
