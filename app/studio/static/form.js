// The form, built from the server's description of the options. It is built once for each form,
// and then only shown anew, so that the focus and every field stay where they are.

import { CONTROLS } from "./controls.js";

export class Form {
  /** `changed(name, value)` is called with "" for an option that is no longer set. */
  constructor({ fields, beside_download: beside }, first, options, changed) {
    this.changed = changed;
    this.rows = new Map(fields.map((field) => [field.name, row(field, first.includes(field.name), changed)]));
    const nodes = (names) => names.map((name) => this.rows.get(name).node);
    const rest = fields.filter(({ name }) => !first.includes(name) && !beside.includes(name));
    const sections = [...new Set(rest.map((it) => it.heading))].map((heading) => {
      const names = rest.filter((it) => it.heading === heading).map((it) => it.name);
      const open = names.some((name) => name in options && name !== "seed");
      return element("details", { open }, element("summary", {}, heading), ...nodes(names));
    });
    byId("form").replaceChildren(...nodes(first), element("details", { id: "more" }, element("summary", {}, "More"), ...sections));
    byId("in-the-file").replaceChildren(...nodes(beside));
  }

  has(name) {
    return this.rows.has(name);
  }

  show(options, used, states) {
    for (const [name, { field, node, control, why }] of this.rows) {
      const { off, aside, choices_off: choicesOff = {} } = states[name] ?? {};
      control.show(options[name] ?? "", used[name] ?? field.default, choicesOff);
      // The field that is being typed in keeps the keyboard, even where it has just been set aside.
      node.disabled = Boolean(off) && !node.matches(":has(textarea:focus, input:not([type]):focus)");
      node.classList.toggle("aside", Boolean(aside));
      why.textContent = why.title = aside ?? off ?? "";
    }
  }

  /** It stands below its field, with a button for each cure. With no message, it is cleared. */
  showError(message, name, cures = []) {
    for (const [own, { node, error }] of this.rows) {
      const isOwn = Boolean(message) && own === name;
      const isOld = isOwn && !error.hidden && !error.matches(".spent") && error.firstChild?.data === message;
      // An old error keeps its room while a field below it is in use, which would jump otherwise.
      const isAbove = node.compareDocumentPosition(document.activeElement) === Node.DOCUMENT_POSITION_FOLLOWING;
      error.classList.toggle("spent", !isOwn);
      error.hidden = !isOwn && (error.hidden || !isAbove);
      byId(`option-${own}`).ariaInvalid = isOwn || null;
      if (!isOwn) continue;
      const cure = ([option, value, label]) => element("button", { onclick: () => this.changed(option, value) }, label);
      error.replaceChildren(message, ...cures.map(cure));
      for (let it = node; (it = it.parentElement.closest("details")); ) it.open = true;
      if (!isOld) error.scrollIntoView({ block: "nearest" });
    }
  }
}

function row(field, isFirst, changed) {
  const control = CONTROLS[field.control](field, (value) => changed(field.name, value));
  const label = element("label", { htmlFor: `option-${field.name}` }, field.label);
  const why = element("span", { className: "why" });
  const error = element("p", { id: `error-${field.name}`, className: "error", role: "alert", hidden: true });
  const isSwitch = field.control === "checkbox";
  const node = element(
    "fieldset",
    { className: `field ${field.control}`, name: field.name, title: isFirst ? field.help : "" },
    element("div", { className: "label" }, ...(isSwitch ? control.nodes : []), label, why),
    !isSwitch && element("div", { className: "control" }, ...control.nodes),
    !isFirst && element("p", { className: "help" }, field.help),
    error,
  );
  node.querySelector(`#option-${field.name}`).setAttribute("aria-describedby", error.id);
  return { field, node, control, why, error };
}
