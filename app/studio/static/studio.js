// The studio's page: every change asks which fields now apply, and for a new preview.

import { askWhatToMake, kindOf } from "./dropping.js";
import { Ends } from "./ends.js";
import { Form } from "./form.js";
import { Settings } from "./settings.js";

const LARGEST_UPLOAD = 100_000_000;
const GONE = "The studio does not answer. Start it again with: mazesmith studio";
const FORMATS = { pdf: "PDF, to print", svg: "SVG drawing", png: "PNG picture", dxf: "DXF, to cut", gif: "GIF animation", html: "Web page, to play", txt: "Text", json: "JSON, to open again", stl: "STL, to print", "3mf": "3MF, with colours", pictures: "Loose pictures" };
const FIELD_FOR = { font: ["font"], model: ["model"], maze: ["maze"], text: ["names", "maze"] };

const schema = await (await fetch("/api/schema")).json();
const stage = new Stage(byId("preview"));
const ends = new Ends(change);
const generalError = element("p", { id: "error", className: "error", role: "alert", hidden: true });
const visited = new Map(); // each starter's last settings

let settings, form, first, pending, pause, brought, blamed;
let answer = {}, states = {}, pictures = [], isSeedBlank = false;

function post(path, signal) {
  const { command, from, options } = settings;
  const body = JSON.stringify({ command, from, options, format: byId("format").value });
  return fetch(`/api/${path}`, { method: "POST", headers: { "Content-Type": "application/json" }, body, signal });
}

const ask = (path, signal) => post(path, signal).then((it) => it.json()).catch(() => ({ error: GONE, isGone: true }));

function open() {
  pending?.abort();
  pending = null;
  settings = Settings.parse(location.hash, schema);
  // A starter opens afresh, and Undo brings back what was last made of it.
  const before = location.hash === `#from=${settings?.from}` && visited.get(settings.from);
  if (before && before.past.length) settings.past.push(before.options);
  // The browser keeps the history of changes with each page that Back or a reload returns to.
  if (settings && history.state?.hash === location.hash) Object.assign(settings, history.state.changes);
  byId("start").hidden = Boolean(settings);
  byId("studio").hidden = byId("home").hidden = !settings;
  [answer, states, isSeedBlank] = [{}, {}, false];
  stage.clear();
  ends.show(null);
  ends.arm("start");
  scrollTo(0, 0);
  if (!settings) return;
  const [described, starter] = [schema.forms[settings.command], schema.starters[settings.from]];
  visited.set(settings.from, settings);
  first = starter?.fields.length ? starter.fields : described.first;
  byId("title").textContent = (starter ?? described).title;
  byId("recipe-kind").textContent = settings.command === "book" ? "book" : "gallery";
  form = null;
  buildForm();
  complain();
  showDetails();
  if (brought) upload(...brought);
  else refresh();
  brought = null;
}

/** A field that holds a file is among the first, however the file got there. */
function buildForm() {
  const described = schema.forms[settings.command];
  const holdsFile = (it) => it.takes_file && settings.options[it.name]?.includes(":");
  const more = described.fields.filter((it) => holdsFile(it) && !first.includes(it.name)).map((it) => it.name);
  if (form && !more.length) return;
  first = [...more, ...first];
  form = new Form(described, first, settings.options, change);
  for (const it of [byId("form"), document.querySelector("section.aside")]) it.scrollTop = 0;
}

function change(name, value) {
  if (value instanceof File) return upload(name, value);
  // A maze must have a number, so an emptied field keeps its last.
  if (name === "seed" && (isSeedBlank = !value)) return showForm();
  const isTyped = document.activeElement.matches(`[name=${name}] :is(textarea, input:not([type]), [type=range], [type=color])`);
  settings.set(name, value, isTyped);
  if (name === "maze") {
    for (const end of ["start", "goal"]) if (settings.options[end]?.endsWith("px")) delete settings.options[end];
    ends.arm("start");
  }
  buildForm();
  refresh();
}

