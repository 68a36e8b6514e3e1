// The index's filters, and an item's stage and downloads.
"use strict";

/** Without case, accents or punctuation, which people type in many ways. */
const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}\p{P}ʼ`´]/gu, "");

const filters = byId("filters");
if (filters) {
  const apply = () => {
    const { search, ...facets } = Object.fromEntries(new FormData(filters));
    const words = plain(search).split(/\s+/);
    const cards = [...document.querySelectorAll(".cards li")];
    for (const card of cards) {
      const text = plain(`${card.textContent} ${card.dataset.words}`);
      const fits = Object.entries(facets).every(([name, it]) => !it || card.dataset[name] === it);
      card.hidden = !(fits && words.every((word) => text.includes(word)));
    }
    const count = cards.filter((card) => !card.hidden).length;
    byId("count").textContent = `${count} of ${cards.length}`;
    byId("no-match").hidden = count > 0;
  };
  filters.addEventListener("input", apply);
  filters.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", apply);
}

if (byId("preview")) {
  const still = byId("preview").querySelector("img");
  const follow = (view) => {
    for (const offer of document.querySelectorAll("[data-solved]:not([data-solved=null])")) {
      offer.hidden = offer.dataset.solved !== String(view === "answer");
    }
  };
  new Stage(byId("preview"), { onView: follow, still: still.src, alt: still.alt }).show(shown);
}

/** A saver script calls this. */
function save(name, base64) {
  saveBlob(name, new Blob([fromBase64(base64)], { type: "application/octet-stream" }));
}

for (const link of location.protocol === "file:" ? document.querySelectorAll("[data-saver]") : []) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    document.head.append(element("script", { src: link.dataset.saver }));
  });
}
