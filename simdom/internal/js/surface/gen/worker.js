// In a page, this starts itself as two kinds of worker. In a worker, it reports the
// interfaces that the page lacks, in the format that package surface documents.
if (globalThis.document) {
  const inWindow = Object.getOwnPropertyNames(window);
  new Worker("worker.js").postMessage(inWindow);
  new SharedWorker("worker.js").port.postMessage(inWindow);
} else {
  const globals = Object.getOwnPropertyNames(self);
  const isInterface = (name) => /^[A-Z]|^console$/.test(name) && Object(self[name]) === self[name];

  /** @type {(holder: object, sample: any) => string[]} */
  const members = (holder, sample) =>
    Object.entries(Object.getOwnPropertyDescriptors(holder))
      .filter(([name]) => name !== "constructor" && (holder !== self || (globals.includes(name) && !isInterface(name))))
      .map(([name, { value }]) => {
        if (typeof value === "function") return `${name}:method`;
        if (/^on[a-z]+$/.test(name)) return `${name}:handler`;
        const held = sample?.[name];
        return typeof held === "object" && held ? `${name}:object:${held.constructor.name}` : `${name}:value`;
      });

  const report = ({ data: inWindow }) => {
    const own = globals.filter((name) => isInterface(name) && !inWindow.includes(name));
    const listedHere = self.DedicatedWorkerGlobalScope ? own : [self.constructor.name];
    const lines = listedHere.map((name) => {
      const sample = [self, navigator, location].find((object) => object instanceof self[name]);
      const listed = members(self[name] === self.constructor ? self : self[name].prototype, sample);
      return [name, Object.getPrototypeOf(self[name]).name, listed.join(" "), ""].join("|");
    });
    if (self.DedicatedWorkerGlobalScope) {
      const table = (names) => [...names, "SharedWorkerGlobalScope"].map((name) => `${name}:yes`).join(" ");
      lines.push(`#worker||${table(globals.filter(isInterface))}|`, `#workerOnly||${table(own)}|`);
    }
    fetch("report", { method: "POST", body: lines.join("\n") });
  };
  self.addEventListener("message", report);
  self.addEventListener("connect", ({ ports }) => (ports[0].onmessage = report));
}
