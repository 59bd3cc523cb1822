// Buttons that copy their `data-copy`. Should that fail, they select `data-or-select` or follow their link.
(() => {
  const COPIED_MS = 1600;
  const byId = (id) => document.getElementById(id);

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

  document.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-copy]");
    if (!button || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!(await copy(button.dataset.copy))) {
      const text = byId(button.dataset.orSelect);
      return text ? getSelection().selectAllChildren(text) : location.assign(button.href);
    }
    byId("aside").textContent = button.dataset.done;
    button.classList.add("done");
    setTimeout(() => button.classList.remove("done"), COPIED_MS);
  });
})();
