// Which screen and level are on show, and what the keys, the buttons and the pointer do.

import { element } from './dom.js';
import { Game } from './game.js';
import { Board } from './board.js';
import { kindsOf, levels, runOf } from './pack.js';
import { progress } from './progress.js';
import { offerCutText, showLevelText, showRun } from './panel.js';
import { isUnsolved, showList } from './list.js';
import { showResults } from './results.js';
import { isStrayTap } from './taps.js';

/** @typedef {'play' | 'levels' | 'details'} Screen */

let current = levels[Number(progress.read('current'))] ? Number(progress.read('current')) : 0;
let board = boardOf(current);
/** @type {Screen} */
let shownScreen = 'play';

/** @param {number} index */
function boardOf(index) {
  const game = new Game(runOf(index), progress.standing(index), (moves) => progress.addAttempt(index, moves));
  return new Board(game, kindsOf(index));
}

/** @returns {number | undefined} The first unsolved level after this one, or else just the next. */
function nextLevel() {
  const others = levels.map((_, offset) => (current + offset) % levels.length).slice(1);
  return others.find(isUnsolved) ?? others.find((index) => index > current);
}

/** @returns {string} What the button that leaves this level says, or nothing while there is none. */
function wayOnward() {
  const { state, isWinnable } = board.game.run;
  if (levels.length === 1) return state === 'won' ? 'Play again' : '';
  if (state !== 'won' && isWinnable) return '';
  return nextLevel() === undefined ? 'See your stars' : 'Next level';
}

function update() {
  progress.keep(current, board.game.record());
  showRun(board, wayOnward());
  board.show();
}

/** @param {Screen} screen */
function showScreen(screen) {
  shownScreen = document.body.dataset.screen = screen;
  for (const id of ['play', 'levels', 'details']) element(id).hidden = id !== screen;
  Object.assign(element('show-levels'), { hidden: screen === 'play' && levels.length === 1, textContent: screen === 'play' ? 'Levels' : 'Back' });
  if (screen === 'levels') {
    showList(current, showLevel);
    showResults();
  } else {
    showLevelText(current, board);
  }
  scrollTo(0, 0);
  if (screen === 'play') {
    update();
    offerCutText();
  }
  element('title').focus({ preventScroll: true });
}

/** @param {Screen} screen It gets an entry in the history, so that the browser's Back closes it. */
function openScreen(screen) {
  if (history.state === null) history.pushState(screen, '');
  else history.replaceState(screen, '');
  showScreen(screen);
}

function closeScreen() {
  if (history.state !== null) history.back();
  showScreen('play');
}

/** @param {number} index */
function showLevel(index) {
  if (index !== current) [current, board] = [index, boardOf(index)];
  progress.write('current', String(index));
  closeScreen();
}

function skipLevel() {
  showLevel(nextLevel() ?? (current + 1) % levels.length);
}

function goOn() {
  const next = nextLevel();
  if (wayOnward() === '') {
    if (board.game.isLost) board.game.restart();
  } else if (levels.length === 1) board.game.restart();
  else if (next === undefined) openScreen('levels');
  else showLevel(next);
}

function openResults() {
  openScreen('levels');
  element('results-title').focus();
}

/** @type {[buttons: string[], keys: string[], action: () => void][]} */
const CONTROLS = [
  [['right'], ['arrowright'], () => board.game.go('R')],
  [['down'], ['arrowdown'], () => board.game.go('D')],
  [[], ['arrowleft', 'arrowup'], () => board.game.stepBack()],
  [['back'], ['backspace', 'ctrl+z'], () => board.game.undo()],
  [['restart'], ['home'], () => board.game.restart()],
  [['hint'], ['h'], () => board.game.askForHint()],
  [['fatal'], ['w'], () => board.game.showFatalMove()],
  [['give-up'], [], () => board.game.giveUp()],
  [['next', 'retry'], ['enter'], goOn],
  [[], ['n'], skipLevel],
  [[], ['l'], () => openScreen('levels')],
  [['show-results'], [], openResults],
  [['show-about'], ['?'], () => openScreen('details')],
];

/** @type {Record<string, [across: number, down: number]>} */
const LOOKS = { arrowright: [1, 0], arrowdown: [0, 1], arrowleft: [-1, 0], arrowup: [0, -1] };

/** @param {() => void} action */
function act(action) {
  progress.catchUp(current, board.game.standing);
  action();
  if (shownScreen === 'play') update();
}

/** @type {(event: MouseEvent, control: string) => boolean} */
const isStray = (event, control) => isStrayTap(event, `${control} of ${shownScreen} ${current}`);

/** @param {MouseEvent} event */
function filterClick(event) {
  const button = /** @type {Element} */ (event.target).closest('button');
  const isByKey = event.detail === 0;
  if (button && ((!isByKey && isStray(event, button.id)) || button.ariaDisabled === 'true')) event.stopPropagation();
}

/** @type {(down: PointerEvent, up: PointerEvent) => void} */
function touchBoard(down, up) {
  const pos = board.tapped(down, up);
  if (!pos) act(() => board.swipe(down, up));
  else if (!isStray(up, `${pos.row},${pos.column}`)) act(() => board.game.tap(pos));
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const key = (event.ctrlKey || event.metaKey ? 'ctrl+' : '') + event.key.toLowerCase();
  if (shownScreen !== 'play') {
    if (key === 'escape') closeScreen();
    return;
  }
  const control = CONTROLS.find(([, keys]) => keys.includes(key));
  const pressesButton = key === 'enter' && event.target instanceof HTMLButtonElement && !event.target.hidden;
  if (!control || pressesButton || event.altKey) return;
  event.preventDefault();
  if (event.shiftKey && key in LOOKS) return board.look(...LOOKS[key]);
  // The next Enter is for the next level, not for a button that was clicked earlier.
  if (key in LOOKS && event.target instanceof HTMLButtonElement) event.target.blur();
  if (!event.repeat || key !== 'enter') act(control[2]);
}

for (const [buttons, , action] of CONTROLS) for (const id of buttons) element(id).onclick = () => act(action);
element('show-levels').onclick = () => (shownScreen === 'play' ? openScreen('levels') : closeScreen());
element('board').onscroll = () => board.draw();
element('map').onpointerdown = (down) => {
  if (down.isPrimary && down.button === 0) document.onpointerup = (up) => touchBoard(down, up);
};
for (const end of ['pointerup', 'pointercancel']) addEventListener(end, () => (document.onpointerup = null));
// Otherwise the browser takes a swipe for a fling, and the next tap for the end of it.
element('map').addEventListener('touchmove', (event) => board.takesSwipes && event.touches.length === 1 && event.preventDefault(), { passive: false });
addEventListener('click', filterClick, { capture: true });
addEventListener('keydown', pressKey);
addEventListener('popstate', () => (history.state ?? 'play') === shownScreen || showScreen(history.state ?? 'play'));
addEventListener('resize', () => {
  if (shownScreen !== 'play') return;
  board.show();
  offerCutText();
});
showScreen(history.state ?? 'play');
