// Plays exported pages in a browser. tests/page.sh runs it in an empty folder.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { PHONE, inBrowser, swipe, text } from './browser.js';
import { CLASSIC, cell, exported, pack, press, showLevel, status, tap } from './playing.js';

/** It needs 1 HP by way of RRDD. With a maximum of 6 it needs 4 by way of DDRR, and with 3 it has no route. */
const POTION = [[0, 9, -6], [-2, null, 0], [0, 0, -1]];
/** Two pixels across and one down, of which the left is pure magenta and the right pure cyan. */
const PICTURE = 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGP4zwCE/wEM+gP92V8GAgAAAABJRU5ErkJggg==';

const figures = (page, selector) => page.$$eval(`${selector} use`, (uses) => uses.map((use) => use.getAttribute('href')));

/** The width and the height that the pixels of one colour span on the screen, within an element. */
async function span(page, selector, color) {
  const shot = await (await page.$(selector)).screenshot();
  const box = execFileSync('convert', ['-', '-fill', 'black', '+opaque', color, '-format', '%@', 'info:'], { input: shot });
  return String(box).split(/[x+]/, 2).map(Number);
}

inBrowser('the page and the library agree on HP, wins, losses, hints and fatal moves', async (page) => {
  const cases = JSON.parse(readFileSync('runs.json', 'utf8'));
  assert.equal(new Set(cases.map(({ steps }) => steps.at(-1).outcome)).size, 2);
  assert.ok(cases.filter((it) => it.is_bitten).length >= 20, 'too few maximums change an answer');
  await page.goto(exported('seeded', pack(cases.map(({ level }) => level), { version: 3 })));
  for (const [index, { level, steps, fatal }] of cases.entries()) {
    await showLevel(page, index + 1);
    const unit = level.max_hp ? `of ${level.max_hp} HP` : 'HP';
    for (const { move, hp, outcome, hint } of steps) {
      await press(page, ...(move ? [move[0].toUpperCase()] : []), 'h');
      const said = await status(page);
      const found = [await text(page, '#hp'), said.match(/You won|You lost/)?.[0], said.match(/safe to go \w+|Step back \d+ move/)?.[0]];
      assert.deepEqual(found, [`${hp} ${unit}`, outcome ?? undefined, hint ?? undefined], `level ${index + 1}: ${said}`);
    }
    await press(page, 'w');
    assert.equal(Number((await status(page)).match(/doomed by move (\d+)/)?.[1] ?? 0), fatal ?? 0);
  }
});

inBrowser('taps and swipes play it, and it fits a phone', async (page) => {
  await page.goto(exported('touch', { dungeon: CLASSIC }));
  await page.touchscreen.tap(...(await cell(page, 0, 1, 3)));
  const [x, y] = await cell(page, 1, 1, 3);
  for (const [across, along, hp] of [[60, 0, 5], [-60, 0, 2], [60, 0, 5], [0, 60, 6]]) {
    await swipe(page, [x, y], [across, along]);
    assert.equal(await text(page, '#hp'), `${hp} HP`);
  }
  await page.touchscreen.tap(...(await cell(page, 2, 2, 3)));
  assert.match(await status(page), /You won.*2 stars/);
  await tap(page, '#next');
  await page.waitForSelector('#next[hidden]');
  assert.deepEqual(await page.$eval('html', (it) => [it.scrollWidth, it.scrollHeight]), [PHONE.width, PHONE.height]);
});

inBrowser('a run and its stars outlast a reload, and stay with their own file', async (page) => {
  const contents = pack([{ dungeon: CLASSIC }, { dungeon: CLASSIC }]);
  await page.goto(exported('first', contents));
  await press(page, ...'RRDD', 'Enter', ...'RR', 'Home', 'Backspace');
  await page.reload();
  assert.deepEqual([await text(page, '#title'), await text(page, '#hp')], ['Level 2', '5 HP']);
  await page.click('#give-up');
  await press(page, 'Home', ...'RRDD');
  assert.match(await status(page), /You won.*1 star of 3, after giving up/);
  await page.click('#show-levels');
  assert.match(await text(page, '#score'), /Every level is solved! 4 stars of 6/);
  await page.goto(exported('second', contents));
  assert.deepEqual([await text(page, '#title'), await text(page, '#hp')], ['Level 1', '5 HP']);
});

inBrowser('it plays without storage, and text stays text', async (page) => {
  const title = '</title></script><img src=x><!-- &amp; $&';
  const kinds = [{ name: title, value: -3, icon: '"><img src=x>' }];
  await page.evaluateOnNewDocument(() => Object.defineProperty(window, 'localStorage', { get: () => { throw new Error('off'); } }));
  await page.goto(exported('text', pack([{ title, notes: title, dungeon: CLASSIC }, { dungeon: [[1]] }], { title, kinds })));
  await press(page, 'R');
  for (const selector of ['title', '#title', '#notes', '#kinds', '#status']) assert.ok((await text(page, selector)).includes(title), selector);
  await press(page, ...'RDD', 'Enter', 'Enter');
  assert.match(await text(page, '#score'), /Every level is solved/);
  assert.equal(await page.$('img'), null);
});

