// Draws the cells that are in view, 100 units a side, and turns touches into moves.

import { MOVES } from './rules.js';
import { art, element, signed } from './dom.js';

/** @import { Pos } from './rules.js' */
/** @import { Game } from './game.js' */
/** @import { KindAt } from './kinds.js' */

/** In pixels. A level whose cells or numbers would be smaller scrolls. */
const [SMALLEST_SIDE, SMALLEST_NUMBER] = [20, 11];
const [SCROLLING_SIDE, LARGEST_SIDE] = [44, 110];
const SMALLEST_WITH_ICON = 44;
/** The font size of a number that has a small cell to itself, and the width that it may take. */
const [LONE_NUMBER, NUMBER_ROOM] = [48, 90];
/** The width of a digit, and the least to which it is squeezed, in font sizes. */
const [DIGIT, SQUEEZED_DIGIT] = [0.66, 0.5];
const SHORTEST_SWIPE = 24;
const BRICKS = 'M3 34H97M3 66H97M50 3V34M27 34V66M73 34V66M50 66V97';

/** @type {(style: string, more?: string) => string} */
const square = (style, more = '') => `<rect class="${style}" x="3" y="3" width="94" height="94" rx="10" ${more}/>`;

/** @type {(pos: Pos, shapes: string) => string} */
const at = ({ row, column }, shapes) => `<g transform="translate(${column * 100} ${row * 100})">${shapes}</g>`;

/** @type {(style: string, cells: Pos[]) => string} */
const line = (style, cells) =>
  `<polyline class="${style}" points="${cells.map((pos) => `${pos.column * 100 + 50},${pos.row * 100 + 50}`).join(' ')}"/>`;

/** @type {(text: string, size: number, room: number) => number} */
const fittedSize = (text, size, room) => Math.min(size, room / (SQUEEZED_DIGIT * text.length));

/** @type {(value: number, y: number, largest: number, room?: number) => string} */
function label(value, y, largest, room = NUMBER_ROOM) {
  const text = signed(value);
  const size = fittedSize(text, largest, room);
  const squeeze = size * DIGIT * text.length > room ? ` textLength="${room}" lengthAdjust="spacingAndGlyphs"` : '';
  return `<text x="50" y="${y}" font-size="${size}"${squeeze}>${text}</text>`;
}

export class Board {
  /**
   * @param {Game} game
   * @param {KindAt} kindAt
   */
  constructor(game, kindAt) {
    this.game = game;
    this.kindAt = kindAt;
    this.side = SCROLLING_SIDE;
    this.takesSwipes = true;
    /** @type {Pos | undefined} The cell that was last brought into view. */
    this.followed = undefined;
    this.largest = game.run.grid.flat().reduce((/** @type {number} */ most, value) => Math.max(most, Math.abs(value ?? 0)), 1);
  }

  /** Fits the level to the room that there is, and follows the knight or the help if that has moved. */
  show() {
    const [frame, map, { run: { rows, columns, knight }, reveal }] = [element('board'), element('map'), this.game];
    const fitting = Math.floor(Math.min(frame.offsetWidth / columns, (frame.offsetHeight - 1) / rows));
    const readable = Math.ceil((100 * SMALLEST_NUMBER) / fittedSize(signed(-this.largest), LONE_NUMBER, NUMBER_ROOM));
    const isWhole = fitting >= Math.max(SMALLEST_SIDE, readable);
    const side = isWhole ? Math.min(fitting, LARGEST_SIDE) : Math.max(SCROLLING_SIDE, readable);
    map.setAttribute('viewBox', `0 0 ${columns * 100} ${rows * 100}`);
    map.setAttribute('aria-label', `A dungeon of ${rows} rows and ${columns} columns`);
    Object.assign(map.style, { width: `${columns * side}px`, height: `${rows * side}px` });
    // Where the level or the page scrolls, a swipe is for that.
    this.takesSwipes = isWhole && document.documentElement.scrollHeight <= innerHeight + 1;
    map.classList.toggle('swiped', this.takesSwipes);
    const followed = reveal?.pos ?? knight;
    if (followed !== this.followed || side !== this.side) {
      frame.scrollTo(followed.column * side - frame.clientWidth / 3, followed.row * side - frame.clientHeight / 3);
    }
    Object.assign(this, { followed, side });
    this.draw();
  }

  /** @type {(across: number, down: number) => void} Scrolls a few cells that way. */
  look = (across, down) => element('board').scrollBy(3 * this.side * across, 3 * this.side * down);

  draw() {
    const [frame, { run, reveal, standing }] = [element('board'), this.game];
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
      standing.hasGivenUp ? line('solution', run.solution()) : '',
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
      return art('art-princess', 50, 32, 54) + label(value, 78, this.side < SMALLEST_WITH_ICON ? LONE_NUMBER : 28);
    }
    if (isHere) return '';
    if (this.isCrossed(pos)) {
      const style = run.trail[pos.row + pos.column].wasted ? 'stop wasted' : 'stop';
      if (!value) return '';
      const fitsRing = fittedSize(signed(value), 30, 54) * this.side >= 100 * SMALLEST_NUMBER;
      return fitsRing ? `<circle class="${style}" cx="50" cy="50" r="30"/>${label(value, 50, 30, 54)}` : square(style) + label(value, 50, LONE_NUMBER);
    }
    const icon = this.kindAt(pos)?.figure;
    if (this.side < SMALLEST_WITH_ICON) return value ? label(value, 50, LONE_NUMBER) : '';
    if (!value) return icon ? art(icon, 50, 50, 46) : '';
    const figure = icon ? art(icon, 50, 35, 48) : art(value < 0 ? 'art-fire' : 'art-potion', 50, 35, 20 + 32 * this.weight(value));
    return figure + label(value, 78, 28);
  };

  /** @type {(down: PointerEvent, up: PointerEvent) => Pos | null} The cell that was tapped, unless it was a swipe. */
  tapped = (down, up) => {
    if (Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) >= SHORTEST_SWIPE) return null;
    const { left, top } = element('map').getBoundingClientRect();
    return { row: Math.floor((down.clientY - top) / this.side), column: Math.floor((down.clientX - left) / this.side) };
  };

  /** @type {(down: PointerEvent, up: PointerEvent) => void} A swipe up does nothing, since that is how people scroll. */
  swipe = (down, up) => {
    const [across, along] = [up.clientX - down.clientX, up.clientY - down.clientY];
    if (!this.takesSwipes) return;
    if (Math.abs(across) <= Math.abs(along)) {
      if (along > 0) this.game.go('D');
    } else if (across > 0) this.game.go('R');
    else this.game.stepBack();
  };
}
