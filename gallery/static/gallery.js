// Filters, the solution switch and copy buttons. A classic script: modules don't load from file://.
"use strict";

const filters = document.getElementById("filters");
if (filters) {
  const apply = () => {
    const { search, ...facets } = Object.fromEntries(new FormData(filters));
    const words = search.toLowerCase().split(/\s+/);
    const cards = [...document.querySelectorAll(".cards li")];
    for (const card of cards) {
      const text = card.textContent.toLowerCase();
      const fits = Object.entries(facets).every(([name, it]) => !it || card.dataset[name] === it);
      card.hidden = !(fits && words.every((word) => text.includes(word)));
    }
    const shown = cards.filter((card) => !card.hidden).length;
    document.getElementById("count").textContent = `${shown} of ${cards.length}`;
  };
  filters.addEventListener("input", apply);
  filters.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", apply);
}

document.getElementById("solution")?.addEventListener("change", (event) => {
  document.getElementById("picture").src = `view/${event.target.checked ? "answer" : "puzzle"}.svg`;
});

for (const button of document.querySelectorAll("[data-copies]")) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const source = document.getElementById(button.dataset.copies);
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(source);
      button.textContent = "Selected: now copy it";
    }
    setTimeout(() => (button.textContent = label), 1500);
  });
}

if (window.mazesmithMesh) {
  const viewer = Viewer.within(document.getElementById("stage"));
  viewer?.show(window.mazesmithMesh);
  document.getElementById("still").hidden = Boolean(viewer);
}
