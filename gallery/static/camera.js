// Which part of the board is in view. Where cells would be too small to play, it zooms and follows.
"use strict";

// Pixels across a cell: the least that can be played, and what a smaller one is enlarged to.
const BY_FINGER = { least: 18, zoomed: 34 }, BY_MOUSE = { least: 9, zoomed: 18 };
const LARGEST_CELL = 90;
const STEADY = 0.22; // of the view, on each side of its middle: a dot within this does not move it

class Camera {
  constructor(svg, board) {
    Object.assign(this, { svg, board, middle: board.centres[board.start] });
    const { least, zoomed } = matchMedia("(pointer: coarse)").matches || innerWidth < 600 ? BY_FINGER : BY_MOUSE;
    this.scale = this.whole * board.cell < least ? zoomed / board.cell : 0;
    this.show();
  }

  /** The scale, in pixels to a mm, at which all of the page is in view. */
  get whole() {
    const { width, height } = this.svg.getBoundingClientRect();
    return Math.min(width / this.board.page[0], height / this.board.page[1]);
  }

  get isZoomed() {
    return this.scale > this.whole;
  }

  /** The width and height of the view, in mm. */
  get size() {
    const { width, height } = this.svg.getBoundingClientRect();
    const scale = Math.max(this.scale, this.whole);
    return scale ? [width / scale, height / scale] : this.board.page;
  }

  zoom(factor, about) {
    this.scale = Math.min(Math.max(this.scale, this.whole) * factor, LARGEST_CELL / this.board.cell);
    this.middle = about;
    this.show();
  }

  pan([across, down]) {
    this.middle = [this.middle[0] + across, this.middle[1] + down];
    this.show();
  }

  follow(point) {
    const { size } = this;
    if (point.some((it, axis) => Math.abs(it - this.middle[axis]) > STEADY * size[axis])) this.middle = point;
    this.show();
  }

  show() {
    const { size, board: { page } } = this;
    const within = (it, axis) => Math.max(size[axis] / 2, Math.min(page[axis] - size[axis] / 2, it));
    this.middle = this.middle.map((it, axis) => (size[axis] >= page[axis] ? page[axis] / 2 : within(it, axis)));
    this.svg.setAttribute("viewBox", [...this.middle.map((it, axis) => it - size[axis] / 2), ...size].join(" "));
  }
}
