// Signs in through an MCP server, again and again, with the official client. The argument
// is a file with the task. It prints each sign-in's time, and the bytes that the server sent.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { once } from "node:events";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

/** @type {{server: string, cli: string, chrome: string, suite: string, page: string, username: string, password: string, warmUp: number, timed: number}} */
const task = JSON.parse(readFileSync(process.argv[2], "utf8"));

const site = createServer(async (request, response) => {
  response.setHeader("Content-Type", "text/html; charset=utf-8");
  if (request.method === "GET") return response.end(task.page);
  let body = "";
  for await (const chunk of request) body += chunk;
  const form = new URLSearchParams(body);
  const known = form.get("email") === task.username && form.get("password") === task.password;
  response.end(`<!doctype html><title>Account</title><link rel=icon href="data:,"><h1>${known ? "You are signed in" : "Unknown"}</h1>`);
}).listen(0, "127.0.0.1");
await once(site, "listening");
const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (site.address()).port}`;

const isPlaywright = task.server === "playwright";
const playwrightCLI = join(import.meta.dirname, "node_modules", "@playwright", "mcp", "cli.js");
const transport = new StdioClientTransport({
  command: isPlaywright ? process.execPath : task.cli,
  args: isPlaywright
    ? [playwrightCLI, "--headless", "--isolated", "--executable-path", task.chrome, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])]
    : ["serve", "--backend", task.server, "--base-url", origin],
  cwd: task.suite,
  env: { ABTEST_CHROME: task.chrome },
  stderr: "ignore",
});
const client = new Client({ name: "bench", version: "1" });

let bytes = 0, textBytes = 0;
/**
 * @template T
 * @param {T} answer
 */
function counted(answer) {
  bytes += Buffer.byteLength(JSON.stringify(answer));
  return answer;
}

/**
 * Calls a tool, and returns the text that a model would read.
 * @param {string} name
 * @param {Record<string, unknown>} args
 */
async function call(name, args = {}) {
  const result = counted(await client.callTool({ name, arguments: args }));
  const text = result.content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
  textBytes += Buffer.byteLength(text);
  if (result.isError) throw new Error(`${name}: ${text}`);
  return text;
}

/**
 * @param {string} page
 * @param {RegExp} pattern
 */
function refIn(page, pattern) {
  const found = page.match(pattern);
  if (!found) throw new Error(`no ${pattern} in ${page}`);
  return found[1];
}

async function withAbtest() {
  await call("navigate", { url: "/login" });
  const page = await call("read");
  await call("protected_fill", { form: "login", secret: "account" });
  await call("act", { target: refIn(page, /\[Sign in\]\((t\d+) button/), action: "click" });
  return call("read");
}

async function withPlaywright() {
  await call("browser_navigate", { url: `${origin}/login` });
  const page = await call("browser_snapshot");
  const target = (/** @type {string} */ control) => refIn(page, new RegExp(`${control}.*?\\[ref=(\\w+)\\]`));
  await call("browser_fill_form", {
    fields: [
      { name: "Email", type: "textbox", target: target('textbox "Email"'), value: task.username },
      { name: "Password", type: "textbox", target: target('textbox "Password"'), value: task.password },
    ],
  });
  await call("browser_click", { target: target('button "Sign in"') });
  return call("browser_snapshot");
}

const started = performance.now();
await client.connect(transport);
counted([client.getInstructions(), await client.listTools()]);
const measured = { toolBytes: bytes, callBytes: 0, textBytes: 0, firstMillis: 0, millis: /** @type {number[]} */ ([]) };
for (let i = 0; i < task.warmUp + task.timed; i++) {
  bytes = 0;
  const start = performance.now();
  const page = await (isPlaywright ? withPlaywright() : withAbtest());
  if (!page.includes("You are signed in")) throw new Error(`not signed in: ${page}`);
  if (i >= task.warmUp) measured.millis.push(performance.now() - start);
  if (i === 0) Object.assign(measured, { callBytes: bytes, textBytes, firstMillis: performance.now() - started });
}
await client.close();
site.close();
site.closeAllConnections();
console.log(JSON.stringify(measured));
