// Exporting a page, and playing it.

import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { text } from './browser.js';

/** It needs 7 HP, by way of RRDD alone. */
export const CLASSIC = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];

export const pack = (levels, more) => ({ format: 'dungeonlab', version: 2, puzzle: true, ...more, levels });

export function exported(name, contents) {
  writeFileSync(`${name}.json`, JSON.stringify(contents, (key, value) => (key.endsWith('_hp') ? value ?? undefined : value)));
  execFileSync(process.env.DUNGEONLAB, ['convert', `${name}.json`, `${name}.html`]);
  return pathToFileURL(`${name}.html`).href;
}

export const status = (page) => text(page, '#status');

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press({ R: 'ArrowRight', D: 'ArrowDown' }[key] ?? key);
}

export async function showLevel(page, number) {
  await page.$eval('#show-levels', (button) => button.click());
  await page.$eval(`#list li:nth-child(${number}) button`, (button) => button.click());
}

export async function cell(page, row, column, side) {
  const box = await (await page.$('#map')).boundingBox();
  return [box.x + ((column + 0.5) * box.width) / side, box.y + ((row + 0.5) * box.height) / side];
}

/** Taps a button, after a pause that keeps this from being half of a double tap. */
export async function tap(page, selector) {
  await new Promise((resume) => setTimeout(resume, 550));
  await page.tap(selector);
}
