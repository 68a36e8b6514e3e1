// A control for each sort of field. Each is given `set(value)`, where "" clears the option, and
// returns its nodes and `show(value, used, choicesOff)`. `used` is what an empty field came to.

// What no choice means, where that is not simply none.
const UNSET = { paper: "A page that fits the maze", age: "Any", difficulty: "As it comes", start: "Chosen for you", goal: "Chosen for you", process: "Not checked for a printer" };

const TYPED_LIST = "names.txt";

const idOf = (field) => `option-${field.name}`;
const labelOf = (field, value) => field.choices.find((it) => it.value === value)?.label ?? value;

/** What is being typed is left alone, spaces and all. */
function fill(input, value) {
  if (input.value.trim() !== value) input.value = value;
}

function checkbox(field, set) {
  const input = element("input", { type: "checkbox", id: idOf(field), oninput: () => set(input.checked || "") });
  return { nodes: [input], show: (value) => (input.checked = Boolean(value)) };
}

function text(field, set, tag = "input", id = idOf(field)) {
  const input = element(tag, { id, oninput: () => set(input.value.trim()) });
  if (tag === "textarea") input.rows = 2;
  const show = (value, used) => {
    fill(input, value);
    input.placeholder = used || field.usual;
  };
  return { nodes: [input], show };
}

/** One number, or a grid's two. The box beside the sliders takes what they can't reach. */
function slider(field, set) {
  const [min, max] = field.span;
  const step = field.is_whole || max > 20 ? 1 : max > 1 ? 0.1 : 0.05;
  const ranges = Array.from({ length: field.sliders }, (_, at) => element("input", {
    type: "range", min, max, step,
    ariaLabel: field.sliders > 1 ? ["Columns", "Rows"][at] : `${field.label}, by slider`,
    // The other half of a grid may lie beyond its slider, and stays as it is.
    oninput: () => set(ranges.map((it, other) => (other !== at && numbers[other]) || it.value).join("x")),
  }));
  const box = text(field, set);
  let numbers = [];
  const show = (value, used) => {
    box.show(value, used);
    box.nodes[0].placeholder = used || "–";
    numbers = (value || used).split(/[x×]/i).map(parseFloat);
    ranges.forEach((it, at) => (it.value = numbers[at] || min));
  };
  return { nodes: [...ranges, ...box.nodes], show };
}

function select(field, set, more = []) {
  const usual = new Option("", "");
  const options = field.choices.map(({ value, label }) => new Option(label, value));
  const menu = element("select", { id: idOf(field), oninput: () => set(menu.value) }, usual, ...options, ...more);
  const show = (value, used, choicesOff) => {
    const words = labelOf(field, value ? field.default : used) || field.usual;
    usual.text = words ? `Automatic: ${words}` : UNSET[field.name] ?? "None";
    for (const it of options) Object.assign(it, { disabled: it.value in choicesOff, title: choicesOff[it.value] ?? "" });
    menu.value = field.choices.find((it) => it.value.toLowerCase() === value.toLowerCase())?.value ?? "";
  };
  return { nodes: [menu], show };
}

/** A list of the common values, and a box for any other. */
function list(field, set) {
  const other = new Option("Other…", "…");
  const common = select(field, set, [other]);
  const own = text(field, set, "input", `other-${field.name}`);
  const [menu, box] = [common.nodes[0], own.nodes[0]];
  box.ariaLabel = `${field.label}, your own`;
  let isOther = false;
  menu.oninput = () => {
    box.hidden = !(isOther = other.selected);
    if (isOther) box.focus();
    else set(menu.value);
  };
  box.onblur = () => (isOther = false);
  const show = (value, used, choicesOff) => {
    common.show(value, used, choicesOff);
    box.hidden = !(isOther || box === document.activeElement || (value && !menu.value));
    if (!box.hidden) other.selected = true;
    fill(box, box.hidden ? "" : value);
    box.placeholder = { paper: "150x200", ring_size: "EU54 or UK-N" }[field.name] ?? "";
  };
  return { nodes: [menu, box], show };
}

