// Helpers of the gallery and the studio. These are classic scripts: modules don't load from file://.
"use strict";

const byId = (id) => document.getElementById(id);

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), tag === "button" ? { type: "button" } : {}, properties);
  made.append(...children.filter(Boolean));
  return made;
}

function fromBase64(text) {
  const letters = atob(text);
  return new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
}

function saveBlob(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

for (const button of document.querySelectorAll("[data-copies]")) {
  const label = [...button.childNodes];
  button.addEventListener("click", async () => {
    const source = byId(button.dataset.copies);
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(source);
      button.textContent = "Selected: now copy it";
    }
    setTimeout(() => button.replaceChildren(...label), 1500);
  });
}
