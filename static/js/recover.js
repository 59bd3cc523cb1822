// A recovery token comes after the #, which the server never sees. It goes into the form, and out of the history.
(() => {
  function take() {
    if (!location.hash) return;
    document.getElementById("link").value = location.href;
    history.replaceState(null, "", location.pathname);
  }

  addEventListener("hashchange", take);
  take();
})();
