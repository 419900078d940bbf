/**
 * @typedef {{abandoned: boolean}} Work
 *
 * @typedef {object} Tracker is what a source of work reports to.
 * @property {number} longest the longest timer to wait for, in milliseconds
 * @property {(awaited?: boolean) => Work} start
 * @property {(work: Work) => void} finish
 * @property {(work: Work) => void} enter makes the work the cause of what happens in this task, microtasks included
 * @property {() => void} stir notes that a task is queued which may start more
 * @property {(owner: object | undefined, name: string, around: Around) => void} wrap replaces a function with one that looks the same
 *
 * @typedef {(call: (...args: any[]) => any, args: any[], self: any) => any} Around
 */

/**
 * Keeps count of the work that a document or worker has set off, so that Go can
 * wait for its end. It runs in the page's world, before any of its scripts.
 *
 * Work that outlasts one wait is abandoned, and so is all that it leads to:
 * otherwise a ticking clock would hold up every later command.
 * @param {number} longest
 * @param {(tracker: Tracker) => void} countCalls
 * @param {(tracker: Tracker) => () => void} countDrawing
 */
function track(longest, countCalls, countDrawing) {
  const { setTimeout, requestAnimationFrame, EventTarget, Event, MessageChannel, Promise, Reflect } = globalThis;
  const { postMessage } = MessagePort.prototype;
  // A worker has no scheduler yet when this runs.
  const postTask = globalThis.scheduler?.postTask.bind(globalThis.scheduler) ?? ((task) => setTimeout(task));
  const isTop = globalThis.top === globalThis;

  /** @type {Set<Work>} */
  const pending = new Set();
  /** @type {(() => void)[]} */
  const waiting = [];
  let stirs = 0, reported = 0;
  let inAbandoned = false;

  /** @type {Tracker} */
  const tracker = {
    longest,
    start(awaited = true) {
      // An event that is being dispatched has a cause of its own.
      const work = { abandoned: inAbandoned && !globalThis.event?.isTrusted };
      if (awaited && !work.abandoned) pending.add(work);
      return work;
    },
    finish(work) {
      if (!pending.delete(work)) return;
      stirs++;
      if (pending.size === 0) waiting.splice(0).forEach((wake) => wake());
    },
    enter(work) {
      inAbandoned = work.abandoned;
      if (inAbandoned) postTask(() => (inAbandoned = false), { priority: "user-blocking" });
    },
    stir() {
      if (!inAbandoned) stirs++;
    },
    wrap(owner, name, around) {
      if (typeof owner?.[name] !== "function") return;
      owner[name] = new Proxy(owner[name], {
        apply: (real, self, args) => around((...given) => Reflect.apply(real, self, given), args, self),
      });
    },
  };
  countCalls(tracker);
  const countAnimations = globalThis.document ? countDrawing(tracker) : () => {};

  /** @returns {Promise<void>} resolves after the tasks that are queued now */
  function turn() {
    return new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => (port1.close(), postTask(resolve));
      postMessage.call(port2, null);
    });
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
          if (render && isTop) await new Promise((drawn) => requestAnimationFrame(() => drawn(countAnimations())));
          await turn();
          countAnimations();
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
