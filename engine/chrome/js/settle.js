/**
 * Keeps count of the work that a document or worker has set off, so that Go can
 * wait for its end. It runs in the page's world, before any of its scripts.
 *
 * Work that outlasts one wait is abandoned, and so is all that it leads to:
 * otherwise a ticking clock would hold up every later command.
 * @param {number} longest the longest timer to wait for, in milliseconds
 */
function track(longest) {
  "use strict";
  const { setTimeout, clearTimeout, requestAnimationFrame, cancelAnimationFrame } = globalThis;
  const { BroadcastChannel, EventTarget, Event, MessageChannel, Promise, Reflect } = globalThis;
  const { then } = Promise.prototype;
  const { postMessage } = MessagePort.prototype;
  // A worker has no scheduler yet when this runs.
  const postTask = globalThis.scheduler?.postTask.bind(globalThis.scheduler) ?? ((task) => setTimeout(task));
  const isTop = globalThis.top === globalThis;
  /** How long a frame that Chrome does not draw waits for an animation frame. */
  const UNDRAWN = 50;

  /** @typedef {{abandoned: boolean}} Work */
  /** @type {Set<Work>} */
  const pending = new Set();
  /** @type {Map<string, {work: Work, undo?: () => void}>} by kind and the id that the page has */
  const cancellable = new Map();
  /** @type {(() => void)[]} */
  const waiting = [];
  let stirs = 0, reported = 0;
  let inAbandoned = false;

  /** @type {(awaited?: boolean) => Work} */
  function start(awaited = true) {
    // An event that is being dispatched has a cause of its own.
    const work = { abandoned: inAbandoned && !globalThis.event?.isTrusted };
    if (awaited && !work.abandoned) pending.add(work);
    return work;
  }

  /** @param {Work} work */
  function finish(work) {
    if (!pending.delete(work)) return;
    stirs++;
    if (pending.size === 0) waiting.splice(0).forEach((wake) => wake());
  }

  /** @param {Work} work is the cause of what happens in this task, microtasks included */
  function enter(work) {
    inAbandoned = work.abandoned;
    if (inAbandoned) postTask(() => (inAbandoned = false), { priority: "user-blocking" });
  }

  /**
   * Replaces a function with one that looks the same.
   * @param {object | undefined} owner
   * @param {string} name
   * @param {(call: (...args: any[]) => any, args: any[], self: any) => any} around
   */
  function wrap(owner, name, around) {
    if (typeof owner?.[name] !== "function") return;
    owner[name] = new Proxy(owner[name], {
      apply: (real, self, args) => around((...given) => Reflect.apply(real, self, given), args, self),
    });
  }

  /** @param {string} key */
  function cancel(key) {
    const entry = cancellable.get(key);
    if (!entry) return;
    cancellable.delete(key);
    entry.undo?.();
    finish(entry.work);
  }

  for (const name of ["setTimeout", "setInterval"]) {
    wrap(globalThis, name, (call, [handler, delay, ...rest]) => {
      const run = typeof handler === "function" ? handler : () => (0, eval)(String(handler));
      const work = start((delay | 0) <= longest);
      const id = call(function (...args) {
        if (name === "setTimeout") cancel(`timer${id}`);
        enter(work);
        Reflect.apply(run, this, args);
      }, delay, ...rest);
      cancellable.set(`timer${id}`, { work });
      return id;
    });
  }

  for (const [name, kind] of [["requestAnimationFrame", "frame"], ["requestIdleCallback", "idle"]]) {
    wrap(globalThis, name, (call, [callback, ...rest]) => {
      if (typeof callback !== "function") return call(callback, ...rest);
      const work = start();
      const run = (argument) => {
        cancel(kind + id);
        enter(work);
        callback(argument);
      };
      const id = call(run, ...rest);
      // Chrome gives none to a cross-site frame that is hidden or scrolled away.
      const fallback = kind === "frame" && !isTop && setTimeout(() => {
        cancelAnimationFrame(id);
        run(performance.now());
      }, UNDRAWN);
      cancellable.set(kind + id, { work, undo: () => fallback && clearTimeout(fallback) });
      return id;
    });
  }

  const cancellers = { clearTimeout: "timer", clearInterval: "timer", cancelAnimationFrame: "frame", cancelIdleCallback: "idle" };
  for (const [name, kind] of Object.entries(cancellers)) {
    wrap(globalThis, name, (call, args) => {
      cancel(kind + (args[0] | 0));
      return call(...args);
    });
  }

  wrap(AbortSignal, "timeout", (call, args) => {
    const signal = call(...args);
    const work = start(args[0] <= longest);
    signal.addEventListener("abort", () => (finish(work), enter(work)));
    return signal;
  });

  // A dialog's close event comes with the next animation frame.
  const awaitFrame = globalThis.requestAnimationFrame;
  addEventListener("beforetoggle", () => awaitFrame(() => {}), true);

  // A broadcast goes by way of the browser. The newest listener hears it last.
  wrap(BroadcastChannel?.prototype, "postMessage", (call, args, channel) => {
    const last = new BroadcastChannel(channel.name);
    const work = start();
    const end = () => (last.close(), finish(work));
    last.onmessage = last.onmessageerror = end;
    try {
      return call(...args);
    } catch (error) {
      end();
      throw error;
    }
  });

  const bodies = ["arrayBuffer", "blob", "bytes", "formData", "json", "text"];
  const promising = [
    [globalThis, ["fetch"]],
    [Response.prototype, bodies],
    [Blob.prototype, bodies],
    [globalThis.SubtleCrypto?.prototype, ["decrypt", "deriveBits", "deriveKey", "digest", "encrypt", "exportKey", "generateKey", "importKey", "sign", "verify"]],
  ];
  for (const [owner, names] of promising) {
    for (const name of names) {
      wrap(owner, name, (call, args) => {
        const promise = call(...args);
        const work = start();
        const end = () => (finish(work), enter(work));
        return then.call(promise, (value) => (end(), value), (error) => { end(); throw error; });
      });
    }
  }

  // A message is delivered in a task that is already queued, so it is enough to
  // notice that there was one.
  const stir = () => void (inAbandoned || stirs++);
  for (const owner of [MessagePort.prototype, globalThis.Worker?.prototype, globalThis.document ? undefined : globalThis]) {
    wrap(owner, "postMessage", (call, args) => (stir(), call(...args)));
  }
  for (const type of ["message", "hashchange", "popstate"]) addEventListener(type, stir, true);

  /** @returns {Promise<void>} resolves after the tasks that are queued now */
  function turn() {
    return new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => (port1.close(), postTask(resolve));
      postMessage.call(port2, null);
    });
  }

  /** @type {WeakSet<Animation>} */
  const counted = new WeakSet();
  const getAnimations = globalThis.Document?.prototype.getAnimations;

  /** Counts each short transition or animation as a timer: pages wait for their ends. */
  function countAnimations() {
    for (const animation of getAnimations.call(document)) {
      if (counted.has(animation) || animation.playState !== "running") continue;
      counted.add(animation);
      const { endTime } = animation.effect?.getComputedTiming() ?? {};
      const work = start(typeof endTime === "number" && endTime <= longest);
      const end = () => finish(work);
      then.call(animation.finished, end, end);
    }
  }

  /** Whether callbacks run here. In a frame sandboxed without scripts they don't. */
  function runsScripts() {
    let heard = false;
    const target = new EventTarget();
    target.addEventListener("test", () => (heard = true));
    target.dispatchEvent(new Event("test"));
    return heard;
  }

  Object.defineProperty(globalThis, Symbol.for("abtest.settle"), {
    value: {
      /**
       * Resolves when no work is left.
       * @param {boolean} render whether the page must also have been drawn since
       * @returns {Promise<{stirred: boolean, closed: boolean}>} stirred if anything happened since the last answer
       */
      async quiet(render) {
        for (let before = -1; runsScripts() && !globalThis.closed && (before !== stirs || pending.size > 0); ) {
          if (pending.size > 0) await new Promise((wake) => waiting.push(wake));
          before = stirs;
          if (render && isTop) await new Promise((drawn) => requestAnimationFrame(drawn));
          await turn();
          if (isTop) countAnimations();
        }
        const stirred = reported !== stirs;
        reported = stirs;
        return { stirred, closed: isTop && globalThis.closed };
      },

      abandon() {
        for (const work of pending) work.abandoned = true;
        pending.clear();
        waiting.splice(0).forEach((wake) => wake());
        return {};
      },
    },
  });
}
