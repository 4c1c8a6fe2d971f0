// The dungeon or the pack that the page holds.

import { Run } from './rules.js';
import { element } from './dom.js';
import { kindsIn, readKinds } from './kinds.js';

/** @import { Grid } from './rules.js' */
/** @import { KindAt } from './kinds.js' */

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
export const file = JSON.parse(element('dungeonlab').textContent ?? '');
/** In an earlier version, `max_hp`, `cell_kinds` and `picture` are keys of the designer's own. */
const isVersion3 = file.version === 3;
export const isPack = file.version === 2 || (isVersion3 && !('dungeon' in file));
export const levels = isPack ? file.levels : [file];
export const kinds = readKinds(file.kinds, isVersion3);

/** @type {({id: string, start_hp: number} | null)[]} How results name each level that can be won. */
export const identities = JSON.parse(element('identities').textContent ?? '');

/** @type {(index: number) => string} */
export const titleOf = (index) => levels[index].title || (levels.length > 1 ? `Level ${index + 1}` : file.title || 'Rescue the princess');

/** @type {(index: number) => Run} */
export const runOf = (index) => new Run(levels[index].dungeon, levels[index].start_hp, isVersion3 ? levels[index].max_hp ?? file.max_hp : undefined);

/** @type {(index: number) => KindAt} */
export const kindsOf = (index) => kindsIn(kinds, levels[index].dungeon, isVersion3 ? levels[index].cell_kinds : undefined);
