// The form, built from the server's description of the options.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** `changed(name, value)` is called with "" or false for an option that is no longer set. */
export function buildForm(form, groups, options, changed) {
  form.replaceChildren(...groups.map(({ heading, fields }) => {
    const rows = fields.map((field) => row(field, options[field.name], changed));
    const grid = element("div", { className: "fields" }, ...rows);
    const open = fields.some(({ name }) => name in options);
    return heading ? element("details", { open }, element("summary", {}, heading), grid) : grid;
  }));
}

/** Show a value that was not typed into its field. The focus stays where it is. */
export function redrawField(field, value, changed) {
  const control = () => document.getElementById(`option-${field.name}`);
  const hadFocus = control() === document.activeElement;
  control().closest(".field").replaceWith(row(field, value, changed));
  if (hadFocus) control().focus();
}

function row(field, value, changed) {
  const id = `option-${field.name}`;
  const control = field.control === "select" ? select(field) : element("input", { type: field.control });
  Object.assign(control, { id, name: field.name, title: field.help });
  control.setAttribute("aria-describedby", `error-${field.name}`);
  const label = element("label", { htmlFor: id }, field.label);
  const parts = [label, control];
  if (field.control === "checkbox") {
    control.checked = Boolean(value);
    control.oninput = () => changed(field.name, control.checked);
    label.className = "switch";
    label.prepend(parts.pop());
  } else if (field.control === "file") {
    control.onchange = () => control.files.length && changed(field.name, control.files[0]);
    if (value) parts[1] = chosenFile(value, id, () => changed(field.name, ""));
  } else {
    control.value = value === field.default && field.control === "select" ? "" : (value ?? "");
    control.oninput = () => changed(field.name, control.value.trim());
    if (field.control === "text") parts.push(...hints(field, control));
  }
  const error = element("p", { id: `error-${field.name}`, className: "error", role: "alert", hidden: true });
  return element("div", { className: `field ${field.control}` }, ...parts, error);
}

function select(field) {
  const others = field.choices.filter((choice) => choice !== field.default);
  return element("select", {}, new Option(field.default || "–", ""), ...others.map((it) => new Option(it)));
}

function hints(field, input) {
  input.placeholder = field.default || (field.help.match(/(?<=Default: )\d[\d.]*(?<!\.)|such as \d\S*\w/)?.[0] ?? "");
  input.setAttribute("list", `choices-${field.name}`);
  return [element("datalist", { id: `choices-${field.name}` }, ...field.choices.map((it) => new Option(it)))];
}

function chosenFile(token, id, remove) {
  const name = element("span", {}, token.slice(token.indexOf(":") + 1));
  return element("div", { className: "row" }, name, element("button", { id, type: "button", onclick: remove }, "Remove"));
}

/** Beside its field if it has one, and else in `general`. With no message, all are cleared. */
export function showError(form, general, message, name) {
  for (const it of [general, ...form.querySelectorAll(".error")]) it.hidden = true;
  for (const it of form.querySelectorAll("[aria-invalid]")) it.removeAttribute("aria-invalid");
  if (!message) return;
  const place = document.getElementById(`error-${name}`) ?? general;
  Object.assign(place, { textContent: message, hidden: false });
  document.getElementById(`option-${name}`)?.setAttribute("aria-invalid", "true");
  place.closest("details")?.setAttribute("open", "");
}
