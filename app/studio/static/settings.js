// What is being made: kept in the page's address, with a history to undo.

const SAME_GESTURE = 1000; // ms, within which changes to one field are undone together

export class Settings {
  /** Null for an address that names nothing, which shows the starters. */
  static parse(hash, { forms, starters }) {
    const given = new URLSearchParams(hash.slice(1));
    if (!given.size) return null;
    const from = Object.hasOwn(starters, given.get("from")) ? given.get("from") : null;
    const starter = starters[from];
    // Alone, a starter's name stands for its settings.
    if (starter && given.size === 1) return new Settings(starter.command, from, starter.format, { seed: "7", ...starter.options });
    const command = Object.hasOwn(forms, given.get("command")) ? given.get("command") : "make";
    const fields = new Map(forms[command].fields.map((it) => [it.name, it]));
    const known = [...given].filter(([name, value]) => value && fields.has(name));
    const options = Object.fromEntries(known.map(([name, value]) => [name, fields.get(name).control === "checkbox" || value]));
    // There is always a seed, so that a download or a bookmark is the maze that was shown.
    return new Settings(command, starter?.command === command ? from : null, given.get("format"), { seed: "0", ...options });
  }

  constructor(command, from, format, options) {
    Object.assign(this, { command, from, format, options, past: [], future: [] });
  }

  get hash() {
    const { command, from, format, options } = this;
    return `#${new URLSearchParams({ command, ...(from && { from }), ...(format && { format }), ...options })}`;
  }

  /** The newest choice goes last: of two that exclude each other, the server takes the later. */
  set(name, value, isTyped = false) {
    const { [name]: old, ...others } = this.options;
    if ((old ?? "") === value) return;
    if (!(isTyped && name === this.last && Date.now() - this.when < SAME_GESTURE)) this.past.push(this.options);
    Object.assign(this, { options: value ? { ...others, [name]: value } : others, future: [], last: name, when: Date.now() });
  }

  undo(from = this.past, to = this.future) {
    if (!from.length) return;
    to.push(this.options);
    Object.assign(this, { options: from.pop(), last: null });
  }

  redo() {
    this.undo(this.future, this.past);
  }
}
