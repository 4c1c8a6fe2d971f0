// Small pieces of the document. Text from the file only ever goes into `textContent`.

/** @type {(id: string) => HTMLElement} */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(tag: string, text: string, style?: string) => HTMLElement} */
export const make = (tag, text, style = '') => Object.assign(document.createElement(tag), { textContent: text, className: style });

/** @type {(id: string, isOn: boolean) => void} It keeps the focus, which `disabled` would lose. */
export const enable = (id, isOn) => element(id).setAttribute('aria-disabled', String(!isOn));

/** @type {(id: string, x: number, y: number, side: number) => string} */
export const art = (id, x, y, side) =>
  `<use href="#${id}" x="${x - side / 2}" y="${y - side / 2}" width="${side}" height="${side}"/>`;

/** @type {(stars: number) => string} */
export const starRow = (stars) => '★'.repeat(stars).padEnd(3, '☆');

/** @type {(value: number) => string} */
export const signed = (value) => (value < 0 ? `−${-value}` : value > 0 ? `+${value}` : '0');

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? '' : 's'}`;
