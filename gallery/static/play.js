// Walking through a flat maze by keys, mouse or finger.
"use strict";

const KEYS = {
  arrowup: [0, -1], arrowdown: [0, 1], arrowleft: [-1, 0], arrowright: [1, 0],
  w: [0, -1], s: [0, 1], a: [-1, 0], d: [1, 0], q: [-1, -1], e: [1, -1], z: [-1, 1], c: [1, 1],
};
const FARTHEST_JUMP = 4; // moves that one touch may make, so that it can't solve the maze

// In cells: how near a drag must be to draw the dot on, and how far past a gap it must go.
const PULL = 0.6, LAG = 0.08;

const HINTED_MOVES = 6;
const GRIP = 1.5; // cells: a drag that begins farther from the dot moves the view

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

function toSegment(point, a, b) {
  const along = ((point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])) / (apart(a, b) ** 2 || 1);
  return apart(point, between(a, b, Math.max(0, Math.min(1, along))));
}

class Game {
  /** `report` is given a sentence after every move. */
  constructor(svg, board, report) {
    Object.assign(this, { svg, board, report, trail: [{ cell: board.start }], moves: 0, passed: 0, hints: 0, hinted: [] });
    this.exits = board.centres.map(() => []);
    const stairs = new Set(board.stairs);
    board.passages.forEach(([a, b], index) => {
      const [near, far] = board.gates[index];
      const isStair = stairs.has(index);
      // A tunnel can be followed under its bridge; a stair or a wrap is a leap.
      const isLeap = isStair || apart(near, far) > 1.6 * board.cell;
      this.exits[a].push({ cell: b, near, far, isStair, isLeap });
      this.exits[b].push({ cell: a, near: far, far: near, isStair, isLeap });
    });
    this.camera = new Camera(svg, board);
    // The view moves only once the finger lifts, or the board would slide away under it.
    svg.onpointerdown = (event) => {
      if (!event.isPrimary) return;
      svg.setPointerCapture(event.pointerId);
      this.down = { moves: this.moves, at: this.onPage(event) };
      this.touch(this.down.at);
      this.isPanning = this.camera.isZoomed && apart(this.down.at, this.dot) > GRIP * board.cell;
    };
    svg.onpointermove = (event) => {
      if (!this.down || !event.isPrimary) return;
      const point = this.onPage(event);
      if (this.isPanning) this.camera.pan(this.down.at.map((it, axis) => it - point[axis]));
      else this.drag(point);
    };
    svg.onpointerup = svg.onpointercancel = (event) => {
      if (!this.down || !event.isPrimary) return;
      const isOnDot = [this.down.at, this.pointer].every((it) => apart(it, this.dot) < PULL * board.cell);
      if (isOnDot && this.down.moves === this.moves) this.climb();
      this.down = null;
      if (!this.isPanning) this.camera.follow(this.dot);
    };
    this.draw();
  }

  get dot() {
    return this.board.centres[this.here];
  }

  /** From the first move until now, or until the win. */
  get seconds() {
    return this.began ? Math.floor(((this.ended ?? Date.now()) - this.began) / 1000) : 0;
  }

  get here() {
    return this.trail.at(-1).cell;
  }

  get won() {
    return this.board.goals.includes(this.here) && this.passed === this.board.via.length;
  }

  press(event) {
    const direction = KEYS[event.key.toLowerCase()];
    const climbs = [" ", "Enter"].includes(event.key);
    if (!(direction || climbs) || event.ctrlKey || event.metaKey || event.altKey) return;
    const hasOwnUse = climbs ? "a, button, input, select, summary, textarea" : "input:not([type=checkbox]), select, textarea";
    if (event.target.closest(hasOwnUse)) return;
    event.preventDefault();
    if (climbs) this.climb();
    else this.head(direction);
    this.camera.follow(this.dot);
  }

  head(direction) {
    const centre = this.board.centres[this.here];
    const cameFrom = this.trail.at(-2)?.cell;
    const fit = ({ near, cell }) => {
      const along = (near[0] - centre[0]) * direction[0] + (near[1] - centre[1]) * direction[1];
      // Of two ways that fit alike, take the one that leads on.
      return along / apart(near, centre) / Math.hypot(...direction) - (cell === cameFrom ? 0.02 : 0);
    };
    const [best] = this.exits[this.here].filter((it) => !it.isStair).sort((a, b) => fit(b) - fit(a));
    if (best && fit(best) > 0.4) this.walk([best]);
  }

  /** Take a stair or a wrap, and of two the one that leads on. */
  climb() {
    const stairs = this.exits[this.here].filter((it) => it.isLeap);
    this.walk([stairs.find((it) => it.cell !== this.trail.at(-2)?.cell) ?? stairs[0]].filter(Boolean));
  }

