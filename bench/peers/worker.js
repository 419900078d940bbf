// The loop that times a peer. It reads the task, and writes the result, that worker.go defines.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/**
 * @typedef {object} Task
 * @property {string} site the folder that is served as the origin
 * @property {string[]} pages one for each scenario, in that folder
 * @property {number} warmUp how many of them are not timed
 * @property {Record<string, string>} values to fill, by selector
 * @property {boolean} rendersLate whether the form appears only after the page has loaded
 * @property {boolean} keys whether to press a key for each character
 * @property {string} chrome the browser's path
 * @property {import("./flow.js").Flow[]} flows in place of pages and values, on other people's pages
 * @property {string} baseURL of the application, if the flows are on one
 *
 * @typedef {object} Outcome
 * @property {string[]} controls the visible ones, each with its name
 * @property {Record<string, string>} values as read back
 */

export const ORIGIN = "https://fixture.test";

/** @type {Task} */
export const task = JSON.parse(readFileSync(process.argv[2], "utf8"));

/**
 * Runs a scenario on each page. The first outcome is the golden of the others.
 * @param {(page: string) => Promise<Outcome>} scenario
 */
export async function measure(scenario) {
  /** @type {string[] | undefined} */
  let golden;
  await timeEach(task.pages, async (page) => {
    const { controls, values } = await scenario(page);
    assert.deepEqual(values, task.values);
    assert.deepEqual(controls, (golden ??= controls));
    return controls.length;
  });
}

/**
 * Times a run for each item, and writes the result.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Promise<number | void>} run gives the number of controls, if it counts them
 */
export async function timeEach(items, run) {
  /** @type {number[]} */
  const millis = [];
  let controls;
  for (const item of items) {
    const start = performance.now();
    controls = await run(item);
    millis.push(performance.now() - start);
  }
  console.log(JSON.stringify({ millis: millis.slice(task.warmUp), controls }));
  // Our memory is read before the input closes.
  await new Promise((resolve) => process.stdin.on("end", resolve).resume());
}
