// Shows each `<time data-local>` in the visitor's time zone, which the server does not know.
(() => {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

  function localise() {
    for (const time of document.querySelectorAll("time[data-local]")) time.textContent = format.format(new Date(time.dateTime));
  }

  document.addEventListener("htmx:afterSwap", localise);
  localise();
})();
