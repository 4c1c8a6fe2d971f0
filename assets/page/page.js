// The two screens, and the controls. Text from the file only ever goes into `textContent`.

import { MOVES, Run, step } from './rules.js';
import { Progress } from './progress.js';
import { Game, WAYS, count, signed } from './game.js';
import { Board, art, element } from './board.js';
import { kindsIn, readKinds } from './kinds.js';

/** @import { Grid, Pos } from './rules.js' */
/** @import { Kind } from './kinds.js' */

/**
 * @typedef {object} Level
 * @property {string} [title]
 * @property {string} [author]
 * @property {string} [notes]
 * @property {number} [start_hp]
 * @property {number} [max_hp]
 * @property {(string | null)[][]} [cell_kinds]
 * @property {Grid} dungeon
 */

/** @type {Level & {levels: Level[], kinds?: unknown, version: number}} */
const file = JSON.parse(element('dungeonlab').textContent ?? '');
/** In an earlier version, `max_hp`, `cell_kinds` and `picture` are keys of the designer's own. */
const isVersion3 = file.version === 3;
const isPack = file.version === 2 || (isVersion3 && !('dungeon' in file));
const levels = isPack ? file.levels : [file];
const kinds = readKinds(file.kinds, isVersion3);
const progress = new Progress(document.body.dataset.id ?? '');

let current = levels[Number(progress.read('current'))] ? Number(progress.read('current')) : 0;
let board = boardOf(current);

/** @type {(tag: string, text: string, style?: string) => HTMLElement} */
const make = (tag, text, style = '') => Object.assign(document.createElement(tag), { textContent: text, className: style });

/** @type {(index: number) => string} */
const titleOf = (index) => levels[index].title || (levels.length > 1 ? `Level ${index + 1}` : file.title || 'Rescue the princess');

/** @param {number} index */
function boardOf(index) {
  const level = levels[index];
  const run = new Run(level.dungeon, level.start_hp, isVersion3 ? level.max_hp ?? file.max_hp : undefined);
  const kindAt = kindsIn(kinds, level.dungeon, isVersion3 ? level.cell_kinds : undefined);
  return new Board(new Game(run, progress.attempt(index)), kindAt);
}

/** @type {(kind: Kind | undefined) => Node} The kind's art, to go before its name. It may be empty. */
function artOf(kind) {
  const holder = document.createElement('template');
  if (kind?.figure) holder.innerHTML = `<svg class="art" viewBox="0 0 100 100" aria-hidden="true">${art(kind.figure, 50, 50, 100)}</svg>`;
  return holder.content;
}

/** @returns {number | undefined} The first unsolved level after this one, or else just the next. */
function nextLevel() {
  const others = levels.map((_, offset) => (current + offset) % levels.length).slice(1);
  return others.find((index) => !progress.attempt(index).stars) ?? others.find((index) => index > current);
}

/** @param {Pos} pos */
function describe(pos) {
  const value = board.game.run.value(pos);
  if (value === null) return 'Blocked';
  const usual = value < 0 ? 'Damage' : value > 0 ? 'Healing' : 'Floor';
  return `${board.kindAt(pos)?.name ?? usual} ${signed(value)}`;
}

/** @type {(id: string, isOn: boolean) => void} It keeps the focus, which `disabled` would lose. */
const enable = (id, isOn) => element(id).setAttribute('aria-disabled', String(!isOn));

function showHp() {
  const { knight, maxHp, start, trail } = board.game.run;
  const hp = Math.max(0, knight.hp);
  const most = maxHp ?? Math.max(start, ...trail.map((stop) => stop.hp));
  const text = maxHp === undefined ? `${hp} HP` : `${hp} of ${maxHp} HP`;
  element('hp').textContent = text;
  element('bar').style.width = `${(100 * hp) / most}%`;
  element('bar').classList.toggle('low', hp * 4 <= most);
  Object.assign(element('meter'), { ariaValueNow: hp, ariaValueMax: most, ariaValueText: text });
}

function showStatus() {
  const { knight, state } = board.game.run;
  const text = board.game.status(describe);
  const sentence = make('span', text);
  const named = text.indexOf(describe(knight));
  if (named >= 0) sentence.replaceChildren(text.slice(0, named), artOf(board.kindAt(knight)), text.slice(named));
  const exits = MOVES.map((move) => `${WAYS[move]}: ${describe(step(knight, move))}`).join('; ');
  const spoken = state === 'walking' ? ` Row ${knight.row + 1}, column ${knight.column + 1}; ${exits}.` : '';
  element('status').replaceChildren(sentence, make('span', spoken, 'spoken'));
  element('status').className = { walking: '', won: 'won', dead: 'lost', stuck: 'lost' }[state];
}

function update() {
  const { game } = board;
  const { run, run: { knight, state } } = game;
  progress.keep(current, game.record());
  showHp();
  showStatus();

  for (const move of MOVES) {
    const [id, stop] = [WAYS[move], run.nextStop(move)];
    const change = stop ? `  ${signed(stop.hp - knight.hp)}` : '';
    Object.assign(element(id), { hidden: state !== 'walking', textContent: (move === 'R' ? '→ Right' : '↓ Down') + change });
    if (stop?.wasted) element(id).append(make('small', ` ${stop.wasted} HP wasted`));
    enable(id, stop !== null);
  }
  element('fatal').hidden = state === 'walking' || state === 'won';
  element('next').hidden = state !== 'won';
  element('next').textContent = levels.length === 1 ? 'Play again' : nextLevel() === undefined ? 'See your stars' : 'Next level';
  element('back').textContent = game.beforeRestart ? 'Undo restart' : 'Step back';
  enable('back', run.trail.length > 1 || game.beforeRestart !== null);
  enable('restart', run.trail.length > 1);
  for (const id of ['hint', 'give-up', 'fatal']) enable(id, game.canBeHelped);
  board.show();
}