function tiles(field, set) {
  const none = { value: "", label: field.usual ? "Automatic" : "None" };
  const radios = [...(field.default ? [] : [none]), ...field.choices].map(({ value, label, picture }) => {
    const radio = element("input", { type: "radio", name: field.name, value, className: "unseen", oninput: () => set(value) });
    element("label", {}, radio, picture && element("img", { src: `/assets/${picture}`, alt: "" }), label);
    return radio;
  });
  const group = element("div", { role: "radiogroup", ariaLabel: field.label, className: "choices" });
  group.append(...radios.map((it) => it.parentNode));
  const own = field.takes_file ? file(field, set) : null;
  if (!own) group.id = idOf(field);
  let lastChosen;
  const show = (value, used, choicesOff) => {
    for (const it of radios) {
      Object.assign(it, { checked: it.value === (value || (field.default && used)), disabled: it.value in choicesOff });
      it.parentNode.title = choicesOff[it.value] ?? "";
    }
    const chosen = radios.find((it) => it.checked)?.parentNode;
    if (chosen && chosen !== lastChosen) group.scrollTop = chosen.offsetTop - 30;
    lastChosen = chosen;
    own?.show(value.includes(":") ? value : "");
  };
  return { nodes: [group, ...(own?.nodes ?? [])], show };
}

function file(field, set) {
  const input = element("input", { type: "file", id: idOf(field), className: "unseen" });
  input.onchange = () => {
    if (input.files.length) set(input.files[0]);
    input.value = "";
  };
  const name = element("span", { className: "file-name" });
  const remove = element("button", { onclick: () => set("") }, "Remove");
  const show = (token) => {
    name.textContent = token.startsWith("sample:") ? "A sample" : token.slice(token.indexOf(":") + 1);
    remove.hidden = !token;
  };
  return { nodes: [element("label", { className: "button" }, input, "Choose a file…"), name, remove], show };
}

/** A bookmark may hold a colour's name, which a picker does not take. */
function asHex(colour) {
  const pen = element("canvas").getContext("2d");
  pen.fillStyle = /^([\da-f]{3}){1,2}$/i.test(colour.trim()) ? `#${colour.trim()}` : colour;
  return pen.fillStyle.startsWith("#") ? pen.fillStyle : "#ffffff";
}

function colour(field, set) {
  const picker = element("input", { type: "color", id: idOf(field), oninput: () => set(picker.value) });
  const clear = element("input", { type: "checkbox", oninput: () => set(clear.checked ? "none" : "") });
  const reset = element("button", { onclick: () => set("") }, "Reset");
  const show = (value, used) => {
    clear.checked = value === "none";
    picker.value = asHex((!clear.checked && value) || used || "white");
    reset.hidden = !value || clear.checked;
  };
  const canBeNone = field.choices.length > 0 && element("label", { className: "switch" }, clear, "None");
  return { nodes: [picker, canBeNone, reset].filter(Boolean), show };
}

function colours(field, set) {
  const parts = { Base: "#1d3557", Walls: "#f1c453", Way: "#d62839" };
  const pickers = Object.entries(parts).map(([part, value]) => element("input", { type: "color", value, ariaLabel: part, title: part }));
  const count = element("select", { id: idOf(field) }, new Option("One", 0), new Option("Two", 2), new Option("Three", 3));
  for (const it of [count, ...pickers]) it.oninput = () => set(pickers.slice(0, +count.value).map((each) => each.value).join());
  const show = (value) => {
    const given = value ? value.split(",") : [];
    count.value = given.length;
    pickers.forEach((it, at) => (it.hidden = !given[at]) || (it.value = asHex(given[at])));
  };
  return { nodes: [count, ...pickers], show };
}

/** A class list, typed or from a file. What is typed is sent as a file, after a pause. */
function names(field, set) {
  const own = file(field, set);
  let pause;
  const box = element("textarea", { rows: 5, ariaLabel: "Names, one to a line", placeholder: field.sample });
  box.oninput = () => {
    clearTimeout(pause);
    pause = setTimeout(() => box.value.trim() && set(new File([box.value], TYPED_LIST)), 700);
  };
  const show = (token) => {
    own.show(token);
    if (!token.endsWith(TYPED_LIST) && box !== document.activeElement) box.value = "";
  };
  return { nodes: [box, ...own.nodes], show };
}

const lines = (field, set) => text(field, set, "textarea");

export const CONTROLS = { checkbox, text, lines, names, slider, select, list, tiles, file, colour, colours };
