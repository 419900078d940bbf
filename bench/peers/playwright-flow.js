// Other people's pages, with Playwright's locators.
import { chromium } from "playwright-core";
import { americanDate, countryName, measureFlows } from "./flow.js";
import { task } from "./worker.js";

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {import("playwright-core").Locator} Locator
 * @typedef {import("./flow.js").Way} Way
 */

/**
 * @param {Page} page
 * @param {import("./flow.js").Move} move
 * @returns {Way[]}
 */
function ways(page, { kind, label, testId, value }) {
  const exact = { name: label, exact: true };
  /** @type {(locators: Locator[], ...uses: ((control: Locator, timeout: number) => Promise<unknown>)[]) => Way[]} */
  const each = (locators, ...uses) =>
    uses.flatMap((use) =>
      locators.map((control) => async (timeout, isTrial) => {
        if (isTrial && (await control.count()) === 0) throw new Error("there is no such control");
        return use(control.last(), timeout);
      }),
    );
  const fields = label ? [page.getByLabel(label, exact), page.getByRole("textbox", exact), page.getByPlaceholder(label, exact), page.getByLabel(label)] : [];
  switch (kind) {
    case "observe":
      return [() => page.locator("body").ariaSnapshot()];
    case "text":
      return [(timeout) => page.getByText(value).filter({ visible: true }).first().waitFor({ timeout })];
    case "click": {
      const controls = testId ? [page.getByTestId(testId)] : [page.getByRole("button", exact), page.getByText(label, exact), page.getByRole("button", { name: label }), fields[0]];
      return each(controls, (control, timeout) => control.click({ timeout }), (control, timeout) => control.click({ timeout, force: true }));
    }
    case "fill":
      return each(fields, (field, timeout) => field.fill(value, { timeout }));
    case "date":
      return [
        ...each([page.getByRole("textbox", exact), page.getByRole("combobox", exact)], async (field, timeout) => {
          const hint = await field.getAttribute("placeholder", { timeout });
          await field.fill(/^y/i.test(hint ?? "") ? value : americanDate(value), { timeout });
          await field.press("Tab");
          await page.keyboard.press("Escape");
        }),
        (timeout) => page.getByRole("spinbutton").first().pressSequentially(americanDate(value).replaceAll("/", ""), { timeout }),
      ];
  }
  const name = kind === "country" ? countryName(value) : value;
  const option = page.getByRole("option", { name, exact: true }).last();
  const lists = [page.getByRole("combobox", { name: label }), page.getByRole("button", { name: label }), page.getByRole("textbox", exact)];
  return [
    ...each([page.locator("select").filter({ hasText: name })], (list, timeout) => list.selectOption({ label: name }, { timeout, force: true })),
    ...each(
      lists,
      async (list, timeout) => {
        await list.click({ timeout });
        await option.click({ timeout });
      },
      async (list, timeout) => {
        await list.click({ timeout, force: true });
        await option.click({ timeout });
      },
    ),
  ];
}

const browser = await chromium.launch({ executablePath: task.chrome });

await measureFlows(async (url, flow) => {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  if (flow.initScript) await context.addInitScript(flow.initScript);
  const page = await context.newPage();
  await page.goto(url);
  return { ways: (move) => ways(page, move), close: () => context.close() };
});

await browser.close();
