/**
 * Counts the calls whose answer comes in a later task: timers, promises,
 * requests to the browser and messages. Go sees the network itself.
 * @param {Tracker} tracker
 */
function countCalls({ longest, now, pace, isAwaited, start, finish, enter, stir, wrap }) {
  const { setTimeout, setInterval, clearTimeout, cancelAnimationFrame, AbortController, BroadcastChannel, Reflect } = globalThis;
  const { then } = Promise.prototype;
  const { addEventListener: listen } = EventTarget.prototype;
  const isTop = globalThis.top === globalThis;
  /** How long a frame that Chrome does not draw waits for an animation frame. */
  const UNDRAWN = 50;

  /** @type {Map<string, {work: Work, undo?: () => void}>} by kind and the id that the page has */
  const cancellable = new Map();

  const skippedTime = () => globalThis[Symbol.for("abtest.clock")]?.skipped ?? 0;

  /** @param {string} key */
  function cancel(key) {
    const entry = cancellable.get(key);
    if (!entry) return;
    cancellable.delete(key);
    entry.undo?.();
    finish(entry.work);
  }

  /** Leaves a string to the browser, which holds it to the page's policies. Only its first run counts. */
  function countText(call, work, text, delay) {
    setTimeout(finish, (delay | 0) + 1, work);
    return call(text, delay);
  }

  /** @type {(alarm: Alarm) => number} what setTimeout takes for it */
  const delayOf = (alarm) => Math.max(0, Math.ceil(alarm.due - now()));

  /** How many ticks of an interval are made up for, when the paced clock has jumped. */
  const BACKLOG = 8;
  /** @type {number | undefined} the delay of the timer that is running */
  let runningDelay;

  for (const name of ["setTimeout", "setInterval"]) {
    wrap(globalThis, name, (call, [handler, given, ...rest]) => {
      const delay = Math.max(0, given | 0);
      const awaited = delay <= longest;
      if (typeof handler !== "function") return countText(call, start(awaited), handler, given);
      const repeats = name === "setInterval";
      // Any other timer may be a step of a slow start, which must go on though it was abandoned.
      const paced = !awaited || repeats || delay === runningDelay;
      // The page keeps the first id, while a skip gives the timer another.
      let current;
      const run = () => {
        if (!repeats) cancel(`timer${id}`);
        enter(work);
        if (repeats && awaited) stir(); // its work goes on, but its alarm has moved
        runningDelay = delay;
        try {
          Reflect.apply(handler, globalThis, rest);
        } finally {
          runningDelay = undefined;
        }
      };
      const nextTurn = () => {
        const period = Math.max(1, delay);
        turn.at = Math.max(turn.at + period, pace.now() - BACKLOG * period);
      };
      const arrive = () => {
        const leads = isAwaited(work);
        alarm.held = (leads || paced) && pace.holds(turn, leads);
        if (alarm.held) return clearTimeout(current);
        alarm.due = now() + delay;
        nextTurn();
        run();
      };
      const release = () => {
        if (repeats) {
          nextTurn();
          alarm.due += delay;
          alarm.held = alarm.due <= now() && !isAwaited(work);
          if (alarm.held) pace.queue(turn);
          else reset();
        }
        run();
      };
      const resume = () => {
        if (repeats) current = setInterval(arrive, delay);
        arrive();
      };
      const reset = () => {
        clearTimeout(current);
        current = setTimeout(resume, delayOf(alarm));
      };
      const alarm = { due: now() + delay, reset };
      const turn = { at: pace.now() + delay, run: release };
      const work = start(awaited, alarm);
      const id = (current = call(arrive, given));
      cancellable.set(`timer${id}`, { work, undo: () => (clearTimeout(current), pace.drop(turn)) });
      return id;
    });
  }

  // Frames that follow from each other are an animation by script. Past the first
  // few, which pages wait for to have things laid out, they are only steps in time.
  const FRAME = 16, DRAWN_FRAMES = 3;
  let framesInRow = 0;

  for (const [name, kind] of [["requestAnimationFrame", "frame"], ["requestIdleCallback", "idle"]]) {
    wrap(globalThis, name, (call, [callback, ...rest]) => {
      if (typeof callback !== "function") return call(callback, ...rest);
      const place = kind === "frame" ? framesInRow + 1 : 0;
      let standIn;
      const run = (argument) => {
        cancel(kind + id);
        enter(work);
        framesInRow = place;
        try {
          callback(argument);
        } finally {
          framesInRow = 0;
        }
      };
      const runUndrawn = (delay) => {
        clearTimeout(standIn);
        standIn = setTimeout(() => (cancelAnimationFrame(id), run(now() + skippedTime())), delay);
      };
      const alarm = place > DRAWN_FRAMES ? { due: now() + FRAME, reset: () => runUndrawn(delayOf(alarm)) } : undefined;
      const work = start(true, alarm);
      const id = call(kind === "frame" ? (time) => run(time + skippedTime()) : run, ...rest);
      // Chrome gives none to a cross-site frame that is hidden or scrolled away.
      if (kind === "frame" && !isTop) runUndrawn(UNDRAWN);
      cancellable.set(kind + id, { work, undo: () => clearTimeout(standIn) });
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

  /**
   * Counts work that the first of some events ends.
   * @template {EventTarget} T
   * @param {T} target
   * @param {string[]} types
   * @param {boolean} [awaited]
   * @returns {T}
   */
  function until(target, types, awaited) {
    const work = start(awaited);
    const ended = new AbortController();
    const end = () => (ended.abort(), finish(work), enter(work));
    for (const type of types) listen.call(target, type, end, { signal: ended.signal });
    return target;
  }

  /** @type {<T>(promise: Promise<T>, awaited?: boolean) => Promise<T>} */
  function untilSettled(promise, awaited) {
    const work = start(awaited);
    const end = () => (finish(work), enter(work));
    return then.call(promise, (value) => (end(), value), (error) => { end(); throw error; });
  }

  /** @type {(name: string) => object | undefined} */
  const methodsOf = (name) => globalThis[name]?.prototype;

  wrap(AbortSignal, "timeout", (call, args) => until(call(...args), ["abort"], args[0] <= longest));
  wrap(methodsOf("Scheduler"), "postTask", (call, args) => untilSettled(call(...args), !(args[1]?.delay > longest)));
  for (const name of ["readAsArrayBuffer", "readAsBinaryString", "readAsDataURL", "readAsText"]) {
    wrap(methodsOf("FileReader"), name, (call, args, reader) => (call(...args), void until(reader, ["load", "error", "abort"])));
  }
  for (const name of ["open", "deleteDatabase"]) {
    wrap(methodsOf("IDBFactory"), name, (call, args) => until(call(...args), ["success", "error", "blocked"]));
  }
  wrap(methodsOf("IDBDatabase"), "transaction", (call, args) => until(call(...args), ["complete", "abort"]));

  // These answer by themselves, without a user or another page.
  const bodies = ["arrayBuffer", "blob", "bytes", "formData", "json", "text"];
  const promising = [
    [globalThis, ["fetch", "createImageBitmap"]],
    [globalThis.PublicKeyCredential, ["getClientCapabilities", "isConditionalMediationAvailable", "isUserVerifyingPlatformAuthenticatorAvailable"]],
    [methodsOf("Blob"), bodies],
    [methodsOf("Request"), bodies],
    [methodsOf("Response"), bodies],
    [methodsOf("Cache"), ["add", "addAll", "delete", "keys", "match", "matchAll", "put"]],
    [methodsOf("CacheStorage"), ["delete", "has", "keys", "match", "open"]],
    [methodsOf("CookieStore"), ["delete", "get", "getAll", "set"]],
    [methodsOf("HTMLImageElement"), ["decode"]],
    [methodsOf("IDBFactory"), ["databases"]],
    [methodsOf("LockManager"), ["query"]],
    [methodsOf("NavigatorUAData"), ["getHighEntropyValues"]],
    [methodsOf("Permissions"), ["query"]],
    [methodsOf("Scheduler"), ["yield"]],
    [methodsOf("StorageManager"), ["estimate", "persisted"]],
    [methodsOf("SubtleCrypto"), ["decrypt", "deriveBits", "deriveKey", "digest", "encrypt", "exportKey", "generateKey", "importKey", "sign", "unwrapKey", "verify", "wrapKey"]],
  ];
  for (const [owner, names] of promising) {
    for (const name of names) wrap(owner, name, (call, args) => untilSettled(call(...args)));
  }

  // A lock may be held for ever, so only the wait for it counts.
  wrap(methodsOf("LockManager"), "request", (call, args) => {
    const granted = args.at(-1);
    if (typeof granted !== "function") return call(...args);
    const work = start();
    const held = call(...args.slice(0, -1), (lock) => (finish(work), enter(work), granted(lock)));
    return then.call(held, undefined, (error) => { finish(work); throw error; });
  });

  // The browser may find nowhere to go, and then it says nothing.
  for (const name of ["back", "forward", "go"]) {
    wrap(methodsOf("History"), name, (call, args) => {
      call(...args);
      const work = start();
      setTimeout(finish, longest, work);
      listen.call(globalThis, "popstate", () => finish(work), { once: true });
    });
  }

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

  // A message is delivered in a task that is already queued, so it is enough to
  // notice that there was one.
  for (const owner of [MessagePort.prototype, globalThis.Worker?.prototype, globalThis.document ? undefined : globalThis]) {
    wrap(owner, "postMessage", (call, args) => (stir(), call(...args)));
  }
  for (const type of ["message", "hashchange", "popstate"]) addEventListener(type, stir, true);
}
