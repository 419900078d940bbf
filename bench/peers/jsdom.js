import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { JSDOM, requestInterceptor } from "jsdom";
import { observeAndFill } from "./form.js";
import { measure, ORIGIN, task } from "./worker.js";

const serveScripts = requestInterceptor((request) => {
  const code = readFileSync(join(task.site, new URL(request.url).pathname), "utf8");
  return new Response(code, { headers: { "Content-Type": "text/javascript" } });
});

await measure(async (page) => {
  const { window } = new JSDOM(readFileSync(join(task.site, page), "utf8"), {
    url: `${ORIGIN}/${page}`,
    runScripts: "dangerously",
    resources: { interceptors: [serveScripts] },
  });
  if (window.document.readyState !== "complete") await once(window, "load");
  const outcome = await observeAndFill(window.document);
  window.close();
  return outcome;
});
