// Buttons that copy their `data-copy`. Should that fail, they select `data-or-select` or follow their link.
(() => {
  const COPIED_MS = 1600;
  const byId = (id) => document.getElementById(id);

  // Safari lets a page write only during the click, so the clipboard is given a promise of the text.
  async function copy(promisedText) {
    try {
      const blob = promisedText.then((text) => new Blob([text], { type: "text/plain" }));
      blob.catch(() => {}); // the write below reports it
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      return true;
    } catch {
      // There is no clipboard API over plain http, as on a phone that reaches a computer on its network.
      const text = await promisedText;
      const put = (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault());
      document.addEventListener("copy", put);
      const copied = document.execCommand("copy");
      document.removeEventListener("copy", put);
      return copied;
    }
  }

  document.addEventListener("click", async (event) => {
    const pressed = event.target.closest("[data-copy]");
    if (!pressed || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // On a live page, the text may be about to change. If the update fails or removes the button, nothing is copied.
    const updated = Promise.resolve(window.onceUpdated ? onceUpdated(pressed) : pressed);
    const isCopied = await copy(updated.then((button) => button?.dataset.copy ?? Promise.reject())).catch(() => false);
    const button = await updated;
    if (!button) return;
    if (!isCopied) {
      const text = byId(button.dataset.orSelect);
      return text ? getSelection().selectAllChildren(text) : location.assign(button.href);
    }
    byId("aside").textContent = button.dataset.done;
    button.classList.add("done");
    setTimeout(() => button.classList.remove("done"), COPIED_MS);
  });
})();
