// Searchable pickers over the real <select>s, which the form still submits.
(() => {
  const form = document.getElementById("live");
  const words = form.dataset;
  let choices;

  const fetchJson = (address) =>
    fetch(address)
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);

  // Should this fail, it is asked again at the next opening. A kind with very many entries is left to a search.
  const loadChoices = () => (choices ??= fetchJson(words.choices).then((found) => found ?? (choices = undefined)));

  function row(choice, escape) {
    const chip = choice.type ? `<span class="chip type-${escape(choice.type)}">${escape(choice.typeName)}</span>` : "";
    const cost = choice.cost ? `<span class="cost">${escape(choice.cost)}</span>` : "";
    const notes = [choice.facts, choice.effects].filter(Boolean).map((note) => `<small>${escape(note)}</small>`);
    if (choice.build) return `<div class="whole-build${choice.isSaved ? " saved" : ""}"><b>${escape(`${choice.text} · ${choice.build}`)}</b>${notes.join("")}</div>`;
    return `<div>${picture(choice, escape)}<b>${escape(choice.text)}</b>${chip}${cost}${notes.join("")}</div>`;
  }

  function picture({ face, icon, colour, type = "" }, escape) {
    if (icon) return `<svg class="icon" aria-hidden="true"><use href="${escape(icon)}" /></svg>`;
    if (!face) return "";
    const paint = colour ? `class="emblem own-colour" color="${escape(colour)}"` : `class="emblem type-${escape(type)}"`;
    return `<svg ${paint} viewBox="0 0 48 48" aria-hidden="true"><use href="${escape(face)}" x="5" y="5" width="38" height="38" /></svg>`;
  }

  // Each hero is followed by its sets and the visitor's builds of it, which a search for the hero finds too.
  async function withBuilds(heroes, setsAddress, saved) {
    const [sets, mine] = await Promise.all([fetchJson(setsAddress), saved]);
    const byHero = new Map(heroes.map((hero) => [hero.value, [hero]]));
    for (const build of [...(sets ?? []), ...(mine ?? []).map((each) => ({ ...each, isSaved: true }))]) {
      const rows = byHero.get(build.hero);
      rows?.push({ ...rows[0], ...build });
    }
    return [...byHero.values()].flat();
  }

  // Until the pack's choices arrive, and should they never, the picker offers the select's own plain options.
  async function fill(box, picker) {
    const count = (change) => (picker.dropdown_content.ariaBusy = (picker.fills = (picker.fills ?? 0) + change) > 0);
    count(1);
    await addChoices(box, picker).finally(() => count(-1));
  }

  async function addChoices(box, picker) {
    const { kind, first, only, suits = "" } = box.dataset;
    // The server sends few matches, so it must put first those that suit this picker's hero.
    const hero = box.dataset.hero || (only && form.elements[picker.input.name.replace(/\..*/, ".hero")]?.value) || "";
    const known = await loadChoices();
    const search = known && !known[kind] ? picker.inputValue() : "";
    const wanted = `${first}/${only}/${suits}/${search}`;
    if (!known || picker.filledFor === wanted) return;
    picker.filledFor = wanted;
    let all = known[kind] ?? (await fetchJson(`${known.search}?${new URLSearchParams({ kind, hero, suits, q: search })}`));
    if (all && box.dataset.saved) {
      picker.saved ??= fetchJson(box.dataset.saved);
      all = await withBuilds(all, `${known.set}?${new URLSearchParams({ q: search })}`, picker.saved);
    }
    if (picker.filledFor !== wanted) return; // more was typed meanwhile
    if (!all) return (picker.filledFor = null);
    const own = new Set(first.split(" ").filter(Boolean));
    const allowed = new Set(["", ...only.split(" ")]);
    const isOffered = ({ value, extra }) => !(extra && "adds" in box.dataset) && (only ? allowed.has(value) : value !== words.withheld);
    const tags = suits.split(" ").filter(Boolean);
    const isOwn = (choice) => own.has(choice.value) || tags.some((tag) => choice.tags?.includes(tag));
    const groupOf = (choice) => (!(own.size || tags.length) || choice.extra ? "extra" : isOwn(choice) ? "own" : "others");
    picker.clearActiveOption(); // so that the present choice becomes the active one again
    picker.clearOptions((choice, value) => value === "" || picker.items.includes(value));
    all.filter(isOffered).forEach((choice, index) => {
      const rank = Number(groupOf(choice) === "others");
      const group = choice.heading ? groupUnder(picker, choice, tags) : groupOf(choice);
      picker.addOption({ ...picker.options[choice.value], ...choice, group, rank, index });
    });
    if (picker.isOpen) showMatches(picker);
  }

  // A choice may name its own group, as a unit does its faction. Groups come in the order of the tags that suit.
  function groupUnder(picker, choice, tags) {
    const group = `under ${choice.heading}`;
    const place = tags.findIndex((tag) => choice.tags.includes(tag));
    picker.addOptionGroup(group, { label: choice.heading, $order: 100 + (place < 0 ? tags.length : place) });
    return group;
  }

  // Enter takes the first match by name, over the present choice and over matches by an effect's text, which score less.
  function showMatches(picker) {
    picker.refreshOptions();
    const matches = picker.inputValue() ? picker.currentResults.items : [];
    const bestScore = Math.max(...matches.map(({ score }) => score));
    const first = matches.find(({ score }) => score > bestScore / 3);
    if (first) picker.setActiveOption(picker.getOption(first.id));
  }

  function create(box) {
    const select = box.querySelector("select");
    const picker = new TomSelect(select, {
      allowEmptyOption: true,
      maxOptions: box.dataset.saved ? 1000 : 200,
      placeholder: " ", // lets the stylesheet tell an empty search box
      hidePlaceholder: false,
      refreshThrottle: 0,
      searchField: ["text", "alias", "build", ...["typeAlias", "facts", "effects"].map((field) => ({ field, weight: 0.1 }))],
      sortField: [{ field: "rank" }, { field: "$score" }, { field: "index" }],
      optgroupField: "group",
      lockOptgroupOrder: true,
      optgroups: [
        { value: "extra", label: "" },
        { value: "own", label: words.learned },
        { value: "others", label: words.others },
      ],
      render: {
        option: row,
        item: (choice, escape) => `<div id="${select.id}-chosen">${escape(choice.text)}</div>`,
        no_results: (_, escape) => `<div class="no-results">${escape(words.noMatch)}</div>`,
      },
      onFocus: () => fill(box, picker),
      onBlur: () => box.dataset.saved && (picker.saved = picker.filledFor = null), // the teams may change meanwhile
      onDropdownOpen: () => picker.refreshOptions(false), // or the last search's matches would show first
      onDropdownClose: () => (picker.settings.selectOnTab = false), // Tab takes a match only after a search
      onDelete: () => false, // one Backspace too many in the search must not drop the choice
      onType: () => {
        fill(box, picker);
        showMatches(picker);
        picker.settings.selectOnTab = Boolean(picker.inputValue());
        document.getElementById("aside").textContent = `${words.matches} ${picker.currentResults?.total ?? 0}`;
      },
    });
    select.setAttribute("aria-hidden", "true");
    describe(picker, select);
    return picker;
  }

  // The search box is empty, so a screen reader learns the present choice from its description.
  function describe({ control_input: input }, select) {
    input.setAttribute("aria-describedby", `${select.id}-chosen ${select.getAttribute("aria-describedby") ?? ""}`.trim());
    if (select.hasAttribute("aria-invalid")) input.setAttribute("aria-invalid", "true");
    else input.removeAttribute("aria-invalid");
  }

  // Setting a value closes a picker, so a search in progress is put back.
  function setValue(picker, { value, textContent: text }) {
    const search = picker.isOpen ? picker.control_input.value : null;
    if (!Object.hasOwn(picker.options, value)) picker.addOption({ value, text });
    else if (picker.options[value].text !== text) picker.updateOption(value, { ...picker.options[value], text });
    picker.setValue(value, true);
    if (search === null) return;
    picker.setTextboxValue(search);
    showMatches(picker);
  }

  // An update leaves a picker's own markup alone, so that an open one stays open, and only sets its value.
  const morphsOther = Idiomorph.defaults.callbacks.beforeNodeMorphed;
  Idiomorph.defaults.callbacks.beforeNodeMorphed = (box, fresh) => {
    if (!box.classList?.contains("picker")) return morphsOther(box, fresh);
    const picker = box.querySelector("select").tomselect;
    const select = fresh.querySelector("select");
    const option = select.querySelector("[selected]");
    delete box.dataset.suits;
    Object.assign(box.dataset, fresh.dataset);
    describe(picker, select);
    if (picker.getValue() !== option.value) setValue(picker, option);
    if (picker.isFocused) fill(box, picker);
    return false;
  };

  // Each picker listens to the whole document, so one that an update removes is told to stop.
  let pickers = [];
  function keepUp() {
    pickers.filter(({ input }) => !input.isConnected).forEach((picker) => picker.destroy());
    pickers = [...form.querySelectorAll(".picker")].map((box) => box.querySelector("select").tomselect ?? create(box));
  }

  document.body.addEventListener("htmx:afterSwap", keepUp);
  keepUp();

  // Someone who only reads a shared result never needs the choices, so they wait for a first sign of editing.
  form.addEventListener("pointerover", ({ target }) => target.closest(".picker") && loadChoices());
  for (const type of ["pointerdown", "keydown"]) form.addEventListener(type, loadChoices, { once: true });
})();
