// Turns the slides. They share one drawing, whose elements say in `data-on` which slides show them.

/** How far a finger has to move sideways for a swipe, in CSS pixels. */
const SWIPE = 40;
/** The share of the width, from the left, in which a click or a tap goes back. */
const BACK_ZONE = 0.2;

const main = /** @type {HTMLElement} */ (document.querySelector('main'));
const drawing = /** @type {SVGSVGElement} */ (main.querySelector('svg'));
const back = /** @type {HTMLButtonElement} */ (document.getElementById('back'));
const next = /** @type {HTMLButtonElement} */ (document.getElementById('next'));
const place = /** @type {HTMLOutputElement} */ (document.getElementById('place'));
const count = Number(document.documentElement.dataset.slides);
const parts = [...drawing.children].map((element) => ({
  element,
  runs: (element.getAttribute('data-on') ?? '').split(' ').map((run) => run.split('-').map(Number)),
}));
let shown = 1;

/** @type {(runs: number[][], slide: number) => boolean} */
const includes = (runs, slide) => runs.some(([first, last]) => first <= slide && slide <= last);

/** @param {number} slide Counted from 1. */
function show(slide) {
  shown = Math.min(count, Math.max(1, Math.trunc(slide) || 1));
  for (const { element, runs } of parts) element.classList.toggle('off', !includes(runs, shown));
  place.textContent = `${shown} of ${count}`;
  back.disabled = shown === 1;
  next.disabled = shown === count;
}

/** Shows a slide, and keeps its number in the address for a reload. @param {number} slide */
function turnTo(slide) {
  show(slide);
  history.replaceState(null, '', `#${shown}`);
}

/** @type {Record<string, number>} */
const KEYS = {
  ArrowRight: 1, ArrowDown: 1, PageDown: 1, Enter: 1, ' ': 1, End: count,
  ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Backspace: -1, Home: -count,
};

addEventListener('keydown', (event) => {
  const pressesButton = event.target instanceof HTMLButtonElement && ['Enter', ' '].includes(event.key);
  if (!(event.key in KEYS) || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  turnTo(shown + KEYS[event.key]);
});
back.addEventListener('click', () => turnTo(shown - 1));
next.addEventListener('click', () => turnTo(shown + 1));

/** @type {PointerEvent | null} */
let press = null;
main.addEventListener('pointerdown', (event) => {
  press = event.isPrimary && event.button === 0 ? event : null;
});
main.addEventListener('pointerup', (event) => {
  if (!press) return;
  const [across, down] = [event.clientX - press.clientX, event.clientY - press.clientY];
  press = null;
  if (Math.abs(across) >= SWIPE) turnTo(shown - Math.sign(across));
  else if (Math.abs(down) >= SWIPE) turnTo(shown - Math.sign(down));
  else turnTo(event.clientX < innerWidth * BACK_ZONE ? shown - 1 : shown + 1);
});

// On paper, each slide has a page and a drawing of its own.
addEventListener('beforeprint', () => {
  const pages = Array.from({ length: count }, (_, index) => {
    const page = /** @type {Element} */ (drawing.cloneNode(false));
    const own = parts.filter(({ runs }) => includes(runs, index + 1));
    page.append(...own.map(({ element }) => element.children[0].cloneNode(true)));
    return page;
  });
  main.replaceChildren(...pages);
});
addEventListener('afterprint', () => main.replaceChildren(drawing));

addEventListener('hashchange', () => show(Number(location.hash.slice(1))));
show(Number(location.hash.slice(1)));
