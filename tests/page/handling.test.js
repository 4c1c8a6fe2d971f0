// How a page takes fingers, keys and screens of any size. tests/page.sh runs it in an empty folder.

import assert from 'node:assert/strict';
import { DESKTOP, PHONE, inBrowser, inChromium, swipe, text } from './browser.js';
import { CLASSIC, cell, exported, pack, press, showLevel, status, tap } from './playing.js';

const THREE = pack([{ dungeon: CLASSIC }, { dungeon: CLASSIC }, { dungeon: CLASSIC }]);
const isShown = (page, selector) => page.$eval(selector, (element) => element.checkVisibility());
const scrolled = (page) => page.$eval('#board', (board) => [board.scrollLeft, board.scrollTop]);
const square = (side, value) => Array(side).fill(Array(side).fill(value));

/** Two clicks on one spot, as close together as a finger makes them however busy the machine is. */
const doubleTap = (page, selector) => page.$eval(selector, (button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, isPrimary: true, detail: 1 };
  for (let times = 0; times < 2; times++) {
    const target = document.elementFromPoint(at.clientX, at.clientY);
    for (const type of ['pointerdown', 'pointerup', 'click']) target.dispatchEvent(new PointerEvent(type, at));
  }
});

inBrowser('a tab that was opened earlier takes no star away, and knows of a hint', async (older, open) => {
  const address = exported('tabs', THREE);
  await older.goto(address);
  const newer = await open(DESKTOP);
  await newer.goto(address);
  await press(newer, ...'RRDD', 'Enter', 'h');
  await older.bringToFront();
  await press(older, 'R', 'n', ...'RRDD', 'l');
  assert.match(await text(older, '#score'), /2 of 3 solved. 5 stars/);
});

inBrowser('the second half of a double tap presses nothing else', async (page) => {
  await page.goto(exported('double', THREE));
  await doubleTap(page, '#right');
  assert.equal(await text(page, '#hp'), '5 HP');
  await press(page, 'Home', 'R');
  await page.reload();
  await doubleTap(page, '#down');
  assert.deepEqual([await status(page), await text(page, '#at-stake')], ['You lost: the knight has fallen. ', '★★★']);
  await press(page, 'Home', ...'RRD');
  await page.reload();
  await doubleTap(page, '#down');
  assert.match(await status(page), /You won/);
  await page.reload();
  await doubleTap(page, '#next');
  assert.deepEqual([await text(page, '#title'), await text(page, '#hp')], ['Level 2', '5 HP']);
});

inBrowser('help says what it costs, and what has been shown is not forgotten', async (page) => {
  await page.goto(exported('stars', THREE));
  await press(page, ...'RD');
  assert.match(await text(page, '#retry.primary'), /^Try again/);
  for (const id of ['#fatal', '#hint', '#back']) assert.match(await text(page, id), /costs 1 star/);
  assert.match(await text(page, '#give-up'), /costs 2 stars/);
  await press(page, 'ArrowLeft');
  assert.equal(await text(page, '#at-stake'), '★★☆');
  await press(page, 'ArrowLeft', ...'RRDD');
  assert.match(await status(page), /3 stars of 3/);
  await press(page, 'Enter');
  await page.click('#give-up');
  await press(page, ...'RRDD', 'Home', ...'RRDD');
  assert.match(await status(page), /1 star of 3, after giving up/);
});

inBrowser('what a released page has stored is still read', async (page) => {
  await page.goto(exported('released', THREE));
  await page.evaluate(() => {
    const stored = { current: '1', 'level 0': 'RRDD 2 h', 'level 1': 'RR 0 b' };
    for (const [key, value] of Object.entries(stored)) localStorage.setItem(`dungeonlab:${document.body.dataset.id}:${key}`, value);
  });
  await page.reload();
  await press(page, ...'DD', 'l');
  assert.match(await text(page, '#score'), /2 of 3 solved. 4 stars/);
});

