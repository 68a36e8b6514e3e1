// A file that is brought to the start page: asking what to make of it.

const KINDS = [[/\.(stl|obj|ply|3mf|glb)$/i, "model"], [/\.(csv|tsv|txt)$/i, "text"], [/\.json$/i, "maze"], [/\.(ttf|otf|ttc)$/i, "font"]];

export const kindOf = (file) => KINDS.find(([ending]) => ending.test(file.name))?.[1] ?? "picture";

/** `chosen(starter, field)` is called at once if only one thing can be made of the file. */
export function askWhatToMake(file, starters, chosen) {
  const uses = Object.entries(starters).flatMap(([name, it]) => it.uses.map((use) => ({ name, ...use })));
  const fitting = uses.filter((it) => it.kind === kindOf(file));
  if (fitting.length === 1) return chosen(fitting[0].name, fitting[0].field);
  const dialog = byId("what");
  const card = ({ name, field, words }) => element(
    "button",
    { onclick: () => (dialog.close(), chosen(name, field)) },
    element("img", { src: `/assets/starter-${name}.webp`, alt: "" }),
    words,
  );
  byId("what-file").textContent = file.name;
  byId("uses").replaceChildren(...fitting.map(card));
  dialog.showModal();
}
