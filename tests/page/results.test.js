// Saves results from a page, and has the binary read them. tests/page.sh runs it in an empty folder.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { DESKTOP, inBrowser, inChromium, text } from './browser.js';
import { CLASSIC, exported, pack, press, tap } from './playing.js';

const TWO = pack([{ dungeon: CLASSIC }, { dungeon: [[0, -5], [-1, 0]] }], { title: 'Two Rooms' });

async function copied(page) {
  await page.$eval('#show-results', (button) => button.click());
  await page.$eval('#copy', (button) => button.click());
  const results = await page.$eval('#copied', (field) => field.value);
  await press(page, 'Escape');
  return results;
}

const replayed = (name, input, ...files) =>
  String(execFileSync(process.env.DUNGEONLAB, ['results', `${name}.json`, '--json', ...files], { input, stdio: 'pipe' })).trim().split('\n').map(JSON.parse);

inBrowser('an attempt ends at a win, a loss, a restart or the first of several steps back', async (page) => {
  await page.goto(exported('attempts', TWO));
  await press(page, ...'RD', 'ArrowLeft', ...'RD', 'ArrowLeft', 'ArrowLeft');
  await page.reload();
  await press(page, 'Home', ...'RR');
  await page.reload();
  await press(page, 'Home', ...'RRDD', 'Home', 'R');
  const results = JSON.parse(await copied(page));
  assert.deepEqual(results.levels.map(({ level, attempts }) => [level, attempts]), [[1, ['RD', 'RRD', 'RR', 'RRDD']]]);
  assert.deepEqual(Object.keys(results), ['format', 'version', 'id', 'pack', 'levels']);
});

inBrowser('three plays come back with the turn that doomed two of them', async (phone, open) => {
  const address = exported('three', TWO);
  await phone.goto(address);
  for (const button of ['down', 'retry', 'right', 'right', 'down', 'down', 'next', 'down', 'right']) await tap(phone, `#${button}`);
  const chat = [await copied(phone)];
  for (const keys of [['D', 'Enter', ...'RRDD'], [...'RRDD']]) {
    const page = await open(DESKTOP, await phone.browser().createBrowserContext());
    await page.goto(address);
    await press(page, ...keys);
    chat.push(await copied(page), await copied(page));
  }
  assert.deepEqual(replayed('three', chat.map((it) => `Here are mine: \`${it}\``).join('\n'), '-'), [
    { level: 1, players: 3, attempts: 5, wins: 3, first_try_wins: 1, wrong_turn: [1, 0], set_aside: 0 },
    { level: 2, players: 1, attempts: 1, wins: 1, first_try_wins: 1, wrong_turn: null, set_aside: 0 },
  ]);
});

inChromium('Save my results downloads one small file, with the name as it was typed', async (page) => {
  await (await page.createCDPSession()).send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: process.cwd() });
  await page.goto(exported('saved', TWO));
  await tap(page, '#show-results');
  assert.match(await text(page, '#holds'), /nothing to save/);
  await press(page, 'Escape', ...'RRDD');
  await tap(page, '#show-results');
  assert.match(await text(page, '#holds'), /moves of your 1 attempt, a random number, and the name/);
  await page.type('#player', '<b>"Zoë"/n');
  await tap(page, '::-p-aria(Save my results)');
  const name = 'two-rooms-results-b-zoë-n.json';
  for (let wait = 0; wait < 200 && !existsSync(name); wait++) await new Promise((resume) => setTimeout(resume, 50));
  const saved = readFileSync(name, 'utf8');
  assert.ok(saved.length < 300 && JSON.parse(saved).player === '<b>"Zoë"/n', saved);
  assert.equal(replayed('saved', '', name)[0].first_try_wins, 1);
});
