// Draws the table: the server's last page, with the taps that are still waiting shown on it. It knows no rule of the
// game, so a waiting tap changes only what it sets itself: a switch, whose turn it is, or the round.
window.tableView = (() => {
  const byId = (id) => document.getElementById(id);
  const topOf = (id) => byId(id)?.getBoundingClientRect().top;
  const verbOf = (tap) => tap.do.split(":")[0];
  const targetOf = (tap) => tap.do.split(":")[1]; // a model's place from 0, or the id of the tap that is undone

  let served; // the server's page, without its panels
  let panels; // by the model's number
  let data;
  let refusalRow;
  let opened = [];

  function loadPage(source) {
    served = source.getElementById("page").cloneNode(true);
    const parts = served.querySelector("#offline-parts");
    const all = [...served.querySelectorAll(".panel"), ...parts.querySelector("#closed-panels").content.children];
    panels = new Map(all.map((panel) => [Number(panel.dataset.model), panel]));
    data = JSON.parse(parts.querySelector("#table-data").textContent);
    refusalRow = parts.querySelector("#refusal").content.firstElementChild;
    for (const element of [parts, ...all]) element.remove();
    return data;
  }

  // Opens a model's panel. One above it stays open if closing it would move this model from under the thumb.
  function open(number) {
    let room = scrollY;
    const mustStay = (other) => other < number && (room -= byId(`panel-${other}`)?.offsetHeight ?? 0) < 0;
    opened = [...opened.filter(mustStay), number];
  }

  function toggle(number) {
    if (opened.includes(number)) opened = opened.filter((other) => other !== number);
    else open(number);
  }

  // Returns the saved and the waiting taps that remain once the waiting undos and restarts are applied.
  function netTaps(waiting) {
    let [saved, added, undone, restarts] = [[...data.saved], [], [], 0];
    for (const tap of waiting.filter(({ id }) => !data.answered.includes(id))) {
      if (verbOf(tap) === "afresh") [saved, added, undone, restarts] = [[], [], [], restarts + 1];
      else if (verbOf(tap) !== "undo") added.push(tap);
      else if (saved.at(-1)?.id === targetOf(tap)) undone.push(saved.pop());
      else added = added.filter(({ id }) => id !== targetOf(tap));
    }
    return { saved, added, undone, restarts, last: added.at(-1) ?? saved.at(-1) };
  }

  // The button of a switch that is on turns it off.
  function setSwitch(button, isOn) {
    button.value = isOn ? button.dataset.off : button.dataset.on;
    button.dataset.says = isOn ? button.dataset.offSays : button.dataset.onSays;
    if (button.ariaPressed) button.ariaPressed = String(isOn);
  }

  function setTurn(row, state) {
    const button = row.querySelector(".model-row > button");
    if (!button) return;
    row.dataset.state = state;
    setSwitch(button, state === "active");
    button.textContent = data.turnLabels[state];
    button.ariaLabel = `${button.textContent}, ${row.querySelector("h2").textContent}`;
  }

  const setNumber = (element, number) => (element.textContent = element.textContent.replace(/\d+/, number));

  function showTaps(page, { saved, added, undone, restarts, last }) {
    const find = (id) => page.querySelector(`#${id}`);
    const rows = (...states) => [...page.querySelectorAll(".model")].filter((row) => states.includes(row.dataset.state));
    let round = restarts ? 1 : Number(find("next-round").value.split(":")[3]) - 1;
    if (restarts) {
      for (const button of page.querySelectorAll("[aria-pressed]")) setSwitch(button, false);
      for (const row of rows("active", "spent", "removed")) setTurn(row, "ready");
    }
    // Undoing a round or a turn brings back the turns before it, so they are shown again.
    const isRound = (tap) => verbOf(tap) === "round";
    const isTurn = ({ key }) => key.startsWith("turn-");
    const turns = undone.some(isRound) || undone.some(isTurn) ? saved.slice(saved.findLastIndex(isRound) + 1).filter(isTurn) : [];
    for (const tap of [...undone, ...turns, ...added]) {
      const [verb, button, isDone] = [verbOf(tap), find(tap.key), !undone.includes(tap)];
      if (verb === "round") {
        round += isDone ? 1 : -1;
        for (const row of rows("active", "spent")) setTurn(row, "ready");
      } else if (verb === "activate" || verb === "finish") {
        for (const row of rows("active")) setTurn(row, "spent");
        const states = verb === "activate" ? ["ready", "active"] : ["active", "spent"];
        if (button) setTurn(button.closest(".model"), states[Number(isDone)]);
      } else if (verb === "flip" && isDone) button?.closest(".flip").remove();
      else if (button?.ariaPressed) setSwitch(button, (tap.do === button.dataset.on) === isDone);
    }
    find("next-round").value = `round:0:0:${round + 1}`;
    setNumber(find("round").firstElementChild, round);
    setNumber(find("round").lastElementChild, page.querySelectorAll("[data-state=ready] > .model-row > button").length);
    find("undo").ariaDisabled = last ? null : "true";
    find("undo").lastElementChild.textContent = last?.says ?? "";
    find("restart").hidden &&= !last;
  }

  const element = (name, properties) => Object.assign(document.createElement(name), properties);

  function listWaiting(page, waiting, { added, undone }) {
    const list = page.querySelector("#waiting");
    list.hidden = !waiting.length;
    list.lastElementChild.append(...waiting.map(({ says }) => element("li", { textContent: says })).reverse());
    for (const row of page.querySelectorAll(".model")) {
      const isOwn = (tap) => verbOf(tap) !== "round" && `model-${Number(targetOf(tap)) + 1}` === row.id;
      const [own, count] = [added.filter(isOwn), [...added, ...undone].filter(isOwn).length];
      if (!count) continue;
      row.classList.add("behind");
      row.querySelector(".marks").append(element("span", { className: "mark waits", textContent: `${list.dataset.mark} ${count}` }));
      const textContent = own.map(({ says }) => says.replace(row.querySelector("h2").textContent, "").replace(/^\s*:/, "")).join(" ·");
      if (own.length) row.querySelector(".panel")?.prepend(element("p", { className: "about waits", textContent }));
    }
  }

  // While taps wait, the server's refusals and its list of the models that an item can help may be out of date.
  function enableEveryButton(page) {
    for (const button of page.querySelectorAll(".model [aria-disabled]")) [button.ariaDisabled, button.title] = [null, ""];
    for (const reason of page.querySelectorAll(".why-not")) reason.remove();
    const names = [...page.querySelectorAll(".model h2")].map((name) => name.textContent);
    for (const keys of page.querySelectorAll("[data-use]")) {
      const { use, item } = keys.dataset;
      const buttons = names.map((name, patient) => {
        const [value, textContent] = [`${use}:${patient}`, data.useLabel.replace("%(model)s", () => name)];
        const button = element("button", { id: value.replaceAll(":", "-"), name: "do", value, textContent });
        button.dataset.says = `${item} · ${textContent}`;
        return button;
      });
      keys.replaceChildren(...buttons);
    }
  }

  function listRefused(page, refused) {
    const list = page.querySelector("#refused");
    list.hidden = !refused.length;
    for (const { id, says, reason } of refused) {
      const row = list.appendChild(refusalRow.cloneNode(true));
      row.id = `refused-${id}`;
      row.querySelector(".says").textContent = `${says}.`;
      row.querySelector("span").textContent = reason;
      row.querySelector("button").dataset.dismisses = id;
    }
  }

  function showFailure(page, { kind, reason }, count) {
    const notice = page.querySelector("#connection");
    const words = notice.dataset;
    notice.hidden = false;
    notice.firstElementChild.textContent = `${reason || words[kind]} ${count ? `${words.waiting} ${count}` : words.none}`;
    if (kind === "refused") notice.lastElementChild.textContent = words.reload;
  }

  function build({ waiting, refused }, failure) {
    const page = served.cloneNode(true);
    for (const row of page.querySelectorAll(".model")) {
      const link = row.querySelector("[data-opens]");
      const isOpen = opened.includes(Number(link.dataset.opens));
      link.ariaExpanded = String(isOpen);
      if (isOpen) row.append(panels.get(Number(link.dataset.opens)).cloneNode(true));
    }
    if (waiting.length && panels.size) {
      showTaps(page, netTaps(waiting));
      if (failure) {
        for (const old of page.querySelectorAll("#news > p")) old.remove();
        listWaiting(page, waiting, netTaps(waiting));
        enableEveryButton(page);
      }
    }
    listRefused(page, refused);
    if (failure) showFailure(page, failure, waiting.length);
    return page;
  }

  // `anchorId` is the id of the control that should stay under the thumb.
  function draw(taps, failure, anchorId) {
    const [top, isConfirming] = [topOf(anchorId), byId("restart")?.open];
    const typed = ["against", "link"].map((id) => [byId(id), byId(id)?.value]); // an opponent being chosen
    Idiomorph.morph(byId("page"), build(taps, failure));
    for (const [control, value] of typed) if (control) control.value = value;
    if (isConfirming && !byId("restart").hidden) byId("restart").open = true;
    document.body.classList.toggle("offline", Boolean(failure));
    document.body.classList.toggle("pending", !failure && taps.waiting.length > 0);
    document.documentElement.style.setProperty("--dock", `${byId("table-dock").offsetHeight}px`);
    if (top !== undefined && byId(anchorId)) scrollBy(0, topOf(anchorId) - top);
    if (document.activeElement === document.body && anchorId) {
      (byId(anchorId) ?? byId(`open-${opened.at(-1)}`))?.focus({ preventScroll: true });
    }
  }

  return { loadPage, open, toggle, netTaps, draw, closeAll: () => (opened = []), lastOpened: () => opened.at(-1) ?? 0 };
})();
