// Other people's pages on happy-dom, with Testing Library's queries and user-event.
import { within } from "@testing-library/dom";
import { userEvent } from "@testing-library/user-event";
import { Browser } from "happy-dom";
import { americanDate, countryName, measureFlows } from "./flow.js";
import { visibleControls } from "./form.js";

/**
 * @param {Document} document
 * @param {import("./flow.js").Move} move
 * @returns {import("./flow.js").Way[]}
 */
function ways(document, { kind, label, testId, value }) {
  const page = within(document.documentElement);
  const user = userEvent.setup({ document, delay: null });
  /** @type {(timeout: number) => import("@testing-library/dom").waitForOptions} */
  const waiting = (timeout) => ({ timeout, container: document.documentElement, onTimeout: (error) => error });
  /** @typedef {(timeout: number) => Promise<HTMLElement[]>} Query */
  /** @type {(role: string, name: string) => Query} */
  const byRole = (role, name) => (timeout) => page.findAllByRole(role, { name }, waiting(timeout));
  /** @type {(text: string) => Query} */
  const byText = (text) => (timeout) => page.findAllByText(text, { exact: kind !== "text" }, waiting(timeout));
  /** @type {Query} */
  const byLabel = (timeout) => page.findAllByLabelText(label, { exact: false }, waiting(timeout));
  /** @type {(queries: Query[], use: (control: HTMLElement, timeout: number) => Promise<unknown>) => import("./flow.js").Way[]} */
  const each = (queries, use) => queries.map((query) => async (timeout, isTrial) => use((await query(isTrial ? 1 : timeout)).at(-1) ?? document.body, timeout));
  switch (kind) {
    case "observe":
      return [async () => visibleControls(document)];
    case "text":
      return [byText(value)];
    case "click":
      return each(testId ? [(timeout) => page.findAllByTestId(testId, {}, waiting(timeout))] : [byRole("button", label), byText(label)], user.click);
    case "fill":
    case "date":
      return each([(timeout) => page.findAllByLabelText(label, { selector: "input" }, waiting(timeout)), byLabel], async (field) => {
        await user.clear(field);
        await user.paste(kind === "date" ? americanDate(value) : value);
      });
  }
  const name = kind === "country" ? countryName(value) : value;
  return each([byRole("combobox", label), byRole("button", label), byLabel], async (list, timeout) => {
    if (list.localName === "select") return user.selectOptions(list, name);
    await user.click(list);
    await user.click((await byRole("option", name)(timeout))[0]);
  });
}

// Closing a page aborts its last fetch, which the page does not catch.
process.on("unhandledRejection", () => {});

const browser = new Browser({ settings: { enableJavaScriptEvaluation: true, suppressInsecureJavaScriptEnvironmentWarning: true } });

await measureFlows(async (url, flow) => {
  const context = browser.newIncognitoContext();
  const page = context.newPage();
  await page.goto(url, { beforeContentCallback: (window) => window.eval(flow.initScript) });
  return {
    ways: (move) => ways(/** @type {Document} */ (/** @type {unknown} */ (page.mainFrame.document)), move),
    close: () => context.close(),
  };
});
