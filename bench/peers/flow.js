// Follows the flows that flow.go defines, with any peer's way of doing each move.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { task, timeEach } from "./worker.js";

/**
 * @typedef {{kind: string, label: string, testId?: string, value: string, path?: string, form?: Record<string, string>}} Move
 * @typedef {{scenario: string, page: string, initScript: string, moves: Move[]}} Flow
 *
 * @callback Way one way of making a move, which throws if it can't
 * @param {number} timeout in milliseconds
 * @param {boolean} isTrial whether to give up at once if the control is not there
 * @returns {Promise<unknown>}
 *
 * @typedef {object} Visit a peer's session on one page
 * @property {(move: Move) => Way[]} ways those that a test's author might choose, the plainest first
 * @property {() => Promise<unknown>} close
 */

const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css", ".json": "application/json" };
// In milliseconds: how long a way that is known to work may take, and one that is being tried.
const PATIENCE = 30_000;
const TRIAL = 4000;

/** @type {Map<string, Record<string, unknown>>} the fields of the latest POST to each path */
const posted = new Map();

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url ?? "", "http://fixture.test");
  if (request.method === "POST") {
    const type = request.headers["content-type"] ?? "";
    const body = new Response(new Uint8Array(await buffer(request)), { headers: { "content-type": type } });
    posted.set(pathname, type.includes("json") ? await body.json() : Object.fromEntries(await body.formData()));
  }
  const file = await readFile(join(task.site, pathname)).catch(() => undefined);
  response.writeHead(file ? 200 : 404, { "content-type": TYPES[/** @type {keyof typeof TYPES} */ (extname(pathname))] ?? "application/octet-stream" });
  response.end(file);
});

/** @param {Move} move */
async function expectRequest({ path = "", form = {} }) {
  const deadline = performance.now() + PATIENCE;
  while (!posted.has(path) && performance.now() < deadline) await sleep(1);
  for (const [name, value] of Object.entries(form)) assert.equal(String(posted.get(path)?.[name]), value);
}

/** @param {string} code */
export const countryName = (code) => new Intl.DisplayNames("en", { type: "region" }).of(code) ?? code;

/** @param {string} date as 1988-04-23 */
export const americanDate = (date) => date.replace(/(\d+)-(\d+)-(\d+)/, "$2/$3/$1");

/**
 * Times the task's flows. The first, untimed run of each tries the ways of a move in turn.
 * Later runs take the one that worked, so that they cost what a written test would.
 * @param {(url: string, flow: Flow) => Promise<Visit>} open
 */
export async function measureFlows(open) {
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const origin = task.baseURL || `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
  /** @type {Map<string, number>} */
  const chosen = new Map();

  /**
   * @param {string} name
   * @param {Way[]} ways
   */
  async function make(name, ways) {
    const known = chosen.get(name);
    if (known !== undefined) return ways[known](PATIENCE, false);
    for (const pause of [TRIAL / 8, TRIAL / 2, TRIAL]) {
      await sleep(pause); // so that a way is not passed over for a control that comes late
      for (const [i, way] of ways.entries()) {
        if (await way(TRIAL, true).then(() => true, () => false)) return chosen.set(name, i);
      }
    }
    throw new Error(`found no way to do ${name}`);
  }

  await timeEach(task.flows, async (flow) => {
    posted.clear();
    const visit = await open(new URL(flow.page, origin).href, flow);
    for (const [i, move] of flow.moves.entries()) {
      if (move.kind === "request") await expectRequest(move);
      else await make(`${flow.scenario}, move ${i + 1}: ${move.kind} ${move.label ?? ""}`, visit.ways(move));
    }
    await visit.close();
  });
}
