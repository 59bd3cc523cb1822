// Keeps a long job going. Each answer does a short part of it, and holds a `data-running` element while more is left.
(() => {
  const form = document.getElementById("live");
  const goOn = () => form.querySelector("[data-running]") && htmx.trigger(form, "refresh");

  form.addEventListener("live:settled", ({ detail }) => detail.successful && setTimeout(goOn));
  addEventListener("load", goOn);
})();
