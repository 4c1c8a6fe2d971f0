// The list of levels, with their stars.

import { count, element, make, starRow } from './dom.js';
import { file, identities, isPack, levels, titleOf } from './pack.js';
import { showHeading } from './panel.js';
import { progress } from './progress.js';

/** @type {(index: number) => boolean} Whether a level can be won, and hasn't been. */
export const isUnsolved = (index) => identities[index] !== null && !progress.standing(index).stars;

/** @type {(current: number, choose: (index: number) => void) => void} */
export function showList(current, choose) {
  const standings = levels.map((_, index) => progress.standing(index));
  const winnable = identities.filter(Boolean).length;
  const solved = standings.filter(({ stars }) => stars).length;
  const total = standings.reduce((sum, { stars }) => sum + stars, 0);
  showHeading(file.title || (levels.length > 1 ? 'Levels' : titleOf(0)), { author: file.author });
  element('about').textContent = isPack ? file.notes ?? '' : '';
  const finished = winnable === levels.length ? 'Every level is solved!' : 'Every level that can be won is solved!';
  const headline = solved === winnable ? finished : `${solved} of ${winnable} solved.`;
  element('score').textContent = levels.length > 1 ? `${headline} ${count(total, 'star')} of ${3 * winnable}.` : '';
  element('list').replaceChildren(...levels.map(({ dungeon }, index) => {
    const [{ stars, moves }, item, button, name] = [standings[index], make('li', ''), make('button', ''), make('span', '', 'name')];
    const remark = identities[index] ? moves && !stars && 'begun' : "can't be won";
    name.append(Object.assign(make('span', titleOf(index)), { dir: 'auto' }), make('small', `${dungeon.length} × ${dungeon[0].length}${remark ? ` · ${remark}` : ''}`));
    const reward = Object.assign(make('span', starRow(stars), 'stars'), { role: 'img', ariaLabel: count(stars, 'star'), hidden: !identities[index] });
    button.append(make('b', String(index + 1)), name, reward);
    Object.assign(button, { id: `level-${index + 1}`, ariaCurrent: String(index === current), onclick: () => choose(index) });
    item.append(button);
    return item;
  }));
}
