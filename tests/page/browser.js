// Runs a test in a real browser, in which no page may fail or fetch anything.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';

export const PHONE = { width: 360, height: 640, isMobile: true, hasTouch: true };
export const DESKTOP = { width: 1366, height: 768 };
export const isFirefox = process.env.TEST_BROWSER === 'firefox';

const LAUNCH = isFirefox
  ? { browser: 'firefox', executablePath: '/usr/bin/firefox-esr' }
  // Chromium's sandbox doesn't start as root.
  : { executablePath: '/usr/bin/chromium', args: process.getuid?.() === 0 ? ['--no-sandbox'] : [], pipe: true };

/** `check` is given a page the size of a phone, and a function that opens more. */
export function inBrowser(name, check) {
  test(name, async () => {
    const [browser, faults] = [await puppeteer.launch(LAUNCH), []];
    const open = async (viewport, context = browser) => {
      const page = await context.newPage();
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('request', (request) => /^(file:|blob:|data:image\/png;base64,)/.test(request.url()) || faults.push(request.url()));
      await page.setViewport(viewport);
      return page;
    };
    try {
      await check(await open(PHONE), open);
      assert.deepEqual(faults, []);
    } finally {
      await browser.close();
    }
  });
}

/** For what can be driven only through Chromium's own protocol. */
export const inChromium = (name, check) => isFirefox || inBrowser(name, check);

export const text = (page, selector) => page.$eval(selector, (element) => element.textContent);

export async function swipe(page, [x, y], [across, along]) {
  await page.touchscreen.touchStart(x, y);
  await page.touchscreen.touchMove(x + across, y + along);
  await page.touchscreen.touchEnd();
}