async function upload(field, file) {
  if (file.size > LARGEST_UPLOAD) return complain(`${file.name} is larger than 100 MB.`, field);
  const asked = settings;
  try {
    const sent = await fetch(`/api/upload?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file });
    const { token, error } = await sent.json();
    if (asked === settings) return token ? change(field, token) : complain(error, field);
  } catch {
    return complain(GONE);
  }
}

function remember() {
  const { hash, past, future } = settings;
  history.replaceState({ hash, changes: { past: past.slice(-100), future } }, "", hash);
}

function refresh() {
  remember();
  showForm();
  byId("studio").classList.add("waiting");
  pending?.abort();
  clearTimeout(pause);
  const mine = (pending = new AbortController());
  pause = setTimeout(async () => {
    if (mine !== pending) return;
    const preview = ask("preview", mine.signal);
    const { fields } = await ask("fields", mine.signal);
    if (mine === pending && fields) (states = fields), showForm();
    const latest = await preview;
    if (mine === pending) show(latest);
  }, 30);
}

function showForm() {
  const { options, past, future } = settings;
  const idle = answer.downloads?.[byId("format").value]?.idle ?? [];
  const offs = Object.fromEntries(idle.map((name) => [name, { off: "Not in this format" }]));
  form.show({ ...options, ...(isSeedBlank && { seed: "" }) }, { ...answer.used, seed: options.seed }, { ...states, ...offs });
  byId("undo").ariaDisabled = past.length ? null : true;
  byId("redo").ariaDisabled = future.length ? null : true;
  byId("another").disabled = Boolean(states.seed?.off);
}

/** An error stands at a field with a wrong value, or else where it stood, or at the change that brought it. */
function fieldOf({ error, wrong_value: wrong, field, named = [] }) {
  if (wrong) return wrong;
  if (error === answer.error && blamed) return blamed;
  const isNew = !answer.error;
  return isNew || named.includes(settings.last) ? (settings.last ?? field) : (field ?? settings.last);
}

/** With no field it stands on the picture, or under one that is to be clicked on. */
function complain(message, field, cures, hasPicture = false) {
  blamed = message && field;
  byId("stage")[hasPicture ? "after" : "append"](generalError);
  form.showError(message, field, cures);
  generalError.hidden = !message || form.has(field);
  generalError.textContent = generalError.hidden ? "" : message;
  byId("download-error").hidden = true;
}

function show(latest) {
  const { error, views, photograph } = latest;
  byId("studio").classList.remove("waiting");
  byId("studio").classList.toggle("refused", Boolean(error) && !views);
  byId("details").inert = Boolean(error); // they are those of older settings
  // A click on a photograph changes a field that may be far from it.
  const isAtStage = latest.isGone || (views && !document.activeElement.closest("#form"));
  complain(error, isAtStage ? null : fieldOf(latest), latest.cures, Boolean(views));
  if (views) {
    const old = pictures;
    const asPicture = (svg) => URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    for (const view of views) view.pages = view.pages.map(asPicture);
    pictures = views.flatMap((it) => it.pages);
    stage.show(latest, settings.options[settings.last] && settings.last);
    ends.show(photograph, settings.options, latest.wrong_value);
    setTimeout(() => old.forEach(URL.revokeObjectURL), 5000);
  }
  answer = error ? { ...answer, error } : latest;
  showDetails();
}

function showDetails() {
  const { downloads = {}, notes = [], remarks = [], figures = [] } = answer;
  const formats = Object.keys(downloads);
  byId("format").replaceChildren(...formats.map((it) => new Option(FORMATS[it] ?? it.toUpperCase(), it)));
  if (formats.includes(settings.format)) byId("format").value = settings.format;
  const { files = [], command = "", recipe = "" } = downloads[byId("format").value] ?? {};
  byId("files").textContent = files.length > 1 ? `A ZIP of ${files.join(", ")}` : files.join();
  byId("command").textContent = command;
  byId("recipe").textContent = recipe;
  const paragraphs = (texts, className) => texts.map((it) => element("p", { className }, it));
  byId("notes").replaceChildren(...paragraphs(notes, "note"), ...paragraphs(remarks, "remark quiet"));
  byId("figures").replaceChildren(
    ...figures.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, String(value)))),
  );
  showForm();
}

async function download() {
  const [button, note] = [byId("download"), byId("download-error")];
  const refuse = (textContent) => Object.assign(note, { textContent, hidden: false }).scrollIntoView({ block: "nearest" });
  if (button.ariaDisabled) return; // not `disabled`, which would drop the keyboard's focus
  if (!byId("format").value) return refuse(answer.error ?? "Wait for the picture first.");
  Object.assign(button, { ariaDisabled: true, textContent: "Making it…" });
  try {
    const response = await post("download");
    const name = response.headers.get("Content-Disposition")?.match(/"(.*)"/)[1];
    if (!name) return refuse((await response.json()).error);
    saveBlob(name, await response.blob());
    note.hidden = true;
    if (answer.error) refresh();
    else complain();
  } catch {
    refuse(GONE);
  } finally {
    Object.assign(button, { ariaDisabled: null, textContent: "Download" });
  }
}

function drop(event) {
  event.preventDefault();
  byId("stage").classList.remove("dropping");
  const [file] = event.dataTransfer.files;
  if (!file) return;
  if (!settings) return bring(file);
  const takers = schema.forms[settings.command].fields.filter((it) => it.takes_file).map((it) => it.name);
  const forPictures = [...first, "mask", "emblem"].filter((it) => !["font", "model", "names"].includes(it));
  const name = [event.target.closest(".field")?.name, ...(FIELD_FOR[kindOf(file)] ?? forPictures)].find((it) => takers.includes(it));
  if (name) change(name, file);
  else complain(`${file.name} can't be used here.`);
}

function bring(file) {
  askWhatToMake(file, schema.starters, (starter, field) => {
    brought = [field, file];
    location.hash = `#from=${starter}`;
  });
}

function travel(direction) {
  settings[direction]();
  isSeedBlank = false;
  refresh();
}

byId("starters").append(...Object.entries(schema.starters).map(([name, { title, summary }]) => {
  const picture = element("img", { src: `/assets/starter-${name}.webp`, alt: "", className: "solid" });
  return element("li", {}, element("a", { href: `#from=${name}` }, picture, element("strong", {}, title), element("small", {}, summary)));
}));
byId("own-file").onchange = ({ target }) => {
  bring(target.files[0]);
  target.value = "";
};
byId("never-mind").onclick = () => byId("what").close();
byId("another").onclick = () => change("seed", String(Math.floor(Math.random() * 1e6)));
byId("undo").onclick = () => travel("undo");
byId("redo").onclick = () => travel("redo");
byId("download").onclick = download;
byId("format").oninput = ({ target }) => {
  settings.format = target.value;
  remember();
  showDetails();
};
document.onsubmit = (event) => event.preventDefault();
document.onkeydown = (event) => {
  const direction = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!settings || !direction || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  travel(direction);
};
document.ondragover = (event) => {
  event.preventDefault();
  byId("stage").classList.add("dropping");
};
document.ondragleave = () => byId("stage").classList.remove("dropping");
document.ondrop = drop;
onhashchange = open;
open();
