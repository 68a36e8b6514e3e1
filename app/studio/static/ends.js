// Setting the start and the goal of a photographed maze by a click.

export class Ends {
  constructor(changed) {
    const button = (end) => element("button", { value: end, onclick: () => this.arm(end) }, `Click the ${end}`);
    this.buttons = element("span", { className: "tabs", id: "ends", hidden: true }, button("start"), button("goal"));
    byId("views").before(this.buttons);
    byId("stage").insertAdjacentHTML("beforeend", '<svg id="pins" hidden><circle class="start"/><circle class="goal"/></svg>');
    const pins = byId("pins");
    pins.onclick = ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(pins.getScreenCTM().inverse());
      if (x < 0 || y < 0 || x >= this.size[0] || y >= this.size[1]) return;
      const { end } = this;
      this.pin(end, [x, y]);
      this.arm(end === "start" ? "goal" : "start");
      changed(end, `${Math.floor(x)},${Math.floor(y)}px`);
    };
    this.arm("start");
  }

  arm(end) {
    this.end = end;
    for (const it of this.buttons.children) it.ariaPressed = it.value === end;
  }

  pin(end, at) {
    const [cx, cy] = at ?? [0, 0];
    const place = { cx, cy, r: at ? Math.max(...this.size) / 70 : 0 };
    for (const [name, value] of Object.entries(place)) byId("pins").querySelector(`.${end}`).setAttribute(name, value);
  }

  /** An end that was `refused` is the one to click again. */
  show(photograph, options, refused) {
    if (["start", "goal"].includes(refused)) this.arm(refused);
    this.buttons.hidden = !photograph;
    byId("pins").toggleAttribute("hidden", !photograph);
    if (!photograph) return;
    this.size = photograph.size;
    byId("pins").setAttribute("viewBox", `0 0 ${this.size.join(" ")}`);
    ["start", "goal"].forEach((end, at) => this.pin(end, options[end]?.match(/^(\d+),(\d+)px$/)?.slice(1) ?? photograph.ends?.[at]));
  }
}
