// The studio's page: its settings live in the URL, and every change asks for a new preview.

import { buildForm, element, redrawField, showError } from "./form.js";
import { Game } from "./play.js";

const byId = (id) => document.getElementById(id);
const schema = await (await fetch("/api/schema")).json();
const viewer = Viewer.within(byId("stage"));

const LARGEST_UPLOAD = 20_000_000;
const GONE = "The studio does not answer. Start it again with: mazesmith studio";
const lastSettings = new Map(); // of each form, to come back to

let command, options, board, pending, pause;

const fields = () => schema[command].groups.flatMap((group) => group.fields);
const freshSeed = () => String(Math.floor(Math.random() * 1e6));
const say = (text) => (byId("status").textContent = text);
const complain = (message, field) => showError(byId("form"), byId("error"), message, field);

function load(settings) {
  command = Object.hasOwn(schema, settings.get("command")) ? settings.get("command") : "make";
  const given = fields().filter(({ name }) => settings.get(name));
  options = Object.fromEntries(given.map(({ name, control }) => [name, control === "checkbox" || settings.get(name)]));
  if (!options.maze) options.seed ??= freshSeed();
  const { formats } = schema[command];
  byId("format").replaceChildren(...formats.map((it) => new Option(it.toUpperCase(), it)));
  if (formats.includes(settings.get("format"))) byId("format").value = settings.get("format");
  for (const button of byId("commands").children) button.ariaPressed = button.value === command;
  buildForm(byId("form"), schema[command].groups, options, change);
  refresh();
}

// There is always a seed, so that the download is the maze that is shown.
const request = () => ({ command, options: { ...(options.maze ? {} : { seed: "0" }), ...options }, format: byId("format").value });
const asSettings = () => new URLSearchParams({ command, format: byId("format").value, ...options });

function change(name, value) {
  if (value instanceof File) return upload(name, value);
  const before = { ...options };
  const { displaces, control } = fields().find((field) => field.name === name);
  // The newest choice wins over those that the library would refuse beside it.
  const rivals = control === "select" ? displaces[value] : value && displaces[""];
  for (const [rival, only] of rivals || []) {
    if (!only || options[rival] === only) delete options[rival];
  }
  if (value) options[name] = value;
  else delete options[name];
  if (before.maze && !options.maze) options.seed ??= freshSeed();
  for (const field of fields()) {
    const isTyped = field.name === name && field.control !== "file";
    if (!isTyped && before[field.name] !== options[field.name]) redrawField(field, options[field.name], change);
  }
  refresh();
}

async function upload(field, file) {
  if (file.size > LARGEST_UPLOAD) return complain(`${file.name} is larger than 20 MB.`, field);
  const form = command;
  try {
    const sent = await fetch(`/api/upload?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file });
    const { token, error } = await sent.json();
    if (form === command) return token ? change(field, token) : complain(error, field);
  } catch {
    return complain(GONE);
  }
}

function refresh() {
  lastSettings.set(command, asSettings());
  history.replaceState(null, "", `#${asSettings()}`);
  byId("stage").classList.add("waiting");
  pending?.abort();
  clearTimeout(pause);
  const mine = (pending = new AbortController());
  pause = setTimeout(async () => {
    const answer = await post("preview", request(), mine.signal).then((it) => it.json()).catch(() => ({ error: GONE }));
    if (mine === pending) show(answer);
  }, 30);
}

function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return fetch(`/api/${path}`, { method: "POST", headers, body: JSON.stringify(body), signal });
}

function show(answer) {
  complain(answer.error, answer.field);
  byId("stage").classList.toggle("waiting", Boolean(answer.error));
  byId("details").inert = Boolean(answer.error); // its command is that of older settings
  if (answer.error) return say(answer.field ? `See the note at ${answer.field.replaceAll("_", " ")}.` : "");
  const picture = byId("preview");
  picture.hidden = !answer.svg;
  if (viewer) viewer.canvas.hidden = !answer.mesh;
  if (answer.svg) {
    URL.revokeObjectURL(picture.src);
    picture.src = URL.createObjectURL(new Blob([answer.svg], { type: "image/svg+xml" }));
  } else if (viewer) {
    viewer.show(answer.mesh);
  } else {
    complain("This browser has no WebGL 2 to show solids with. Download a PNG to see it.");
  }
  board = answer.board;
  byId("play").hidden = !board;
  play(false);
  byId("notes").replaceChildren(...answer.notes.map((it) => element("p", { className: "note" }, it)));
  byId("figures").replaceChildren(
    ...answer.figures.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value))),
  );
  byId("command").textContent = answer.command;
  byId("recipe").textContent = answer.recipe;
}

function play(isOn) {
  byId("play").ariaPressed = isOn;
  byId("board").toggleAttribute("hidden", !isOn);
  say("");
  if (!isOn) return;
  new Game(byId("board"), board, say);
  byId("board").focus({ preventScroll: true });
}

async function download() {
  // Not `disabled`, which would drop the keyboard's focus.
  if (byId("download").ariaDisabled) return;
  byId("download").ariaDisabled = true;
  try {
    const response = await post("download", request());
    const name = response.headers.get("Content-Disposition")?.match(/"(.*)"/)[1];
    if (!name) return complain(...Object.values(await response.json()));
    const href = URL.createObjectURL(await response.blob());
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch {
    complain(GONE);
  } finally {
    byId("download").ariaDisabled = null;
  }
}

function drop(event) {
  event.preventDefault();
  byId("stage").classList.remove("dropping");
  const [file] = event.dataTransfer.files;
  if (!file) return;
  const byEnding = /\.json$/i.test(file.name) ? "maze" : /\.(ttf|otf|ttc)$/i.test(file.name) ? "font" : "mask";
  const name = event.target.closest(".field.file")?.querySelector("[id^=option-]").id.slice(7) ?? byEnding;
  if (fields().some((field) => field.name === name)) change(name, file);
  else complain(`This form takes no ${name}.`);
}

byId("commands").append(...Object.entries(schema).map(([value, { label }]) => {
  const onclick = () => load(lastSettings.get(value) ?? new URLSearchParams({ command: value, seed: options.seed ?? "" }));
  return element("button", { type: "button", value, onclick }, label);
}));
byId("another").onclick = () => change("seed", (byId("option-seed").value = freshSeed()));
byId("play").onclick = () => play(byId("play").ariaPressed !== "true");
byId("download").onclick = download;
byId("format").oninput = refresh;
byId("form").onsubmit = (event) => event.preventDefault();
document.ondragover = (event) => {
  event.preventDefault();
  byId("stage").classList.add("dropping");
};
document.ondragleave = () => byId("stage").classList.remove("dropping");
document.ondrop = drop;
onhashchange = () => load(new URLSearchParams(location.hash.slice(1)));
onhashchange();
