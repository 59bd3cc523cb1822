// Keeps what was typed in a form on the device until it is saved, and brings it back when the form is next opened.
// A phone closes a tab with no warning. A draft includes its form's `base`, the version that it was typed over, so the
// server reports a conflict instead of overwriting newer work.
(() => {
  const PREFIX = "draft ";
  const KEPT_MS = 30 * 24 * 3600 * 1000;
  // Only these forms outlive the tab. The others, one of which takes the recovery link, survive a change of language.
  const LASTING = "[data-guarded], [hx-post], [method=post]:has(textarea)";
  const PER_PAGE_FIELDS = ["csrfmiddlewaretoken", "once", "tab"];
  // Buttons that only edit the form. One that saves, shares or deletes is never pressed again for the visitor.
  const EDITING_ACTION = /^(remove|earlier|later|copy_unit|drop|raise|clear|fix|recipe)\b/;

  const notice = document.getElementById("draft-notice");
  const isAnswerToPost = "answersPost" in notice.dataset; // such a page already shows what was typed
  const openedAt = location.pathname + location.search;
  const pageCode = Math.random().toString(36).slice(2); // two tabs must not overwrite each other's draft
  const storedKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

  function addressOf(form) {
    const url = new URL(form.getAttribute("action") ?? "", location.href);
    url.searchParams.delete("lang");
    return `${url.pathname}${url.search}#${form.getAttribute("id") ?? ""}`;
  }

  function fieldsOf(form, data = new FormData(form)) {
    const isKept = ([name, value]) =>
      typeof value === "string" && !PER_PAGE_FIELDS.includes(name) && (name !== "do" || EDITING_ACTION.test(value));
    // Options that suit one upload would do harm if they came back for the next.
    for (const { name } of form.querySelectorAll("[data-not-kept] [name]")) data.delete(name);
    return [...data].filter(isKept);
  }

  function fill(form, fields, { withHidden }) {
    const values = new URLSearchParams(fields);
    for (const control of form.elements) {
      const { name, type, options } = control;
      if (["checkbox", "radio"].includes(type)) control.checked = values.getAll(name).includes(control.value);
      else if (!values.has(name) || type === "submit" || (type === "hidden" && !withHidden)) continue;
      else if (!options || [...options].some(({ value }) => value === values.get(name))) control.value = values.get(name);
    }
  }

  // The server reads the form against the draft's `base`, so it would ignore a menu that has been added since.
  function refill(form, fields) {
    fill(form, fields, { withHidden: true });
    const values = new URLSearchParams(fields);
    if (values.has("base")) for (const menu of form.querySelectorAll("select")) menu.disabled = !values.has(menu.name);
  }

  // A live form's fields come and go with its state, so the draft is posted in their place, and the server draws it.
  function repost(form, fields) {
    const done = new AbortController();
    const replaceFields = ({ detail: { formData } }) => {
      for (const name of new Set(formData.keys())) if (!PER_PAGE_FIELDS.includes(name)) formData.delete(name);
      for (const [name, value] of fields) formData.append(name, value);
    };
    const finish = ({ detail: { successful } }) => successful && (done.abort(), (form.inert = false));
    form.addEventListener("htmx:configRequest", replaceFields, { signal: done.signal });
    form.addEventListener("live:settled", finish, { signal: done.signal });
    form.inert = true;
    form.requestSubmit();
  }

  // Removes the form's latest draft from storage, and returns its fields.
  function takeDraft(address) {
    const drafts = storedKeys().map((key) => ({ key, ...JSON.parse(localStorage.getItem(key)) }));
    const expired = drafts.filter(({ time }) => Date.now() - time > KEPT_MS);
    const own = drafts.filter((draft) => draft.address === address && !expired.includes(draft));
    const latest = own.sort((one, other) => one.time - other.time).slice(-1);
    for (const { key } of [...expired, ...latest]) localStorage.removeItem(key);
    return latest[0]?.fields;
  }

  function keepDrafts(form) {
    const address = addressOf(form);
    const key = `${PREFIX}${pageCode} ${address}`;
    const isLive = form.hasAttribute("hx-post");
    const savesAsItGoes = isLive && !form.hasAttribute("data-guarded");
    const draft = takeDraft(address);
    // With nothing typed, there is nothing to keep. An editor's saved state moves on, so the server tells instead.
    const untouched = isAnswerToPost || savesAsItGoes ? null : JSON.stringify(fieldsOf(form));

    let isLeaving = false; // saved or discarded: a last request on the way out must not store it again

    function store(fields = fieldsOf(form)) {
      if (isLeaving) return;
      if (JSON.stringify(fields) === untouched) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify({ address, fields, time: Date.now() }));
    }

    function clear() {
      localStorage.removeItem(key);
      notice.querySelector("button").hidden = true;
    }

    function leave() {
      isLeaving = true;
      clear();
    }

    form.addEventListener("input", () => {
      isLeaving = false;
      store();
    });
    document.addEventListener("click", ({ target }) => target.closest("[data-discards]") && leave());
    // On the document, so as to see the request as the form's own listeners leave it.
    document.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
      const isOnlyCatchingUp = !document.body.matches(".pending");
      if (isLive && !isOnlyCatchingUp) store(fieldsOf(form, formData));
    });
    form.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
      if (/^HX-Redirect:/im.test(xhr.getAllResponseHeaders())) leave();
    });
    form.addEventListener("live:settled", ({ detail: { successful } }) => {
      if (!successful) return;
      if (savesAsItGoes && !form.querySelector("[data-unsaved]")) clear();
      else store();
    });

    if (!draft) return;
    if (isAnswerToPost) return store();
    store(draft);
    if (isLive) repost(form, draft);
    else refill(form, draft);
    form.dispatchEvent(new Event("draft:restored"));
    notice.hidden = false;
  }

  // A plain form is saved if its answer is a redirect, which only the next page can tell.
  function clearOnceSubmitted() {
    const submitted = JSON.parse(sessionStorage.getItem("submitted"));
    sessionStorage.removeItem("submitted");
    if (submitted && performance.getEntriesByType("navigation")[0]?.redirectCount > 0) {
      storedKeys().forEach((key) => key.startsWith(submitted) && localStorage.removeItem(key));
    }
    addEventListener("pageshow", () => sessionStorage.removeItem("submitted")); // Back, after a failed submission
    addEventListener("submit", ({ target, submitter, defaultPrevented }) => {
      if (defaultPrevented || target.method !== "post") return;
      const prefix = submitter?.hasAttribute("data-clears-drafts") ? PREFIX : `${PREFIX}${pageCode} `;
      sessionStorage.setItem("submitted", JSON.stringify(prefix));
    });
  }

  function carryToOtherLanguage(forms) {
    const carried = JSON.parse(sessionStorage.getItem("carried")) ?? {};
    sessionStorage.removeItem("carried");
    for (const form of forms) if (carried[addressOf(form)]) fill(form, carried[addressOf(form)], { withHidden: false });
    document.addEventListener("click", ({ target }) => {
      if (!target.closest("#language")) return;
      const typed = forms.map((form) => [addressOf(form), fieldsOf(form)]);
      sessionStorage.setItem("carried", JSON.stringify(Object.fromEntries(typed)));
    });
  }

  // The other scripts must be ready, and htmx, whose listener for this event is on the document.
  addEventListener("DOMContentLoaded", () => {
    if (!navigator.cookieEnabled) return; // storage is then blocked too
    const forms = [...document.forms];
    clearOnceSubmitted();
    carryToOtherLanguage(forms.filter((form) => !form.matches(`${LASTING}, [hx-get]`)));
    forms.filter((form) => form.matches(LASTING)).forEach(keepDrafts);
    notice.querySelector("button").addEventListener("click", () => location.replace(openedAt));
  });
})();
