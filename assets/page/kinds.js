// The kinds of a file, their art, and which of them each cell holds.

/** @import { Grid, Pos } from './rules.js' */

/**
 * @typedef {{name: string, value: number, icon?: unknown, picture?: unknown}} StoredKind
 * @typedef {{name: string, value: number, figure: string | null}} Kind Its figure is the id of a symbol.
 * @typedef {(pos: Pos) => Kind | undefined} KindAt
 */

const SVG = 'http://www.w3.org/2000/svg';
/** The only sort of address that is used for a picture, so that nothing is ever fetched. */
const PICTURE = /^data:image\/png;base64,([A-Za-z0-9+/]{32})[A-Za-z0-9+/]*={0,2}$/;
/** A picture with no more pixels than this on a side is taken for pixel art, and is not smoothed. */
const LARGEST_PIXEL_ART = 64;

/** @type {(address: unknown, id: string) => boolean} Makes a symbol of a picture, if it is one. */
function addPicture(address, id) {
  const match = typeof address === 'string' && PICTURE.exec(address);
  if (!match) return false;
  const header = new DataView(Uint8Array.from(atob(match[1]), (byte) => byte.charCodeAt(0)).buffer);
  const longestSide = Math.max(header.getUint32(16), header.getUint32(20));
  const image = document.createElementNS(SVG, 'image');
  image.setAttribute('href', match[0]);
  image.setAttribute('width', '100');
  image.setAttribute('height', '100');
  if (longestSide <= LARGEST_PIXEL_ART) image.style.imageRendering = 'pixelated';
  const symbol = document.createElementNS(SVG, 'symbol');
  symbol.id = id;
  symbol.setAttribute('viewBox', '0 0 100 100');
  symbol.append(image);
  document.getElementById('art-knight')?.after(symbol);
  return true;
}

/** @type {(kind: StoredKind, index: number, hasPictures: boolean) => string | null} */
function figureOf({ icon, picture }, index, hasPictures) {
  if (hasPictures && addPicture(picture, `picture-${index}`)) return `picture-${index}`;
  return document.getElementById(`art-${icon}`)?.id ?? null;
}

/**
 * @param {unknown} stored The key `kinds`, which may also be one of the designer's own.
 * @param {boolean} hasPictures Whether the key `picture` means anything in this file.
 * @returns {Kind[]}
 */
export function readKinds(stored, hasPictures) {
  const isKind = (/** @type {StoredKind | null} */ kind) => typeof kind?.name === 'string' && typeof kind.value === 'number';
  if (!Array.isArray(stored) || !stored.every(isKind)) return [];
  return stored.map((kind, index) => ({ name: kind.name, value: kind.value, figure: figureOf(kind, index, hasPictures) }));
}

/**
 * @param {Kind[]} kinds
 * @param {Grid} grid
 * @param {(string | null)[][] | undefined} names A cell without one holds the first kind of its value.
 * @returns {KindAt}
 */
export function kindsIn(kinds, grid, names) {
  /** @type {Map<number | null, Kind[]>} */
  const byValue = new Map();
  for (const kind of kinds) byValue.set(kind.value, [...(byValue.get(kind.value) ?? []), kind]);
  return ({ row, column }) => {
    const alike = byValue.get(grid[row]?.[column]) ?? [];
    return alike.find(({ name }) => name === names?.[row]?.[column]) ?? alike[0];
  };
}
