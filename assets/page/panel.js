// What stands around the board: the level's text, the HP, the status and the buttons.

import { MOVES, step } from './rules.js';
import { art, count, element, enable, make, signed, starRow } from './dom.js';
import { WAYS } from './game.js';
import { file, kinds, levels, titleOf } from './pack.js';

/** @import { Pos } from './rules.js' */
/** @import { Kind } from './kinds.js' */
/** @import { Board } from './board.js' */
/** @import { Game } from './game.js' */

/** @type {(kind: Kind | undefined) => Node} The kind's art, to go before its name. It may be empty. */
function artOf(kind) {
  const holder = document.createElement('template');
  if (kind?.figure) holder.innerHTML = `<svg class="art" viewBox="0 0 100 100" aria-hidden="true">${art(kind.figure, 50, 50, 100)}</svg>`;
  return holder.content;
}

/**
 * Each of the designer's texts is laid out in its own direction.
 * @param {string} title
 * @param {{place?: string, pack?: string, author?: string}} above
 */
export function showHeading(title, { place, pack, author }) {
  const parts = [place && [place], pack && [make('bdi', pack)], author && ['by ', make('bdi', author)]];
  element('place').replaceChildren(...parts.flatMap((part) => (part ? [' · ', ...part] : [])).slice(1));
  element('title').textContent = title;
}

/** @type {(index: number, board: Board) => void} */
export function showLevelText(index, board) {
  const [level, { maxHp }] = [levels[index], board.game.run];
  const inPack = levels.length > 1 ? { place: `Level ${index + 1} of ${levels.length}`, pack: file.title } : {};
  showHeading(titleOf(index), { ...inPack, author: level.author || file.author });
  for (const id of ['notes', 'all-notes']) element(id).textContent = level.notes ?? '';
  element('maximum').textContent = maxHp === undefined ? '' : `Your maximum is ${maxHp} HP. Healing above it is wasted.`;
  const held = new Set(level.dungeon.flatMap((cells, row) => cells.map((_, column) => board.kindAt({ row, column }))));
  const entry = (/** @type {Kind} */ kind) => {
    const item = make('li', '');
    item.append(artOf(kind), make('bdi', kind.name), ` ${signed(kind.value)}`);
    return item;
  };
  for (const id of ['kinds', 'all-kinds']) element(id).replaceChildren(...kinds.filter((kind) => held.has(kind)).map(entry));
}

/** Points to the whole of any text that the screen has had to cut short. */
export function offerCutText() {
  const isCut = [...document.querySelectorAll('.brief-text')].some((text) => text.scrollHeight > text.clientHeight + 2);
  element('show-about').textContent = isCut ? 'Read all the text' : 'Rules and keys';
}

/** @param {Game} game */
function showGauges(game) {
  const { knight, maxHp, start, trail, isWinnable } = game.run;
  const hp = Math.max(0, knight.hp);
  const most = maxHp ?? Math.max(start, ...trail.map((stop) => stop.hp));
  const text = maxHp === undefined ? `${hp} HP` : `${hp} of ${maxHp} HP`;
  element('hp').textContent = text;
  element('bar').style.width = `${(100 * hp) / most}%`;
  element('bar').classList.toggle('low', hp * 4 <= most);
  Object.assign(element('meter'), { ariaValueNow: hp, ariaValueMax: most, ariaValueText: text });
  const worth = `A win now earns ${count(game.stars, 'star')}`;
  Object.assign(element('at-stake'), { hidden: !isWinnable, textContent: starRow(game.stars), ariaLabel: worth, title: worth });
}

/** @param {Board} board */
function showStatus({ game, kindAt }) {
  const { knight, state } = game.run;
  const describe = (/** @type {Pos} */ pos) => {
    const value = game.run.value(pos);
    if (value === null) return 'Blocked';
    return `${kindAt(pos)?.name ?? (value < 0 ? 'Damage' : value > 0 ? 'Healing' : 'Floor')} ${signed(value)}`;
  };
  const [text, kind] = [game.status(describe), kindAt(knight)];
  const sentence = make('span', text);
  const named = text.indexOf(describe(knight));
  if (kind && named >= 0) sentence.replaceChildren(text.slice(0, named), artOf(kind), make('bdi', kind.name), text.slice(named + kind.name.length));
  const exits = MOVES.map((move) => `${WAYS[move]}: ${describe(step(knight, move))}`).join('; ');
  const spoken = state === 'walking' ? ` Row ${knight.row + 1}, column ${knight.column + 1}; ${exits}.` : '';
  element('status').replaceChildren(sentence, make('span', spoken, 'spoken'));
  element('status').className = { walking: '', won: 'won', dead: 'lost', stuck: 'lost' }[state];
}

/**
 * @param {string} id
 * @param {string} text
 * @param {{key?: string, cost?: number, isOn?: boolean, isShown?: boolean}} how
 */
function showButton(id, text, { key, cost = 0, isOn = true, isShown = true }) {
  Object.assign(element(id), { textContent: text, hidden: !isShown, ariaKeyShortcuts: key ?? null });
  if (key) element(id).append(Object.assign(make('kbd', key === 'Backspace' ? '←' : key), { ariaHidden: 'true' }));
  if (isOn && cost > 0) element(id).append(make('small', ` costs ${count(cost, 'star')}`));
  enable(id, isOn);
}

/**
 * @param {Board} board
 * @param {string} onward What the button that leaves this level says, or nothing while there is none.
 */
export function showRun(board, onward) {
  const { game, game: { run, canBeHelped, beforeRestart } } = board;
  const moves = run.trail.length - 1;
  showGauges(game);
  showStatus(board);
  for (const move of MOVES) {
    const stop = run.nextStop(move);
    const change = stop ? `  ${signed(stop.hp - run.knight.hp)}` : '';
    showButton(WAYS[move], (move === 'R' ? '→ Right' : '↓ Down') + change, { isOn: stop !== null, isShown: run.state === 'walking' });
    if (stop?.wasted) element(WAYS[move]).append(make('small', ` ${stop.wasted} HP wasted`));
  }
  const hintCost = game.cost({ hasHadHint: true });
  showButton('retry', 'Try again', { key: 'Enter', isShown: game.isLost && run.isWinnable });
  showButton('fatal', 'Where did it go wrong?', { key: 'W', cost: hintCost, isShown: game.isLost && run.isWinnable });
  showButton('next', onward, { key: 'Enter', isShown: onward !== '' });
  const backCost = moves > 1 && run.isWinnable ? game.cost({ hasSteppedBack: true }) : 0;
  showButton('back', beforeRestart ? 'Undo restart' : 'Step back', { key: 'Backspace', cost: backCost, isOn: moves > 0 || beforeRestart !== null });
  showButton('restart', 'Restart', { key: 'Home', isOn: moves > 0 });
  showButton('hint', 'Hint', { key: 'H', cost: hintCost, isOn: canBeHelped });
  showButton('give-up', 'Give up', { cost: game.cost({ hasGivenUp: true }), isOn: canBeHelped });
}
