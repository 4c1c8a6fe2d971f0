// Draws the cells that are in view, 100 units a side, and turns touches into moves.

import { MOVES } from './rules.js';
import { signed } from './game.js';

/** @import { Pos } from './rules.js' */
/** @import { Game } from './game.js' */
/** @import { KindAt } from './kinds.js' */

/** In pixels. A level whose cells would be smaller scrolls. */
const [SMALLEST_SIDE, SCROLLING_SIDE, LARGEST_SIDE] = [20, 44, 110];
const SMALLEST_WITH_ICON = 44;
const SHORTEST_SWIPE = 24;
const BRICKS = 'M3 34H97M3 66H97M50 3V34M27 34V66M73 34V66M50 66V97';

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string, x: number, y: number, side: number) => string} */
export const art = (id, x, y, side) =>
  `<use href="#${id}" x="${x - side / 2}" y="${y - side / 2}" width="${side}" height="${side}"/>`;

/** @type {(style: string, more?: string) => string} */
const square = (style, more = '') => `<rect class="${style}" x="3" y="3" width="94" height="94" rx="10" ${more}/>`;

/** @type {(pos: Pos, shapes: string) => string} */
const at = ({ row, column }, shapes) => `<g transform="translate(${column * 100} ${row * 100})">${shapes}</g>`;

/** @type {(style: string, cells: Pos[]) => string} */
const line = (style, cells) =>
  `<polyline class="${style}" points="${cells.map((pos) => `${pos.column * 100 + 50},${pos.row * 100 + 50}`).join(' ')}"/>`;

/** @type {(value: number, y: number, size: number, room: number) => string} */
const label = (value, y, size, room) =>
  `<text x="50" y="${y}" font-size="${Math.min(size, (room * 1.45) / signed(value).length)}">${signed(value)}</text>`;

export class Board {
  /**
   * @param {Game} game
   * @param {KindAt} kindAt
   */
  constructor(game, kindAt) {
    this.game = game;
    this.kindAt = kindAt;
    this.side = SCROLLING_SIDE;
    this.isWhole = true;
    this.largest = game.run.grid.flat().reduce((/** @type {number} */ most, value) => Math.max(most, Math.abs(value ?? 0)), 1);
  }

  /** Fits the level to the room that there is, and brings the knight into view. */
  show() {
    const [frame, map, { rows, columns, knight }] = [element('board'), element('map'), this.game.run];
    const fitting = Math.floor(Math.min(frame.offsetWidth / columns, (frame.offsetHeight - 1) / rows));
    this.isWhole = fitting >= SMALLEST_SIDE;
    const side = (this.side = this.isWhole ? Math.min(fitting, LARGEST_SIDE) : SCROLLING_SIDE);
    map.setAttribute('viewBox', `0 0 ${columns * 100} ${rows * 100}`);
    map.setAttribute('aria-label', `A dungeon of ${rows} rows and ${columns} columns`);
    map.classList.toggle('whole', this.isWhole);
    Object.assign(map.style, { width: `${columns * side}px`, height: `${rows * side}px` });
    frame.scrollTo(knight.column * side - frame.clientWidth / 3, knight.row * side - frame.clientHeight / 3);
    this.draw();
  }

  draw() {
    const [frame, { run, reveal, attempt }] = [element('board'), this.game];
    /** @type {(from: number, length: number, end: number) => number[]} */
    const span = (from, length, end) => {
      const first = Math.max(0, Math.floor(from / this.side) - 3);
      const last = Math.min(end, Math.ceil((from + length) / this.side) + 3);
      return Array.from({ length: last - first }, (_, index) => first + index);
    };
    const columns = span(frame.scrollLeft, frame.clientWidth, run.columns);
    const shown = span(frame.scrollTop, frame.clientHeight, run.rows).flatMap((row) => columns.map((column) => ({ row, column })));
    element('cells').innerHTML = [
      ...shown.map((pos) => at(pos, this.ground(pos))),
      attempt.hasGivenUp ? line('solution', run.solution()) : '',
      line('trail', run.trail),
      ...shown.map((pos) => at(pos, this.contents(pos))),
    ].join('');
    const open = MOVES.flatMap((move) => run.nextStop(move) ?? []).map((pos) => at(pos, square('open')));
    element('marks').innerHTML = open.join('') + (reveal ? at(reveal.pos, square('pointed')) : '');
    const aside = run.isGoal(run.knight) ? 18 : 0;
    element('figure').style.transform = `translate(${run.knight.column * 100 - aside}px, ${run.knight.row * 100}px)`;
    element('figure').classList.toggle('fallen', run.state === 'dead');
  }

  /** @type {(pos: Pos) => boolean} */
  isCrossed = ({ row, column }) => this.game.run.trail[row + column]?.row === row;

  /** @type {(value: number) => number} From 0 to 1. */
  weight = (value) => Math.sqrt(Math.abs(value) / this.largest);

  /** @type {(pos: Pos) => string} */
  ground = (pos) => {
    const value = this.game.run.value(pos);
    if (value === null) return `${square('wall')}<path class="mortar" d="${BRICKS}"/>`;
    if (this.isCrossed(pos)) return square('crossed');
    return square('floor') + square(value < 0 ? 'damage' : 'healing', `opacity="${0.62 * this.weight(value)}"`);
  };

  /** @type {(pos: Pos) => string} */
  contents = (pos) => {
    const { run } = this.game;
    const [value, isHere] = [run.value(pos) ?? 0, pos.row === run.knight.row && pos.column === run.knight.column];
    if (run.isGoal(pos)) {
      if (isHere || !value) return art('art-princess', isHere ? 70 : 50, 50, 72);
      return art('art-princess', 50, 32, 54) + label(value, 78, this.side < SMALLEST_WITH_ICON ? 40 : 28, 88);
    }
    if (isHere) return '';
    if (this.isCrossed(pos)) {
      const style = run.trail[pos.row + pos.column].wasted ? 'stop wasted' : 'stop';
      return value ? `<circle class="${style}" cx="50" cy="50" r="30"/>${label(value, 50, 30, 54)}` : '';
    }
    const icon = this.kindAt(pos)?.figure;
    if (this.side < SMALLEST_WITH_ICON) return value ? label(value, 50, 48, 88) : '';
    if (!value) return icon ? art(icon, 50, 50, 46) : '';
    const figure = icon ? art(icon, 50, 35, 48) : art(value < 0 ? 'art-fire' : 'art-potion', 50, 35, 20 + 32 * this.weight(value));
    return figure + label(value, 78, 28, 88);
  };

  /**
   * A swipe moves only where it isn't needed for scrolling.
   * @param {PointerEvent} down
   * @param {PointerEvent} up
   */
  touch(down, up) {
    const [across, along] = [up.clientX - down.clientX, up.clientY - down.clientY];
    const far = Math.abs(across) > Math.abs(along) ? across : along;
    if (Math.abs(far) < SHORTEST_SWIPE) {
      const { left, top } = element('map').getBoundingClientRect();
      this.game.tap({ row: Math.floor((down.clientY - top) / this.side), column: Math.floor((down.clientX - left) / this.side) });
    } else if (this.isWhole) {
      if (far < 0) this.game.stepBack();
      else this.game.go(far === across ? 'R' : 'D');
    }
  }
}
