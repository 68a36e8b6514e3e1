// Walking through a flat maze by keys, mouse or finger.

const KEYS = {
  arrowup: [0, -1], arrowdown: [0, 1], arrowleft: [-1, 0], arrowright: [1, 0],
  w: [0, -1], s: [0, 1], a: [-1, 0], d: [1, 0], q: [-1, -1], e: [1, -1], z: [-1, 1], c: [1, 1],
};
const FARTHEST_JUMP = 4; // moves that one touch may make, so that it can't solve the maze

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Game {
  /** `report` is given a sentence after every move. */
  constructor(svg, board, report) {
    Object.assign(this, { svg, board, report, trail: [{ cell: board.start }], moves: 0 });
    this.exits = board.centres.map(() => []);
    const stairs = new Set(board.stairs);
    board.passages.forEach(([a, b], index) => {
      const [near, far] = board.gates[index];
      const isStair = stairs.has(index);
      this.exits[a].push({ cell: b, near, far, isStair });
      this.exits[b].push({ cell: a, near: far, far: near, isStair });
    });
    svg.setAttribute("viewBox", `0 0 ${board.page.join(" ")}`);
    svg.onkeydown = (event) => this.press(event);
    svg.onpointerdown = svg.onpointermove = (event) => event.buttons && this.point(event);
    this.draw();
  }

  get here() {
    return this.trail.at(-1).cell;
  }

  get won() {
    return this.board.goals.includes(this.here);
  }

  press(event) {
    const direction = KEYS[event.key.toLowerCase()];
    const climbs = [" ", "Enter"].includes(event.key);
    if (!(direction || climbs) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (climbs) return this.climb();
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

  /** Take a stair, and of two the one that leads on. */
  climb() {
    const stairs = this.exits[this.here].filter((it) => it.isStair);
    this.walk([stairs.find((it) => it.cell !== this.trail.at(-2)?.cell) ?? stairs[0]].filter(Boolean));
  }

  point(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    const ways = new Map([[this.here, []]]);
    for (const [cell, way] of ways) {
      for (const exit of way.length < FARTHEST_JUMP ? this.exits[cell] : []) {
        if (!ways.has(exit.cell)) ways.set(exit.cell, [...way, exit]);
      }
    }
    const distance = (cell) => apart(this.board.centres[cell], [x, y]);
    const [nearest] = [...ways.keys()].sort((a, b) => distance(a) - distance(b));
    if (distance(nearest) < 1.5 * this.board.cell) this.walk(ways.get(nearest));
  }

  walk(exits) {
    for (const exit of exits) {
      if (this.won) break;
      if (exit.cell === this.trail.at(-2)?.cell) this.trail.pop();
      else this.trail.push(exit);
      this.moves += 1;
    }
    this.draw();
  }

  draw() {
    const { centres, cell } = this.board;
    // The line lifts where a passage goes under a bridge, across a wrap or to another level.
    const steps = this.trail.map((it) => (it.near ? `L${it.near}M${it.far}L` : "M") + centres[it.cell]);
    const [line, player] = this.svg.children;
    line.setAttribute("d", steps.join(""));
    line.setAttribute("stroke-width", 0.26 * cell);
    const [cx, cy] = centres[this.here];
    for (const [name, value] of Object.entries({ cx, cy, r: 0.3 * cell, "stroke-width": 0.06 * cell })) {
      player.setAttribute(name, value);
    }
    this.svg.classList.toggle("won", this.won);
    const count = `${this.moves} move${this.moves === 1 ? "" : "s"}`;
    const hint = "Drag from the dot, or use the arrow keys; Q, E, Z and C move on a slant.";
    const atStair = this.exits[this.here].some((it) => it.isStair);
    const advice = atStair ? ". To take the stair, touch its other end or press Space." : "";
    this.report(this.won ? `You reached the goal in ${count}.` : this.moves ? count + advice : hint);
  }
}
