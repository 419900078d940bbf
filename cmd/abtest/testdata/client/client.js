// Signs in through abtest serve with the official client, and prints what it was told.
// The argument is an MCP configuration's file, or else a URL and a token.
import { readFileSync } from "node:fs";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [where, token] = process.argv.slice(2);
const transport = token
  ? new StreamableHTTPClientTransport(new URL(where), { requestInit: { headers: { Authorization: `Bearer ${token}` } } })
  : new StdioClientTransport(JSON.parse(readFileSync(where, "utf8")).mcpServers.abtest);
const client = new Client({ name: "test", version: "1" });
await client.connect(transport);
console.log((await client.listTools()).tools.map((tool) => tool.name).sort().join(" "));

/**
 * @param {string} name
 * @param {object} args
 */
async function call(name, args) {
  const result = await client.callTool({ name, arguments: args });
  console.log(name, result.isError ? "failed" : "done", JSON.stringify(result.structuredContent));
}

await call("observe", {});
await call("act", { target: "t99", action: "click" });
await call("protected_fill", { form: "f1", secret: "account" });
await call("act", { target: "t4", action: "click" });
await transport.terminateSession?.();
await client.close();
