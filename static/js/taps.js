// Ignores the second tap of a double tap. The page may have changed under the finger by then, so that it would remove
// the next member, or press the Undo that took the button's place. A stepper opts out with `data-repeats`.
(() => {
  const DOUBLE_TAP_MS = 500;
  const REACTION_MS = 300; // a tap this soon after a slow answer was aimed at the page from before it
  const LONGEST_ANSWER_MS = 15000;
  const MOUSE_SLIP_PX = 8;
  const FINGER_SLIP_PX = 40;
  const STORAGE_KEY = "last-tap";
  const CONTROLS = "a[href], button, summary, [role=option], [type=checkbox], [type=radio]";
  const REPEATABLE = "summary, input, [data-repeats], [data-repeats] *";

  let last = null; // the last press that counted; one by keyboard has no `box`
  let lastControl = null;
  let isMouseDownIgnored = false;
  let slip = FINGER_SLIP_PX; // how far apart the two taps may land

  const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);
  const controlOf = (target) => target.closest(CONTROLS) ?? target.closest("label")?.control?.closest(CONTROLS);

  function isAtLastPlace({ clientX: x, clientY: y }) {
    if (!last?.box) return false;
    const { left, right, top, bottom } = last.box;
    return x >= left && x <= right && y >= top && y <= bottom && Math.hypot(x - last.x, y - last.y) <= slip;
  }

  function isTooSoon(event) {
    const control = controlOf(event.target);
    if (control && control === lastControl && control.matches(REPEATABLE)) return false;
    return timeOf(event) < last.until || event.detail === 2 || Boolean(event.repeat);
  }

  function remember(event, place) {
    lastControl = controlOf(event.target);
    last = lastControl ? { ...place, until: timeOf(event) + DOUBLE_TAP_MS, isAnswered: false } : null;
  }

  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  const intercept = (type, listener) => addEventListener(type, listener, { capture: true, passive: false });

  intercept("pointerdown", ({ pointerType }) => (slip = pointerType === "mouse" ? MOUSE_SLIP_PX : FINGER_SLIP_PX));

  // A tap sends mouse events too. Menus, pickers and sliders act on `mousedown`, so the decision is made there.
  intercept("mousedown", (event) => {
    if (event.button !== 0) return;
    isMouseDownIgnored = isAtLastPlace(event) && isTooSoon(event);
    if (isMouseDownIgnored) return ignore(event);
    const box = event.target.closest(`${CONTROLS}, label`)?.getBoundingClientRect().toJSON();
    remember(event, { x: event.clientX, y: event.clientY, box });
  });
  intercept("click", (event) => isMouseDownIgnored && event.detail > 0 && ignore(event));

  // Under a finger, a slider moves before any mouse event.
  intercept("touchstart", (event) => {
    if (event.target.matches("[type=range]") && isAtLastPlace(event.touches[0]) && isTooSoon(event)) ignore(event);
  });

  // The keyboard's place is the focus, which an update may move. Any other key shows that the next press is meant.
  intercept("keydown", (event) => {
    const isPress = ["Enter", " "].includes(event.key) && event.target.matches("a[href], button");
    if (!isPress) last = null;
    else if (last && !last.box && isTooSoon(event)) ignore(event);
    else remember(event, {});
  });

  intercept("beforeinput", () => (last = null)); // so does text that is pasted or dictated

  function noteAnswer() {
    if (!last || last.isAnswered || Date.now() > last.until + LONGEST_ANSWER_MS) return;
    last = { ...last, until: Math.max(last.until, Date.now() + REACTION_MS), isAnswered: true };
  }

  document.addEventListener("htmx:afterSwap", noteAnswer);

  // After a plain form or a link, the second tap lands on the next page. Storage throws where cookies are blocked.
  try {
    last = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
    sessionStorage.removeItem(STORAGE_KEY);
    if (last) last.isAnswered = false;
    requestAnimationFrame(noteAnswer);
    addEventListener("pagehide", () => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(last)));
  } catch {
    last = null;
  }
})();