/** @param {number} index */
function showLevel(index) {
  if (index !== current) [current, board] = [index, boardOf(index)];
  progress.write('current', String(index));
  const level = levels[index];
  const author = level.author || file.author;
  const place = levels.length > 1 ? [`Level ${index + 1} of ${levels.length}`, file.title] : [];
  element('place').textContent = [...place, author && `by ${author}`].filter(Boolean).join(' · ');
  element('title').textContent = titleOf(index);
  element('notes').textContent = level.notes ?? '';
  const { maxHp } = board.game.run;
  element('maximum').textContent = maxHp === undefined ? '' : `Your maximum is ${maxHp} HP. Healing above it is wasted.`;
  const held = new Set(level.dungeon.flatMap((cells, row) => cells.map((_, column) => board.kindAt({ row, column }))));
  element('kinds').replaceChildren(...kinds.filter((kind) => held.has(kind)).map((kind) => {
    const item = make('li', '');
    item.append(artOf(kind), `${kind.name} ${signed(kind.value)}`);
    return item;
  }));
  showScreen('play');
  update();
}

function showList() {
  const attempts = levels.map((_, index) => progress.attempt(index));
  const solved = attempts.filter(({ stars }) => stars).length;
  const total = attempts.reduce((sum, { stars }) => sum + stars, 0);
  element('place').textContent = file.author ? `by ${file.author}` : '';
  element('title').textContent = file.title || 'Levels';
  element('about').textContent = file.notes ?? '';
  const headline = solved === levels.length ? 'Every level is solved!' : `${solved} of ${levels.length} solved.`;
  element('score').textContent = `${headline} ${count(total, 'star')} of ${3 * levels.length}. Three stars take a win with no hint and no step back.`;
  element('list').replaceChildren(...levels.map(({ dungeon }, index) => {
    const [{ stars, moves }, item, button, name] = [attempts[index], make('li', ''), make('button', ''), make('span', titleOf(index), 'name')];
    name.append(make('small', `${dungeon.length} × ${dungeon[0].length}${moves && !stars ? ' · begun' : ''}`));
    const reward = Object.assign(make('span', '★'.repeat(stars).padEnd(3, '☆'), 'stars'), { role: 'img', ariaLabel: count(stars, 'star') });
    button.append(make('b', String(index + 1)), name, reward);
    button.ariaCurrent = String(index === current);
    button.onclick = () => showLevel(index);
    item.append(button);
    return item;
  }));
  showScreen('levels');
}

/** @param {'play' | 'levels'} screen */
function showScreen(screen) {
  element('play').hidden = screen !== 'play';
  element('levels').hidden = screen !== 'levels';
  Object.assign(element('show-levels'), { hidden: levels.length === 1, textContent: screen === 'play' ? 'Levels' : 'Back' });
  element('title').focus({ preventScroll: true });
}

function goOn() {
  const next = nextLevel();
  if (board.game.run.state !== 'won') return;
  if (levels.length === 1) board.game.restart();
  else if (next === undefined) showList();
  else showLevel(next);
}

/** @type {[button: string, keys: string[], action: () => void][]} */
const CONTROLS = [
  ['right', ['arrowright'], () => board.game.go('R')],
  ['down', ['arrowdown'], () => board.game.go('D')],
  ['', ['arrowleft', 'arrowup'], () => board.game.stepBack()],
  ['back', ['backspace', 'ctrl+z'], () => board.game.undo()],
  ['restart', ['home'], () => board.game.restart()],
  ['hint', ['h'], () => board.game.askForHint()],
  ['fatal', ['w'], () => board.game.showFatalMove()],
  ['give-up', [], () => board.game.giveUp()],
  ['next', ['enter'], goOn],
];

/** @param {() => void} action */
function act(action) {
  action();
  if (!element('play').hidden) update();
}

for (const [id, , action] of CONTROLS) element(id)?.addEventListener('click', () => act(action));
element('show-levels').onclick = () => (element('play').hidden ? showLevel(current) : showList());
element('board').onscroll = () => board.draw();
element('board').onpointerdown = (down) => {
  if (down.isPrimary && down.button === 0) document.onpointerup = (up) => act(() => board.touch(down, up));
};
for (const end of ['pointerup', 'pointercancel']) addEventListener(end, () => (document.onpointerup = null));
// Otherwise the browser takes a swipe for a fling, and the next tap for the end of it.
element('map').addEventListener('touchmove', (event) => board.isWhole && event.touches.length === 1 && event.preventDefault(), { passive: false });
addEventListener('resize', () => element('play').hidden || board.show());
addEventListener('keydown', (event) => {
  const key = (event.ctrlKey || event.metaKey ? 'ctrl+' : '') + event.key.toLowerCase();
  const control = CONTROLS.find(([, keys]) => keys.includes(key));
  const pressesButton = key === 'enter' && event.target instanceof HTMLButtonElement && !event.target.hidden;
  if (!control || pressesButton || event.altKey || element('play').hidden) return;
  event.preventDefault();
  // The next Enter is for the next level, not for a button that was clicked earlier.
  if (key.startsWith('arrow') && event.target instanceof HTMLButtonElement) event.target.blur();
  act(control[2]);
});
showLevel(current);
