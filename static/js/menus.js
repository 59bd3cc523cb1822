// Closes a `<details class="menu">` on Escape, or when a tap or the focus goes elsewhere.
(() => {
  const openMenu = () => document.querySelector("details.menu[open]");

  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, ({ target }) => target.closest("details.menu") || openMenu()?.removeAttribute("open"));
  }

  document.addEventListener("keydown", ({ key }) => {
    const menu = key === "Escape" && openMenu();
    if (!menu) return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
})();