  onPage({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [x, y];
  }

  /** Go to the cell that is touched, if it is a few moves away. */
  touch(point) {
    const ways = new Map([[this.here, []]]);
    for (const [cell, way] of ways) {
      for (const exit of way.length < FARTHEST_JUMP ? this.exits[cell] : []) {
        if (!ways.has(exit.cell)) ways.set(exit.cell, [...way, exit]);
      }
    }
    const distance = (cell) => apart(this.board.centres[cell], point);
    const [nearest] = [...ways.keys()].sort((a, b) => distance(a) - distance(b));
    if (distance(nearest) < 1.5 * this.board.cell) this.walk(ways.get(nearest));
    Object.assign(this, { pointer: point, leaps: new Map() });
    this.noteLeaps();
  }

  /** Follow the pointer's own track, one passage at a time, so that the dot takes no other way. */
  drag(point) {
    const steps = Math.ceil(apart(this.pointer, point) / (0.15 * this.board.cell));
    for (let step = 1; step <= steps && !this.won; step++) {
      const at = between(this.pointer, point, step / steps);
      while (!this.won && this.follow(at)) this.noteLeaps();
      this.leap(at);
    }
    this.pointer = point;
    this.draw();
  }

  follow(point) {
    const { cell } = this.board;
    const distance = (exit) => this.toPassages(exit.cell, point);
    const [best] = this.exits[this.here].filter((it) => !it.isLeap).sort((a, b) => distance(a) - distance(b));
    const moves = best && distance(best) < Math.min(PULL * cell, this.toPassages(this.here, point) - LAG * cell);
    if (moves) this.step(best);
    return moves;
  }

  /** How far a point is from this cell's halves of its passages. */
  toPassages(cell, point) {
    const centre = this.board.centres[cell];
    const ends = this.exits[cell].map(({ near, far, isLeap }) => (isLeap ? near : between(near, far, 0.5)));
    return Math.min(...ends.map((end) => toSegment(point, centre, end)));
  }

  /** On its way to a stair's other end the pointer pulls the dot astray, so this is kept to undo. */
  noteLeaps() {
    for (const exit of this.exits[this.here]) {
      if (exit.isLeap && !this.leaps.has(exit.cell)) this.leaps.set(exit.cell, [{ trail: [...this.trail], moves: this.moves, passed: this.passed }, exit]);
    }
  }

  leap(point) {
    const { centres, cell } = this.board;
    if (apart(point, centres[this.here]) < PULL * cell) return;
    for (const [before, exit] of this.leaps.values()) {
      if (apart(point, centres[exit.cell]) > 0.35 * cell) continue;
      Object.assign(this, before, { trail: [...before.trail] });
      this.step(exit);
      return this.noteLeaps();
    }
  }

  step(exit) {
    if (exit.cell === this.trail.at(-2)?.cell) this.trail.pop();
    else this.trail.push(exit);
    this.moves += 1;
    if (exit.cell === this.board.via[this.passed]) this.passed += 1;
    this.hinted = exit.cell === this.hinted[0]?.cell ? this.hinted.slice(1) : [];
    this.began ??= Date.now();
    if (this.won) this.ended = Date.now();
  }

  /** Show the next few moves toward the next place to pass, or else toward the nearest goal. */
  hint() {
    if (this.won) return;
    const { via, goals } = this.board;
    const targets = this.passed < via.length ? [via[this.passed]] : goals;
    const toTarget = new Map(targets.map((cell) => [cell, 0]));
    for (const [cell, moves] of toTarget) {
      for (const exit of this.exits[cell]) if (!toTarget.has(exit.cell)) toTarget.set(exit.cell, moves + 1);
    }
    this.hinted = [];
    for (let cell = this.here; toTarget.get(cell) && this.hinted.length < HINTED_MOVES; cell = this.hinted.at(-1).cell) {
      this.hinted.push(this.exits[cell].find((it) => toTarget.get(it.cell) < toTarget.get(cell)));
    }
    this.hints += 1;
    this.camera.follow(this.dot);
    this.draw();
  }

  walk(exits) {
    for (const exit of exits) if (!this.won) this.step(exit);
    this.draw();
  }

  draw() {
    const { centres, cell } = this.board;
    // The line lifts where a passage goes under a bridge, across a wrap or to another level.
    const line = (exits) => exits.map((it) => (it.near ? `L${it.near}M${it.far}L` : "M") + centres[it.cell]).join("");
    const [trail, hinted, player] = ["trail", "hinted", "player"].map(byId);
    trail.setAttribute("d", line(this.trail));
    hinted.setAttribute("d", line([{ cell: this.here }, ...this.hinted]));
    hinted.setAttribute("stroke-dasharray", `0 ${0.5 * cell}`);
    for (const it of [trail, hinted]) it.setAttribute("stroke-width", 0.26 * cell);
    const [cx, cy] = centres[this.here];
    for (const [name, value] of Object.entries({ cx, cy, r: 0.3 * cell, "stroke-width": 0.06 * cell })) {
      player.setAttribute(name, value);
    }
    this.svg.classList.toggle("won", this.won);
    this.report(this.status);
  }

  /** Whether any passage runs neither straight across nor straight down. */
  get hasSlants() {
    const { centres, passages, stairs, cell } = this.board;
    const isSlanted = ([from, to]) => centres[from].every((it, axis) => Math.abs(it - centres[to][axis]) > cell / 2 - 0.1);
    return passages.some((it, index) => isSlanted(it) && !stairs.includes(index));
  }

  get status() {
    const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
    const moves = counted(this.moves, "move");
    if (this.won) return `You reached the goal in ${moves}${this.hints ? `, with ${counted(this.hints, "hint")}` : ""}.`;
    if (this.board.goals.includes(this.here)) return `Not yet: first pass place ${this.passed + 1}.`;
    const leap = this.exits[this.here].find((it) => it.isLeap);
    if (leap) return `Tap the dot or press Space to ${leap.isStair ? "take the stair" : "go round the edge"}.`;
    if (this.moves) return moves + (this.passed < this.board.via.length ? `. Next is place ${this.passed + 1}.` : "");
    const keys = `, or use the arrow keys${this.hasSlants ? "; Q, E, Z and C move on a slant" : ""}`;
    return `Drag from the dot${matchMedia("(hover: hover)").matches ? keys : ""}.${this.camera.isZoomed ? " Press − to see more." : ""}`;
  }
}
