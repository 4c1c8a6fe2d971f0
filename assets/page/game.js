// A run, the help that the player has had with it, and what the page says about both.

import { MOVES, step } from './rules.js';
import { count } from './dom.js';

/** @import { Move, Pos, Run } from './rules.js' */
/** @import { Standing } from './progress.js' */

export const WAYS = { R: 'right', D: 'down' };

/** @type {(standing: Standing) => number} */
const starsFor = ({ hasGivenUp, hasHadHint, hasSteppedBack }) => (hasGivenUp ? 1 : 3 - Number(hasHadHint) - Number(hasSteppedBack));

export class Game {
  /**
   * @param {Run} run
   * @param {Standing} standing
   * @param {(moves: string) => void} onAttempt It is told of each attempt as that ends.
   */
  constructor(run, standing, onAttempt) {
    this.run = run;
    this.standing = standing;
    this.onAttempt = onAttempt;
    run.moves = standing.moves;
    /** @type {{text: string, pos: Pos} | null} It lasts until the next move. */
    this.reveal = null;
    /** @type {{moves: string, hasSteppedBack: boolean} | null} */
    this.beforeRestart = null;
  }

  /** @returns {number} What a win now would get. */
  get stars() {
    return starsFor(this.standing);
  }

  /** @type {(help: Partial<Standing>) => number} The stars that the player can no longer gain after this help. */
  cost = (help) => {
    const best = this.standing.stars;
    return Math.max(best, this.stars) - Math.max(best, starsFor({ ...this.standing, ...help }));
  };

  /** @returns {boolean} */
  get canBeHelped() {
    return this.run.isWinnable && this.run.state !== 'won';
  }

  /** @returns {boolean} */
  get isLost() {
    return this.run.state === 'dead' || this.run.state === 'stuck';
  }

  /** @returns {Standing} Brought up to date with the run. */
  record() {
    const stars = Math.max(this.standing.stars, this.run.state === 'won' ? this.stars : 0);
    return Object.assign(this.standing, { moves: this.run.moves, stars });
  }

  endAttempt() {
    if (this.standing.isAttempting) this.onAttempt(this.run.moves);
    this.standing.isAttempting = false;
  }

  /** @param {Move} move */
  go(move) {
    if (!this.run.go(move)) return;
    this.reveal = this.beforeRestart = null;
    this.standing.isAttempting = true;
    if (this.run.state !== 'walking') this.endAttempt();
  }

  /** @param {number} moves Going back to the start is free, however it is done. */
  rewindTo(moves) {
    if (moves < 0 || moves >= this.run.trail.length - 1) return;
    this.endAttempt();
    this.run.trail.length = moves + 1;
    this.standing.hasSteppedBack = moves > 0;
    this.reveal = null;
  }

  stepBack() {
    this.rewindTo(this.run.trail.length - 2);
  }

  undo() {
    if (!this.beforeRestart) return this.stepBack();
    this.run.moves = this.beforeRestart.moves;
    this.standing.hasSteppedBack = this.beforeRestart.hasSteppedBack;
    this.reveal = this.beforeRestart = null;
  }

  restart() {
    if (this.run.trail.length === 1) return;
    this.beforeRestart = { moves: this.run.moves, hasSteppedBack: this.standing.hasSteppedBack };
    this.rewindTo(0);
  }

  /** @param {Pos} pos The next cell, or one on the trail. */
  tap({ row, column }) {
    const isAt = (/** @type {Pos | undefined} */ pos) => pos?.row === row && pos.column === column;
    const move = MOVES.find((way) => isAt(step(this.run.knight, way)));
    if (move) this.go(move);
    else if (isAt(this.run.trail[row + column])) this.rewindTo(row + column);
  }

  askForHint() {
    const [hint, { trail, knight }] = [this.run.hint(), this.run];
    if (!hint) return;
    this.standing.hasHadHint = true;
    this.reveal = 'go' in hint
      ? { text: `It is safe to go ${WAYS[hint.go]}.`, pos: step(knight, hint.go) }
      : { text: `This run can't be won. Step back ${count(hint.back, 'move')}.`, pos: trail[trail.length - 1 - hint.back] };
  }

  showFatalMove() {
    const number = this.run.fatalMove();
    if (number === null || !this.isLost) return;
    this.standing.hasHadHint = true;
    this.reveal = { text: `The run was doomed by move ${number}.`, pos: this.run.trail[number] };
  }

  giveUp() {
    if (!this.canBeHelped) return;
    this.standing.hasGivenUp = true;
    this.reveal = null;
  }

  /** @returns {string} Why the level can't be won, or nothing if it can. */
  get obstacle() {
    const { run } = this;
    if (run.isWinnable) return '';
    if (run.table[0][0] < Infinity) return `This level can't be won with ${run.start} HP.`;
    return `This level can't be won: ${run.maxHp === undefined ? 'walls close every way' : `there is no route under its maximum of ${run.maxHp} HP`}.`;
  }

  /** @type {(describe: (pos: Pos) => string) => string} */
  status = (describe) => {
    const { run, standing, reveal, stars } = this;
    const help = reveal?.text ?? (standing.hasGivenUp ? 'The yellow line is a route that survives.' : this.obstacle);
    if (run.state === 'won') {
      const costs = standing.hasGivenUp ? ['giving up'] : [standing.hasHadHint && 'a hint', standing.hasSteppedBack && 'a step back'].filter(Boolean);
      const reason = costs.length ? `, after ${costs.join(' and ')}` : '';
      const best = standing.stars > stars ? ` You keep your best of ${standing.stars}.` : '';
      return `You won, with ${run.knight.hp} HP left! ${count(stars, 'star')} of 3${reason}.${best}`;
    }
    if (run.state === 'dead') return `You lost: the knight has fallen. ${help}`;
    if (run.state === 'stuck') return `You lost: this is a dead end. ${help}`;
    const before = run.trail.at(-2)?.hp ?? run.start;
    const waste = run.knight.wasted ? ` That is the maximum, so ${run.knight.wasted} HP is wasted.` : '';
    const change = `${describe(run.knight)}: from ${before} to ${run.knight.hp} HP.${waste}`;
    const opening = `You start with ${run.start} HP. ${run.value(run.knight) ? change : 'Tap, swipe or use the arrow keys.'}`;
    return help || (run.trail.length > 1 ? change : opening);
  };
}
