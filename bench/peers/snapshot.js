// Takes Playwright's ariaSnapshot of each page that a task names. It prints one line of
// JSON for each, which read.go defines.
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

/** @type {{chrome: string, url: string, files: string[]}} */
const task = JSON.parse(readFileSync(process.argv[2], "utf8"));

/** Runs in the page. A closed select's options and a textarea's default are not text that shows. */
function visibleParts() {
  /** @type {(el: Element) => boolean} */
  const shows = (el) => el.checkVisibility({ visibilityProperty: true });
  const texts = [];
  for (const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const { parentElement: parent, textContent: text } = walker.currentNode;
    const range = new Range();
    range.selectNode(walker.currentNode);
    if (parent && text?.trim() && shows(parent) && !parent.closest("select, textarea") && range.getClientRects().length > 0) texts.push(text);
  }
  return { texts, controls: [...document.querySelectorAll("a[href], button, input, select, textarea")].filter(shows).length };
}

const browser = await chromium.launch({ executablePath: task.chrome });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
let body = Buffer.alloc(0);
await page.route("**", (route) => (route.request().url() === task.url ? route.fulfill({ body, contentType: "text/html; charset=utf-8" }) : route.abort()));
for (const file of task.files) {
  body = readFileSync(file);
  await page.goto(task.url);
  const snapshot = await page.locator(":root").ariaSnapshot();
  console.log(JSON.stringify({ bytes: Buffer.byteLength(snapshot), ...(await page.evaluate(visibleParts)) }));
}
await browser.close();
