// New battle: shows the heroes of the teams in the two menus, and carries that choice to the other tab.
(() => {
  const form = document.querySelector(".new-battle");
  let request;

  async function showFaces() {
    request?.abort();
    const { signal } = (request = new AbortController());
    const rows = () => form.querySelectorAll("[data-faces]");
    const query = new URLSearchParams(["ours", "theirs"].map((name) => [name, form.elements[name].value]));
    document.getElementById("tool-versus").search = query;
    try {
      const response = await fetch(`${form.getAttribute("action")}?${query}`, { signal });
      const answer = new DOMParser().parseFromString(await response.text(), "text/html");
      rows().forEach((row) => row.replaceChildren(...answer.getElementById(row.id).children));
    } catch {
      if (!signal.aborted) rows().forEach((row) => row.replaceChildren()); // no faces rather than another team's
    }
  }

  form.addEventListener("change", ({ target }) => target.matches(".team-menu select") && showFaces());
  form.addEventListener("draft:restored", () => {
    for (const { value, parentElement } of form.querySelectorAll("textarea")) parentElement.closest("details").open = Boolean(value);
    showFaces();
  });
})();
