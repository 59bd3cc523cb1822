// Searchable pickers over the real <select>s, which the form still submits.
(() => {
  const form = document.getElementById("live");
  const words = form.dataset;
  let choices;

  const loadChoices = () =>
    (choices ??= fetch(words.choices)
      .then((response) => (response.ok ? response.json() : Promise.reject()))
      .catch(() => (choices = undefined))); // asked again at the next opening

  function row(choice, escape) {
    const chip = choice.type ? `<span class="chip type-${escape(choice.type)}">${escape(choice.typeName)}</span>` : "";
    const notes = [choice.facts, choice.effects].filter(Boolean).map((note) => `<small>${escape(note)}</small>`);
    return `<div><b>${escape(choice.text)}</b>${chip}${notes.join("")}</div>`;
  }

  // Until the pack's choices arrive, and should they never, the picker offers the select's own plain options.
  async function fill(box, picker) {
    const all = (await loadChoices())?.[box.dataset.kind];
    if (!all || picker.filledFor === box.dataset.first) return;
    picker.filledFor = box.dataset.first;
    const own = new Set(box.dataset.first.split(" ").filter(Boolean));
    const groupOf = (choice) => (!own.size || choice.extra ? "extra" : own.has(choice.value) ? "own" : "others");
    picker.clearOptions();
    all.forEach((choice, index) => {
      const option = { ...choice, group: groupOf(choice), $order: index + 1 };
      option.rank = option.group === "others" ? 1 : 0;
      if (picker.options[choice.value]) picker.updateOption(choice.value, { ...picker.options[choice.value], ...option });
      else picker.addOption(option);
    });
    if (picker.isOpen) picker.refreshOptions(false);
  }

  function create(box) {
    const select = box.querySelector("select");
    const picker = new TomSelect(select, {
      allowEmptyOption: true,
      maxOptions: 200,
      placeholder: " ", // lets the stylesheet tell an empty search box
      hidePlaceholder: false,
      refreshThrottle: 0,
      searchField: ["text", "alias", { field: "typeName", weight: 0.5 }],
      sortField: [{ field: "rank" }, { field: "$score" }, { field: "$order" }],
      optgroupField: "group",
      lockOptgroupOrder: true,
      optgroups: [
        { value: "extra", label: "" },
        { value: "own", label: words.learned },
        { value: "others", label: words.others },
      ],
      render: {
        option: row,
        no_results: (_, escape) => `<div class="no-results">${escape(words.noMatch)}</div>`,
      },
      onFocus: () => fill(box, picker),
      onType: () => {
        document.getElementById("aside").textContent = `${words.matches} ${picker.currentResults?.total ?? 0}`;
      },
    });
    select.setAttribute("aria-hidden", "true");
    describe(picker, select);
  }

  function describe(picker, select) {
    for (const name of ["aria-invalid", "aria-describedby"]) {
      if (select.hasAttribute(name)) picker.control_input.setAttribute(name, select.getAttribute(name));
      else picker.control_input.removeAttribute(name);
    }
  }

  // An update leaves a picker's own markup alone, so that an open one stays open, and only sets its value.
  Idiomorph.defaults.callbacks.beforeNodeMorphed = (box, fresh) => {
    if (!box.classList?.contains("picker")) return true;
    const picker = box.querySelector("select").tomselect;
    const select = fresh.querySelector("select");
    const option = select.querySelector("[selected]");
    box.dataset.first = fresh.dataset.first;
    describe(picker, select);
    if (picker.getValue() !== option.value) {
      picker.addOption({ value: option.value, text: option.textContent });
      picker.setValue(option.value, true);
    }
    if (picker.isFocused) fill(box, picker);
    return false;
  };

  document.querySelectorAll(".picker").forEach(create);
  loadChoices();
})();
