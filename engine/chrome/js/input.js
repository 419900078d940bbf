// The parts of an input that happen inside the page, in the isolated world.

const SET_BY_VALUE = new Set(["date", "time", "datetime-local", "month", "week", "color", "range"]);
const TEXT_EVENTS = ["keydown", "keypress", "keyup", "beforeinput", "textInput"];
/** Longer than any call. If we are cut off during one, a person gets the keyboard back. */
const GUARD_LIFE = 61_000;

/** @type {(what: "invalid" | "strayed" | "download") => void} tells Go, even if the page is about to go */
const report = (what) => globalThis.abtestReport?.(what);

/** @type {{target: Element | null, events: string[], until: number} | null} what may get which events now */
let guarded = null;

/** @param {Event} event */
function stopStray(event) {
  if (!guarded?.events.includes(event.type) || !event.isTrusted || performance.now() > guarded.until) return;
  if (guarded.target && holdsFocus(guarded.target)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.type !== "keyup") report("strayed"); // by then the character is in
}

// These come before any listener of the page. document.open removes them.
const listen = () => TEXT_EVENTS.forEach((type) => addEventListener(type, stopStray, true));
listen();

/**
 * Stops the events unless target has focus.
 * @param {Element | null} target
 * @param {string[]} events
 */
function guard(target = null, events = TEXT_EVENTS) {
  listen();
  guarded = { target, events, until: performance.now() + GUARD_LIFE };
}

function unguard() {
  guarded = null;
}

/** @type {(el: Element) => Element} what takes focus for an element */
function focusTarget(el) {
  while (el.isContentEditable === true && !CONTROLS.has(tagOf(el)) && parentOf(el)?.isContentEditable) el = parentOf(el);
  return el;
}

/** @type {(el: Element) => boolean} */
function holdsFocus(el) {
  return isLive(el) && document.hasFocus() && rootOf(el).activeElement === focusTarget(el);
}

/** @type {(el: Element) => boolean} whether the element took focus, if only for a moment */
function focus(el) {
  const target = focusTarget(el);
  const before = activeElement();
  let took = false;
  const notice = () => (took = true);
  const root = rootOf(target) === document ? window : rootOf(target);
  root.addEventListener("focus", notice, true);
  (target instanceof HTMLElement ? HTMLElement.prototype.focus : target.focus)?.call(target);
  root.removeEventListener("focus", notice, true);
  return took || holdsFocus(el) || activeElement() !== before;
}

/** @type {AbortController | undefined} */
let watching;

/** @param {Element} el is the target, in whose tree an invalid event counts */
function watchInvalid(el) {
  watching?.abort();
  watching = new AbortController();
  const root = rootOf(el) === document ? window : rootOf(el);
  root.addEventListener("invalid", () => report("invalid"), { capture: true, signal: watching.signal });
}

/** @param {Element} el */
function announceChange(el) {
  el.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  el.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @typedef {"gone" | "lost" | "picker" | "done" | "empty" | "filled"} Outcome */

/** @type {Record<string, (el: Element, argument: any) => Outcome>} */
const actions = {
  write(el, text) {
    guard(el);
    focus(el);
    if (!holdsFocus(el)) return "lost";
    if (el instanceof HTMLInputElement && SET_BY_VALUE.has(el.type)) {
      el.value = text;
      announceChange(el);
      return "done";
    }
    if (CONTROLS.has(tagOf(el))) {
      el.select();
      return el.value !== "" || el.validity.badInput ? "filled" : "empty";
    }
    getSelection().selectAllChildren(el);
    return el.textContent !== "" ? "filled" : "empty";
  },

  press(el) {
    if (!focus(el)) return "done";
    guard(el, ["keydown"]); // the key itself may move focus
    return holdsFocus(el) ? "done" : "lost";
  },

  choose(el, option) {
    if (!el.contains(option)) return "gone";
    focus(el);
    el.selectedIndex = option.index;
    announceChange(el);
    return "done";
  },

  chooseSeveral(el, options) {
    if (!options.every((option) => el.contains(option))) return "gone";
    focus(el);
    for (const option of el.options) option.selected = options.includes(option);
    announceChange(el);
    return "done";
  },

  set(el, text) {
    if (el instanceof HTMLSelectElement) el.selectedIndex = -1;
    else if (CONTROLS.has(tagOf(el))) el.value = text;
    else el.textContent = text;
    announceChange(el);
    return "done";
  },

  blur(el) {
    if (rootOf(el).activeElement === focusTarget(el)) focusTarget(el).blur();
    return "done";
  },
};

/** @type {(el: Element, action: string, argument: unknown, pastPicker?: boolean) => Outcome} */
function begin(el, action, argument, pastPicker) {
  if (!isLive(el)) return "gone";
  // It would take every key, and unlike the other pickers it outlives its focus.
  if (document.querySelector(":is(input[type=color]:open)") && !pastPicker) return "picker";
  unguard(); // of a call that lost its connection
  watchInvalid(el);
  return actions[action](el, argument);
}

/**
 * @param {HTMLInputElement} input may never have been in the document
 * @param {{name: string, type: string, data: string | null}[]} files have their data in base64
 * @returns {boolean} whether it takes so many
 */
function upload(input, files) {
  if (files.length > 1 && !input.multiple) return false;
  const chosen = new DataTransfer();
  for (const { name, type, data } of files) {
    chosen.items.add(new File([Uint8Array.from(atob(data ?? ""), (char) => char.charCodeAt(0))], name, { type }));
  }
  input.files = chosen.files;
  announceChange(input);
  return true;
}

// Nothing else tells that a link's download is on its way.
globalThis.navigation?.addEventListener("navigate", (event) => event.downloadRequest === null || report("download"));
