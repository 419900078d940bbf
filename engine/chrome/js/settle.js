/**
 * @typedef {{abandoned: boolean, alarm?: Alarm}} Work with an alarm, it waits for nothing but time
 *
 * @typedef {object} Alarm
 * @property {number} due on the real clock, as {@link Tracker.now} reads it
 * @property {(skipped: number) => void} reset makes it go off at due, which has just come nearer by so much
 * @property {boolean} [held] is set while it is past, and waits for the paced clock
 * @property {boolean} [lax] is set if it may go off late, as long as no other goes off first
 *
 * @typedef {object} Tracker is what a source of work reports to.
 * @property {number} longest the longest timer to wait for, in milliseconds
 * @property {() => number} now the real performance.now
 * @property {Pace} pace
 * @property {(work: Work) => boolean} isAwaited
 * @property {(awaited?: boolean, alarm?: Alarm) => Work} start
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
 * @param {typeof makePace} makePace
 * @param {(tracker: Tracker) => void} countCalls
 * @param {(tracker: Tracker) => () => void} countDrawing
 */
function track(longest, makePace, countCalls, countDrawing) {
  const { setTimeout, requestAnimationFrame, EventTarget, Event, MessageChannel, Promise, Reflect } = globalThis;
  const { postMessage } = MessagePort.prototype;
  // A worker has no scheduler yet when this runs.
  const postTask = globalThis.scheduler?.postTask.bind(globalThis.scheduler) ?? ((task) => setTimeout(task));
  const isTop = globalThis.top === globalThis;
  const now = globalThis[Symbol.for("abtest.clock")]?.real.elapsed ?? performance.now.bind(performance);
  /** An alarm that is nearer, in milliseconds, goes off sooner than Go could skip to it. */
  const NEAR = 3;

  /** @type {Set<Work>} */
  const pending = new Set();
  /** @type {Set<Work>} all that has an alarm, awaited or not */
  const timed = new Set();
  /** @type {(() => void)[]} */
  const waiting = [];
  let stirs = 0, reported = 0;
  let inAbandoned = false;

  const wake = () => waiting.splice(0).forEach((resume) => resume());

  const pace = makePace(postTask, () => {
    const work = { abandoned: false };
    pending.add(work);
    return () => tracker.finish(work);
  });

  /** @type {Tracker} */
  const tracker = {
    longest,
    now,
    pace,
    isAwaited: (work) => pending.has(work),
    start(awaited = true, alarm = undefined) {
      // An event that is being dispatched has a cause of its own.
      const work = { abandoned: inAbandoned && !globalThis.event?.isTrusted, alarm };
      if (alarm) timed.add(work);
      if (awaited && !work.abandoned) pending.add(work);
      return work;
    },
    finish(work) {
      timed.delete(work);
      if (!pending.delete(work)) return;
      stirs++;
      wake();
    },
    enter(work) {
      inAbandoned = work.abandoned;
      if (inAbandoned) postTask(() => (inAbandoned = false), { priority: "user-blocking" });
    },
    stir() {
      if (inAbandoned) return;
      stirs++;
      wake();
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

  /** A frame may begin with the callback of a loop that was given up on, which did not start all that it draws. */
  function countDrawnAnimations() {
    const was = inAbandoned;
    inAbandoned = false;
    countAnimations();
    inAbandoned = was;
  }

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

  /** @type {(hurry: boolean) => boolean} whether there is work to wait for in real time */
  function isBusy(hurry) {
    if (!hurry) return pending.size > 0;
    const soon = now() + NEAR;
    for (const { alarm } of pending) if (!alarm || alarm.due < soon) return true;
    return false;
  }

  /** @returns {number | undefined} how far the clock may skip, if any alarm limits that */
  function timeToNext() {
    const alarms = [...timed].filter((work) => (work.alarm.lax ? pending.has(work) : !work.abandoned && !work.alarm.held)).map((work) => work.alarm);
    const strict = alarms.reduce((first, { due, lax }) => (lax ? first : Math.min(first, due)), Infinity);
    const lax = alarms.reduce((last, { due, lax }) => (lax && due <= strict ? Math.max(last, due) : last), -Infinity);
    const next = lax > -Infinity ? lax : strict;
    return next < Infinity ? Math.max(0, next - now()) : undefined;
  }

  Object.defineProperty(globalThis, Symbol.for("abtest.settle"), {
    value: {
      /**
       * Resolves when no work is left or, in a hurry, none that waits for more than time.
       * @param {boolean} render whether the page must also have been drawn since
       * @param {boolean} hurry
       * @param {boolean} skipped whether the clock has, in this wait
       * @returns {Promise<{stirred: boolean, closed: boolean, waits: boolean, next?: number}>} stirred if anything
       *   happened since the last answer, and waits if work is left
       */
      async quiet(render, hurry, skipped) {
        const live = () => runsScripts() && !globalThis.closed;
        // A frame comes before the first skip and after the last. Each between them would cost real time.
        let drawn = skipped;
        for (let before = -1; live() && (before !== stirs || isBusy(hurry)); ) {
          while (isBusy(hurry)) await new Promise((resume) => waiting.push(resume));
          before = stirs;
          if (render && isTop && !(drawn && pending.size > 0)) {
            await new Promise((resume) => requestAnimationFrame(() => resume(countDrawnAnimations())));
            drawn = true;
          }
          await turn();
          countAnimations();
        }
        const stirred = reported !== stirs;
        reported = stirs;
        return { stirred, closed: isTop && globalThis.closed, waits: pending.size > 0 && live(), next: timeToNext() };
      },

      /** Brings every alarm nearer, unless work has begun since the last answer, which must have its time. */
      skip(ms) {
        if (reported !== stirs || [...pending].some((work) => !work.alarm)) return;
        for (const { alarm } of [...timed].sort((a, b) => a.alarm.due - b.alarm.due)) {
          alarm.due -= ms;
          if (!alarm.held) alarm.reset(ms);
        }
        pace.pass(ms);
      },

      pass: pace.pass,

      /** A new shared worker hears of its first client only some time after its script has run. */
      awaitClient() {
        const work = tracker.start();
        addEventListener("connect", () => tracker.finish(work), { once: true });
      },

      abandon() {
        for (const work of pending) work.abandoned = true;
        pending.clear();
        wake();
        return {};
      },
    },
  });
}
