import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Window } from "happy-dom";
import { observeAndFill } from "./form.js";
import { measure, ORIGIN, task } from "./worker.js";

const settings = {
  enableJavaScriptEvaluation: true,
  suppressInsecureJavaScriptEnvironmentWarning: true,
  fetch: { virtualServers: [{ url: ORIGIN, directory: task.site }] },
};

await measure(async (page) => {
  const window = new Window({ url: `${ORIGIN}/${page}`, width: 1280, height: 720, settings });
  window.document.write(readFileSync(join(task.site, page), "utf8"));
  const outcome = await observeAndFill(/** @type {Document} */ (/** @type {unknown} */ (window.document)));
  await window.happyDOM.close();
  return outcome;
});
