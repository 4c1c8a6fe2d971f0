// One run through a level. tests/page.sh holds this to the rules in src/play.rs.

/**
 * @typedef {(number | null)[][]} Grid
 * @typedef {'R' | 'D'} Move
 * @typedef {{row: number, column: number}} Pos
 * @typedef {Pos & {hp: number, wasted: number}} Stop The HP on leaving a cell, and the healing lost there.
 * @typedef {'walking' | 'won' | 'dead' | 'stuck'} State
 * @typedef {{go: Move} | {back: number}} Hint
 */

/** @type {Move[]} */
export const MOVES = ['D', 'R'];

/** @type {(pos: Pos, move: Move) => Pos} */
export const step = ({ row, column }, move) =>
  move === 'R' ? { row, column: column + 1 } : { row: row + 1, column };

/** How a cell changes the knight's HP. Nothing else in the page adds to it. */
class Rules {
  /** @param {number} maxHp It is infinite when there is none. */
  constructor(maxHp) {
    this.maxHp = maxHp;
  }

  /** @type {(hp: number) => number} What counts of this much HP. */
  trim = (hp) => Math.min(hp, this.maxHp);

  /** @type {(hp: number, value: number) => {hp: number, wasted: number}} */
  enter = (hp, value) => {
    const left = this.trim(hp + value);
    return { hp: left, wasted: hp + value - left };
  };

  /** @type {(after: number, value: number) => number} The least HP to enter a cell with, so as to leave with `after`. */
  required = (after, value) => {
    const hp = Math.max(1, after - value);
    return hp > this.maxHp ? Infinity : hp;
  };
}

export class Run {
  /**
   * @param {Grid} grid
   * @param {number | undefined} start Without it, the minimum.
   * @param {number | undefined} maxHp
   */
  constructor(grid, start, maxHp) {
    this.maxHp = maxHp;
    this.rules = new Rules(maxHp ?? Infinity);
    this.grid = grid;
    this.rows = grid.length;
    this.columns = grid[0].length;
    this.table = grid.map((cells) => cells.map(() => Infinity));
    for (let row = this.rows - 1; row >= 0; row--) {
      for (let column = this.columns - 1; column >= 0; column--) {
        const pos = { row, column };
        const exits = MOVES.map((move) => this.required(step(pos, move)));
        const [after, value] = [this.isGoal(pos) ? 1 : Math.min(...exits), this.value(pos)];
        if (value !== null) this.table[row][column] = this.rules.required(after, value);
      }
    }
    const minimum = this.table[0][0];
    this.start = this.rules.trim(start ?? (minimum < Infinity ? minimum : 1));
    this.isWinnable = this.start >= minimum;
    /** @type {Stop[]} */
    this.trail = [{ row: 0, column: 0, ...this.rules.enter(this.start, grid[0][0] ?? 0) }];
  }

  /** @type {(pos: Pos) => number | null} */
  value = ({ row, column }) => this.grid[row]?.[column] ?? null;

  /** @type {(pos: Pos) => number} */
  required = ({ row, column }) => this.table[row]?.[column] ?? Infinity;

  /** @type {(pos: Pos) => boolean} */
  isGoal = ({ row, column }) => row === this.rows - 1 && column === this.columns - 1;

  /** @returns {Stop} */
  get knight() {
    return this.trail[this.trail.length - 1];
  }

  /** @returns {State} */
  get state() {
    const { knight } = this;
    if (knight.hp <= 0) return 'dead';
    if (this.value(knight) === null) return 'stuck';
    if (this.isGoal(knight)) return 'won';
    return MOVES.some((move) => this.value(step(knight, move)) !== null) ? 'walking' : 'stuck';
  }

  /** @returns {string} */
  get moves() {
    return this.trail.slice(1).map((stop, index) => (stop.row > this.trail[index].row ? 'D' : 'R')).join('');
  }

  /** @param {string} moves Those that can't be made are left out. */
  set moves(moves) {
    this.trail.length = 1;
    for (const move of moves) this.go(move === 'D' ? 'D' : 'R');
  }

  /** @type {(move: Move) => Stop | null} */
  nextStop = (move) => {
    const pos = step(this.knight, move);
    const value = this.value(pos);
    return value === null || this.state !== 'walking' ? null : { ...pos, ...this.rules.enter(this.knight.hp, value) };
  };

  /** @type {(move: Move) => boolean} */
  go = (move) => {
    const stop = this.nextStop(move);
    if (stop) this.trail.push(stop);
    return stop !== null;
  };

  /** @returns {number | null} The first move, counted from 1, after which there was no way to win. */
  fatalMove() {
    const number = this.trail.findIndex((stop, index) => index > 0 && this.required(stop) > this.trail[index - 1].hp);
    return this.isWinnable && number > 0 ? number : null;
  }

  /** @returns {Hint | null} */
  hint() {
    const fatal = this.fatalMove();
    if (fatal !== null) return { back: this.trail.length - fatal };
    const go = MOVES.find((move) => this.required(step(this.knight, move)) <= this.knight.hp);
    return this.isWinnable && go ? { go } : null;
  }

  /** @returns {Pos[]} A route that survives, if there is one. */
  solution() {
    const route = this.isWinnable ? [{ row: 0, column: 0 }] : [];
    for (let pos = route[0]; pos && !this.isGoal(pos); route.push(pos)) {
      const [right, down] = [step(pos, 'R'), step(pos, 'D')];
      pos = this.required(down) <= this.required(right) ? down : right;
    }
    return route;
  }
}
