// Records the choice in a pack menu at once, on a page whose form may never be sent.
(() => {
  const packsAddress = document.currentScript.dataset.packs;

  document.addEventListener("change", ({ target }) => {
    if (target.name !== "pack") return;
    const body = new URLSearchParams({ csrfmiddlewaretoken: target.form.elements.csrfmiddlewaretoken.value });
    // Only the answer's cookie matters. If the request fails, sending the form records the choice too.
    const options = { method: "POST", body, redirect: "manual", keepalive: true };
    fetch(`${packsAddress}/${encodeURIComponent(target.value)}/use`, options).catch(() => {});
  });
})();