inBrowser('the largest level draws only what is in view, and follows the knight', async (page) => {
  await page.goto(exported('large', { dungeon: Array(500).fill(Array(500).fill(-1)) }));
  await press(page, ...'R'.repeat(30), ...'D'.repeat(30));
  assert.equal(await text(page, '#hp'), '939 HP');
  assert.ok((await page.$$('#cells rect')).length < 1000);
  assert.ok(await (await page.$('#marks rect')).isIntersectingViewport());
});

inBrowser('a maximum ends the bar, is in the rules, and shows what it wastes', async (page) => {
  const levels = [{ dungeon: POTION }, { dungeon: POTION, max_hp: 20 }, { dungeon: POTION, start_hp: 50 }];
  await page.goto(exported('maximum', pack(levels, { version: 3, max_hp: 6 })));
  assert.deepEqual([await text(page, '#hp'), await page.$eval('#meter', (it) => it.ariaValueMax)], ['4 of 6 HP', '6']);
  assert.match(await text(page, '#maximum'), /maximum is 6 HP/);
  assert.match(await text(page, '#right'), /\+2 7 HP wasted/);
  await press(page, 'R');
  assert.match(await status(page), /from 4 to 6 HP.*7 HP is wasted/);
  assert.equal(await page.$eval('#bar', (it) => it.style.width), '100%');
  await press(page, 'R', 'w');
  assert.match(await status(page), /You lost.*doomed by move 1/);
  assert.equal((await page.$$('#cells .wasted')).length, 1);
  await press(page, 'Home', ...'DDRR');
  assert.match(await status(page), /You won.*2 stars/);
  assert.deepEqual(await page.$eval('html', (it) => [it.scrollWidth, it.scrollHeight]), [PHONE.width, PHONE.height]);
  await showLevel(page, 2);
  assert.equal(await text(page, '#hp'), '1 of 20 HP');
  await showLevel(page, 3);
  assert.equal(await text(page, '#hp'), '6 of 6 HP');
});

inBrowser('the keys of version 3 mean nothing in an earlier one', async (page) => {
  const kinds = [{ name: 'Potion', value: 9, picture: PICTURE }];
  for (const contents of [{ kinds, max_hp: 6, dungeon: POTION }, pack([{ max_hp: 6, dungeon: POTION }], { kinds, max_hp: 6 })]) {
    await page.goto(exported('earlier', contents));
    assert.deepEqual([await text(page, '#hp'), await text(page, '#maximum'), await page.$('image')], ['1 HP', '', null]);
  }
});

inBrowser('progress starts afresh when the maximum changes', async (page) => {
  const withMaximum = (max_hp) => exported('changing', { version: 3, max_hp, levels: 'its own', dungeon: POTION });
  await page.goto(withMaximum(20));
  await press(page, 'R');
  await page.goto(withMaximum(21));
  assert.equal(await text(page, '#hp'), '1 of 21 HP');
  await page.goto(withMaximum(20));
  assert.equal(await text(page, '#hp'), '10 of 20 HP');
});

inBrowser('each cell shows the kind that it holds, with its picture', async (page) => {
  const kinds = [
    { name: 'Goblin', value: -3, icon: 'goblin' },
    { name: 'Spikes', value: -3, icon: 'spikes', picture: PICTURE },
    { name: 'Bat', value: -3, icon: 'bat' },
    { name: 'Coin', value: 0, icon: 'coin' },
  ];
  const cell_kinds = [[null, 'Spikes', 'Coin'], [null, null, null]];
  await page.goto(exported('kinds', { version: 3, kinds, cell_kinds, dungeon: [[1, -3, -3], [null, 0, 0]] }));
  assert.deepEqual(await figures(page, '#cells'), ['#picture-1', '#art-goblin', '#art-coin', '#art-princess']);
  assert.equal(await text(page, '#kinds'), 'Goblin −3Spikes −3Coin 0');
  assert.deepEqual(await figures(page, '#kinds'), ['#art-goblin', '#picture-1', '#art-coin']);
  // A pixel that was smoothed or stretched would not be a square of its own colour.
  for (const [selector, side] of [['#map', 26], ['#kinds', 10]]) {
    const sides = await span(page, selector, 'magenta');
    assert.ok(sides.every((length) => Math.abs(length - side) <= 1), `${selector}: ${sides}`);
  }
  await press(page, 'R');
  assert.match(await status(page), /^Spikes −3: from.*right: Goblin −3/);
  assert.deepEqual(await figures(page, '#status'), ['#picture-1']);
});

inBrowser('a picture at any other address is left alone', async (page) => {
  const address = exported('address', { version: 3, kinds: [{ name: 'Bat', value: -3, icon: 'bat', picture: PICTURE }], dungeon: CLASSIC });
  const html = readFileSync('address.html', 'utf8');
  for (const other of ['bat.png', PICTURE.replace('png', 'gif'), `${PICTURE}#x`]) {
    writeFileSync('address.html', html.replace(PICTURE, other));
    await page.goto(address);
    assert.deepEqual([await figures(page, '#kinds'), await page.$('image')], [['#art-bat'], null]);
  }
});
