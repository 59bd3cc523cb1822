// A number field is selected when it takes the focus, so that typing replaces its number.
(() => {
  document.addEventListener("focusin", ({ target }) => target.matches("input.number") && target.select());

  // WebKit would drop the selection at the end of the click that gave the focus.
  let isFocusingClick = false;
  document.addEventListener("mousedown", ({ target }) => (isFocusingClick = target.matches("input.number:not(:focus)")));
  document.addEventListener("mouseup", (event) => isFocusingClick && event.preventDefault());
})();
