// The picture of a maze or a solid, and the controls that only look at it: views, pages and play.
"use strict";

class Stage {
  /** `still` is a picture for a browser that can't turn solids. */
  constructor(host, { onView = () => {}, still = "", alt = "The maze" } = {}) {
    host.innerHTML = `
      <div class="stage" id="stage">
        <img id="picture" hidden draggable="false">
        <svg id="board" tabindex="0" role="application" aria-label="The board. The arrow keys move." hidden>
          <image id="sheet"/><path id="trail"/><path id="hinted"/><circle id="player"/>
        </svg>
        <p class="turning" id="turning" hidden>Drag to turn it <button type="button" id="reset">Reset the view</button></p>
      </div>
      <div class="row looking">
        <span class="tabs" id="views"></span>
        <label class="switch" hidden><input type="checkbox" id="solution" autocomplete="off"> Show the solution</label>
        <button type="button" id="play" aria-pressed="false" hidden>Play</button>
        <span class="playing" id="playing" hidden>
          <button type="button" id="hint">Hint</button>
          <button type="button" id="again">Restart</button>
          <button type="button" id="smaller" aria-label="Zoom out">−</button>
          <button type="button" id="larger" aria-label="Zoom in">+</button>
          <span id="clock" role="timer"></span>
        </span>
      </div>
      <output id="status" class="quiet" aria-live="polite"></output>
      <div class="pages" id="pages" hidden></div>`;
    const viewer = typeof Viewer === "undefined" ? null : Viewer.within(byId("stage"));
    Object.assign(this, { onView, still, viewer, shown: { views: [] }, page: 0 });
    byId("picture").alt = alt;
    byId("reset").onclick = () => this.viewer.reset();
    byId("solution").onchange = ({ target }) => this.look(target.checked ? "answer" : this.lastPlain);
    byId("play").onclick = () => this.play(!this.game);
    byId("again").onclick = () => this.play(true);
    const actions = {
      hint: (game) => game.hint(),
      smaller: (game) => game.camera.zoom(1 / 1.5, game.dot),
      larger: (game) => game.camera.zoom(1.5, game.dot),
    };
    for (const [id, act] of Object.entries(actions)) {
      byId(id).onclick = () => {
        act(this.game);
        byId("board").focus({ preventScroll: true });
      };
    }
    new ResizeObserver(() => this.game?.camera.show()).observe(byId("stage"));
    setInterval(() => this.showTime(), 250);
    addEventListener("keydown", (event) => this.game?.press(event));
  }

  /** The view stays, unless `wanted` names another or the server now opens on another. */
  show(shown, wanted) {
    const before = this.shown;
    const has = (name) => shown.views.some((it) => it.name === name);
    const isSameBoard = JSON.stringify(before.board) === JSON.stringify(shown.board);
    this.shown = shown;
    if (!has(this.lastPlain)) this.lastPlain = shown.views[0]?.name;
    const tabs = shown.views.filter((it) => it.name !== "answer");
    const tab = ({ name, label }) => element("button", { value: name, onclick: () => this.look(name) }, label);
    byId("views").replaceChildren(...(tabs.length > 1 ? tabs.map(tab) : []));
    byId("solution").parentNode.hidden = !has("answer");
    byId("play").hidden = !shown.board && !shown.unplayable;
    byId("play").disabled = !shown.board;
    if (!this.game || !isSameBoard) this.play(false);
    // What was just changed is on the back of a solid only if it is the inscription.
    const front = wanted && this.view === "back" && "solid";
    const turned = wanted?.startsWith("inscription") ? "back" : front;
    this.look([wanted, turned, before.opens === shown.opens && this.view, shown.opens].find(has));
  }

  clear() {
    this.show({ views: [] });
    this.viewer?.forget();
  }

  look(name) {
    const { pages = [], mesh } = this.shown.views.find((it) => it.name === name) ?? {};
    if (name !== this.view) this.page = 0;
    if (name !== "answer") this.lastPlain = name;
    if (this.game && !["puzzle", "answer"].includes(name)) this.play(false);
    this.view = name;
    for (const tab of byId("views").children) tab.ariaPressed = tab.value === name;
    byId("solution").checked = name === "answer";
    byId("turning").hidden = !(mesh && this.viewer);
    byId("stage").classList.toggle("flat", pages.length > 0);
    if (this.viewer) this.viewer.canvas.hidden = !mesh;
    if (mesh && this.viewer) this.viewer.show(mesh, name);
    else if (mesh) this.say("This browser has no WebGL 2 to turn solids with.");
    const thumbnail = (src, at) => element(
      "button",
      { ariaLabel: `Page ${at + 1}`, onclick: () => this.turnTo(pages, at) },
      element("img", { src, alt: "", loading: "lazy" }),
    );
    byId("pages").replaceChildren(...(pages.length > 1 ? pages.map(thumbnail) : []));
    byId("pages").hidden = pages.length < 2;
    this.turnTo(mesh && !this.viewer ? [this.still] : pages, Math.max(0, Math.min(this.page, pages.length - 1)));
    this.onView(name);
  }

  turnTo(pages, page) {
    this.page = page;
    byId("picture").hidden = !pages[page];
    if (pages[page]) {
      byId("picture").src = pages[page];
      byId("sheet").setAttribute("href", pages[page]);
    }
    [...byId("pages").children].forEach((it, at) => (it.ariaPressed = at === page));
  }

  play(isOn) {
    if (isOn) {
      this.page = 0;
      this.look("puzzle");
      const [width, height] = this.shown.board.page;
      for (const [name, value] of Object.entries({ width, height })) byId("sheet").setAttribute(name, value);
    }
    byId("playing").hidden = !isOn;
    byId("play").ariaPressed = isOn;
    byId("board").toggleAttribute("hidden", !isOn);
    this.say(this.shown.unplayable ?? "");
    this.game = isOn ? new Game(byId("board"), this.shown.board, this.say) : null;
    this.showTime();
    if (!isOn) return;
    byId("board").focus({ preventScroll: true });
    const { top } = byId("stage").getBoundingClientRect();
    if (top < 0 || byId("status").getBoundingClientRect().bottom > innerHeight) scrollBy(0, top - 4);
  }

  showTime() {
    const seconds = this.game?.seconds ?? 0;
    byId("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }

  say(text) {
    byId("status").textContent = text;
  }
}
