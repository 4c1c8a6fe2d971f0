// A run, the help that the player has had with it, and what the page says about both.

import { MOVES, step } from './rules.js';

/** @import { Move, Pos, Run } from './rules.js' */
/** @import { Attempt } from './progress.js' */

export const WAYS = { R: 'right', D: 'down' };

/** @type {(value: number) => string} */
export const signed = (value) => (value < 0 ? `−${-value}` : value > 0 ? `+${value}` : '0');

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;

export class Game {
  /**
   * @param {Run} run
   * @param {Attempt} attempt
   */
  constructor(run, attempt) {
    this.run = run;
    this.attempt = attempt;
    run.moves = attempt.moves;
    /** @type {{text: string, pos: Pos} | null} It lasts until the next move. */
    this.reveal = null;
    /** @type {Attempt | null} */
    this.beforeRestart = null;
  }

  /** @returns {number} What a win now would get. */
  get stars() {
    const { hasGivenUp, hasHadHint, hasSteppedBack } = this.attempt;
    return hasGivenUp ? 0 : 3 - Number(hasHadHint) - Number(hasSteppedBack);
  }

  /** @returns {boolean} */
  get canBeHelped() {
    return this.run.isWinnable && this.run.state !== 'won';
  }

  /** @returns {Attempt} Brought up to date with the run. */
  record() {
    const stars = Math.max(this.attempt.stars, this.run.state === 'won' ? this.stars : 0);
    return Object.assign(this.attempt, { moves: this.run.moves, stars });
  }

  /** @param {Move} move */
  go(move) {
    if (this.run.go(move)) this.reveal = this.beforeRestart = null;
  }

  /** @param {number} moves */
  rewindTo(moves) {
    if (moves < 0 || moves >= this.run.trail.length - 1) return;
    this.run.trail.length = moves + 1;
    this.attempt.hasSteppedBack = true;
    this.reveal = null;
  }

  stepBack() {
    this.rewindTo(this.run.trail.length - 2);
  }

  undo() {
    if (!this.beforeRestart) return this.stepBack();
    this.attempt = this.beforeRestart;
    this.run.moves = this.attempt.moves;
    this.reveal = this.beforeRestart = null;
  }

  /** What the player has been shown counts until the level has been won. */
  restart() {
    if (this.run.trail.length === 1) return;
    this.beforeRestart = { ...this.record() };
    if (this.run.state === 'won') this.attempt.hasHadHint = this.attempt.hasGivenUp = false;
    this.attempt.hasSteppedBack = false;
    this.run.moves = '';
    this.reveal = null;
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
    this.attempt.hasHadHint = true;
    this.reveal = 'go' in hint
      ? { text: `It is safe to go ${WAYS[hint.go]}.`, pos: step(knight, hint.go) }
      : { text: `This run can't be won. Step back ${count(hint.back, 'move')}.`, pos: trail[trail.length - 1 - hint.back] };
  }

  showFatalMove() {
    const number = this.run.fatalMove();
    if (number === null || this.run.state === 'walking') return;
    this.attempt.hasHadHint = true;
    this.reveal = { text: `The run was doomed by move ${number}.`, pos: this.run.trail[number] };
  }

  giveUp() {
    if (!this.canBeHelped) return;
    this.attempt.hasGivenUp = true;
    this.reveal = null;
  }

  /** @type {(describe: (pos: Pos) => string) => string} */
  status = (describe) => {
    const { run, attempt, reveal, stars } = this;
    const help = reveal?.text ?? (attempt.hasGivenUp ? 'The yellow line is a route that survives.' : '');
    const hopeless = run.isWinnable ? '' : `This level can't be won with ${run.start} HP.`;
    if (run.state === 'won') {
      const faults = [attempt.hasHadHint && 'a hint', attempt.hasSteppedBack && 'a step back'].filter(Boolean);
      const reason = faults.length ? `, after ${faults.join(' and ')}` : '';
      const reward = stars ? `${count(stars, 'star')} of 3${reason}.` : "It doesn't count, since you gave up and saw the route.";
      return `You won, with ${run.knight.hp} HP left! ${reward}`;
    }
    if (run.state === 'dead') return `You lost: the knight has fallen. ${help || hopeless}`;
    if (run.state === 'stuck') return `You lost: this is a dead end. ${help || hopeless}`;
    const before = run.trail.at(-2)?.hp ?? run.start;
    const waste = run.knight.wasted ? ` That is the maximum, so ${run.knight.wasted} HP is wasted.` : '';
    const change = `${describe(run.knight)}: from ${before} to ${run.knight.hp} HP.${waste}`;
    const opening = `You start with ${run.start} HP. ${run.value(run.knight) ? change : 'Tap, swipe or use the arrow keys.'}`;
    return help || hopeless || (run.trail.length > 1 ? change : opening);
  };
}