inBrowser('long text can be read in full, each in its own direction', async (page) => {
  const [title, notes] = ['مغامرة الفارس '.repeat(9) + '!', 'A line of the notes.\n'.repeat(8)];
  const kinds = Array.from({ length: 9 }, (_, index) => ({ name: `Creature number ${index}`, value: -index - 1 }));
  await page.goto(exported('long', { title, notes, kinds, dungeon: [[-1, -2, -3], [-4, -5, -6], [-7, -8, -9]] }));
  const cut = (selectors) => page.$$eval(selectors, (all) => all.filter((it) => it.scrollHeight > it.clientHeight + 2 || !it.clientHeight).map((it) => it.id));
  assert.equal(await page.$eval('#title', (it) => getComputedStyle(it).direction), 'rtl');
  assert.equal(await text(page, '#show-about'), 'Read all the text');
  await tap(page, '#show-about');
  assert.deepEqual(await cut('#title, #all-notes, #all-kinds'), []);
  await press(page, 'Escape');
  await page.setViewport({ ...PHONE, ...DESKTOP });
  assert.deepEqual(await cut('#title, #notes, #kinds'), []);
});

inBrowser('a level with no route says why, has a Next, and lets the pack end', async (page) => {
  await page.goto(exported('closed', pack([{ dungeon: [[0, 0, null], [0, null, 0]] }, { dungeon: CLASSIC }])));
  assert.match(await status(page), /can't be won: walls close every way/);
  await tap(page, '#next');
  await press(page, ...'RRDD', 'Enter');
  assert.match(await text(page, '#score'), /Every level that can be won is solved! 3 stars of 3/);
});

inBrowser('a level that scrolls stays where it is put, and shows the doomed move', async (page) => {
  await page.setViewport(DESKTOP);
  const dungeon = square(60, 0).map((cells, row) => cells.map((_, column) => (row === 50 && column > 0 ? -9 : 0)));
  await page.goto(exported('scrolling', { dungeon }));
  await page.keyboard.down('Shift');
  await press(page, ...'RRD');
  await page.keyboard.up('Shift');
  const looking = await scrolled(page);
  assert.ok(looking[0] > looking[1] && looking[1] > 0, String(looking));
  await page.mouse.click(600, 400);
  assert.deepEqual(await scrolled(page), looking);
  await press(page, 'R', ...'D'.repeat(50), 'w');
  assert.match(await status(page), /doomed by move 1\./);
  assert.deepEqual(await scrolled(page), [0, 0]);
});

inChromium('on a short screen a swipe scrolls the page, and takes no move back', async (page) => {
  await page.setViewport({ ...PHONE, height: 420 });
  await page.goto(exported('short', { dungeon: CLASSIC }));
  await press(page, ...'RR');
  await swipe(page, await cell(page, 1, 1, 3), [0, -90]);
  await page.waitForFunction(() => scrollY > 0);
  assert.deepEqual([await text(page, '#hp'), await text(page, '#at-stake')], ['5 HP', '★★★']);
});

inBrowser('N goes on, keys are shown, and Back and Escape close the list', async (_, open) => {
  const page = await open(DESKTOP);
  await page.goto(exported('keys', THREE));
  assert.ok(await isShown(page, '#hint kbd'));
  await press(page, 'n');
  assert.equal(await text(page, '#title'), 'Level 2');
  for (const close of [() => press(page, 'Escape'), () => page.evaluate(() => history.back()), () => showLevel(page, 2)]) {
    await page.waitForFunction(() => history.state === null);
    await press(page, 'l');
    assert.ok(await isShown(page, '#list'));
    await close();
    await page.waitForSelector('#play:not([hidden])');
    assert.equal(await text(page, '#title'), 'Level 2');
  }
});

inBrowser('numbers are never under 11 px', async (page) => {
  for (const [side, value] of [[12, -888], [16, -88], [9, -100000]]) {
    await page.goto(exported('numbers', { dungeon: square(side, value) }));
    await press(page, ...'RD');
    const sizes = await page.$$eval('#cells text', (texts) => texts.map((it) => it.getAttribute('font-size') * it.getScreenCTM().a));
    assert.ok(sizes.length > 20 && Math.min(...sizes) >= 10.99, `${side}: ${Math.min(...sizes)}`);
  }
});
