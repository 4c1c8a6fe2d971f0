// Turns exported slides in a browser. tests/page.sh runs it in an empty folder.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { DESKTOP, inBrowser, inChromium, swipe, text } from './browser.js';

function slides(name, options, dungeon) {
  execFileSync(process.env.DUNGEONLAB, ['lesson', ...options, '-o', `${name}.html`], { input: JSON.stringify(dungeon), stdio: 'pipe' });
  return pathToFileURL(`${name}.html`).href;
}

const CLASSIC = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];
const shown = async (page) => Number.parseInt(await text(page, '#place'));
const words = (page) => page.$$eval('g:not(.off) text', (texts) => texts.map((it) => it.textContent));

inBrowser('slides turn by keys, clicks, taps and swipes, and say so', async (page) => {
  await page.goto(slides('turning', ['-', '--method', 'table'], CLASSIC));
  assert.match(await text(page, 'footer'), /arrow keys, Enter, a click, a tap or a swipe/);
  const turns = [
    [() => page.keyboard.press('ArrowRight'), 2],
    [() => page.keyboard.press('Enter'), 3],
    [() => page.keyboard.press('ArrowLeft'), 2],
    [() => page.mouse.click(250, 300), 3],
    [() => page.touchscreen.tap(250, 300), 4],
    [() => swipe(page, [250, 300], [-100, 0]), 5],
    [() => swipe(page, [150, 300], [100, 0]), 4],
    [() => page.reload(), 4],
  ];
  for (const [turn, slide] of turns) {
    await turn();
    assert.equal(await shown(page), slide, String(turn));
  }
  assert.ok(!(await words(page)).includes('11'));
  await page.keyboard.press('End');
  assert.ok((await words(page)).includes('11'));
});

inBrowser('no text runs off a slide, or over another', async (page) => {
  await page.setViewport(DESKTOP);
  const titled = { title: '騎士と姫の地下迷宮'.repeat(9), dungeon: CLASSIC };
  for (const address of [slides('tour', ['--tour']), slides('titled', ['-', '--method', 'pairs'], titled)]) {
    await page.goto(address);
    for (let slide = 0; slide < (await shown(page)); slide++) {
      const faults = await page.$$eval('g:not(.off) text', (texts) => {
        const boxes = texts.map((it) => it.getBBox());
        const covers = (a, b) => a !== b && Math.abs(a.y - b.y) < Math.min(a.height, b.height) / 2 && a.x < b.x + b.width && b.x < a.x + a.width;
        const isAtFault = (box) => box.x < 0 || box.x + box.width > 1280 || box.y + box.height > 720 || boxes.some((other) => covers(box, other));
        return texts.filter((_, index) => isAtFault(boxes[index])).map((it) => it.textContent);
      });
      assert.deepEqual(faults, [], `${address}, slide ${slide + 1}`);
      await page.keyboard.press('ArrowRight');
    }
  }
});

inChromium('each slide prints on a page of its own', async (page) => {
  await page.goto(slides('printed', ['-', '--method', 'table'], CLASSIC));
  const pdf = Buffer.from(await page.pdf({ preferCSSPageSize: true })).toString('latin1');
  assert.equal(pdf.match(/\/Type \/Page\b/g).length, 10);
});
