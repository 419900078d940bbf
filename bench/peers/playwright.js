import { join } from "node:path";
import { chromium } from "playwright-core";
import { measure, ORIGIN, task } from "./worker.js";

const CONTROL = /^\s*- '?(link|button|textbox|searchbox|spinbutton|combobox|checkbox|radio)\b/;

const browser = await chromium.launch({ executablePath: task.chrome });

await measure(async (file) => {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  await context.route(`${ORIGIN}/**`, (route) => route.fulfill({ path: join(task.site, new URL(route.request().url()).pathname) }));
  const page = await context.newPage();
  await page.goto(`${ORIGIN}/${file}`);
  const fields = Object.entries(task.values);
  if (task.rendersLate) await page.locator(fields[0][0]).waitFor();

  const controls = (await page.locator("body").ariaSnapshot()).split("\n").filter((line) => CONTROL.test(line));
  for (const [selector, value] of fields) {
    await page.locator(selector).fill(task.keys ? "" : value);
    if (task.keys) await page.locator(selector).pressSequentially(value);
  }
  /** @type {Record<string, string>} */
  const values = {};
  for (const [selector] of fields) values[selector] = await page.locator(selector).inputValue();
  await context.close();
  return { controls, values };
});

await browser.close();
