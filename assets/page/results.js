// The player's results, as a file or as text. docs/playtesting.md has the format.

import { count, element, enable } from './dom.js';
import { file, identities, levels } from './pack.js';
import { progress } from './progress.js';

const nameField = /** @type {HTMLInputElement} */ (element('player'));
const textField = /** @type {HTMLTextAreaElement} */ (element('copied'));

/** The levels that have been attempted. */
function playedLevels() {
  return levels.flatMap(({ dungeon }, index) => {
    const [identity, attempts] = [identities[index], progress.attempts(index)];
    return identity && attempts.length ? { level: index + 1, ...identity, size: [dungeon.length, dungeon[0].length], attempts } : [];
  });
}

/** A random number, which tells these results from those of someone who made the same moves. */
function playId() {
  const random = () => [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, '0')).join('');
  const id = progress.read('play') ?? random();
  progress.write('play', id);
  return id;
}

function resultsText() {
  const player = nameField.value.trim();
  const results = { format: 'dungeonlab-results', version: 1, id: playId(), player: player || undefined, pack: file.title ?? '', levels: playedLevels() };
  return JSON.stringify(results);
}

/**
 * Says what to do next. That is at the foot of the list of levels, which may be out of view.
 * @param {string} text
 */
function advise(text) {
  element('saved').textContent = text;
  element('saved').scrollIntoView({ block: 'nearest' });
}

function saveResults() {
  const words = `${file.title ?? ''} results ${nameField.value}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const link = document.createElement('a');
  link.download = `${words.join('-').slice(-80)}.json`;
  link.href = URL.createObjectURL(new Blob([`${resultsText()}\n`], { type: 'application/json' }));
  link.click();
  advise('Send the downloaded file to whoever made this puzzle.');
}

async function copyResults() {
  Object.assign(textField, { hidden: false, value: resultsText() });
  try {
    await navigator.clipboard.writeText(textField.value);
    advise('Copied. Paste it into a message to whoever made this puzzle.');
  } catch {
    textField.select();
    advise('Copy this text into a message to whoever made this puzzle.');
  }
}

export function showResults() {
  const attempts = playedLevels().reduce((sum, level) => sum + level.attempts.length, 0);
  element('holds').textContent = attempts
    ? `They hold the moves of your ${count(attempts, 'attempt')}, a random number, and the name that you type here. Nothing is sent anywhere.`
    : 'There is nothing to save until you have won, lost or gone back on a level.';
  for (const id of ['save', 'copy']) enable(id, attempts > 0);
  nameField.value = progress.read('player') ?? '';
  element('saved').textContent = '';
  textField.hidden = true;
}

nameField.oninput = () => progress.write('player', nameField.value);
element('save').onclick = saveResults;
element('copy').onclick = copyResults;
