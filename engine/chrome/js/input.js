// The parts of an input that happen inside the page, in the isolated world.

const SET_BY_VALUE = new Set(["date", "time", "datetime-local", "month", "week", "color", "range"]);
const TEXT_EVENTS = ["keydown", "keypress", "keyup", "beforeinput", "textInput"];
/** Longer than any call. If we are cut off during one, a person gets the keyboard back. */
const GUARD_LIFE = 61_000;

/** @type {(what: "invalid" | "strayed") => void} tells Go, even if the page is about to go */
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

/** @typedef {{x: number, y: number}} Point in the frame's viewport */

/**
 * @param {Element} el
 * @param {Point} point
 * @returns {Element | null} el if the point is on it, else what is there
 */
function hitAt(el, { x, y }) {
  const root = rootOf(el);
  let hit = root.elementFromPoint(x, y);
  // For text in a slot, Chrome names the host. The stack has what is around the slot.
  if (hit && shadowOf(hit) && lineage(el).includes(hit)) hit = root.elementsFromPoint(x, y)[0] ?? hit;
  return lineage(hit).includes(el) ? el : hit;
}

const rectsOf = builtin(Element, "getClientRects");
const scrollIntoView = builtin(Element, "scrollIntoView");

/** @type {(el: Element) => Point[]} the middle of each of its boxes, as far as it is in the viewport */
function middlesOf(el) {
  const contents = new Range();
  contents.selectNodeContents(el);
  const isRoomy = (box) => box.right > box.left && box.bottom > box.top;
  const own = [...rectsOf(el)].filter(isRoomy);
  return (own.length > 0 ? own : [...contents.getClientRects()])
    .map((box) => ({
      left: Math.max(box.left, 0), right: Math.min(box.right, innerWidth),
      top: Math.max(box.top, 0), bottom: Math.min(box.bottom, innerHeight),
    }))
    .filter(isRoomy)
    .map((box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 }));
}

/**
 * Finds a point that hits the element. It scrolls only if it must, and tries
 * both edges too, as a sticky bar may lie over the middle.
 * @param {Element} el
 * @param {boolean} pressed whether the button is down, so that what now covers or hides it is the press's doing
 * @param {() => Point[]} candidates
 */
function findPoint(el, pressed, candidates) {
  return withNodes((ref) => {
    if (!isLive(el) || (pressed && !hasBox(el))) return { gone: true };
    let cover = null;
    for (const block of [null, "center", "end", "start"]) {
      if (block) scrollIntoView(lineage(el).find((above) => hasBox(above)) ?? el, { block, inline: "center", behavior: "instant" });
      const points = candidates();
      const point = points.find((candidate) => hitAt(el, candidate) === el);
      if (point) return point;
      if (pressed && points.some((candidate) => hitAt(el, candidate))) break;
      if (block && points.length > 0) cover ??= hitAt(el, points[0]);
    }
    return { missed: true, by: ref(cover) };
  });
}

/**
 * @param {Element} el is about to be clicked
 * @param {boolean} pressed
 */
function aim(el, pressed) {
  watchInvalid(el);
  return findPoint(el, pressed, () => middlesOf(el));
}

/** @returns {Promise<number>} settles once the layout as it is now has been drawn */
function painted() {
  return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
}

/** @type {(el: Element) => boolean} in quirks mode, a bare :hover matches only links */
const isHovered = (el) => builtin(Element, "matches")(el, ":not(#_):hover");

/**
 * Carries a point from a frame's viewport to that of the document around it.
 * @param {HTMLElement} owner embeds the frame
 * @param {number} x
 * @param {number} y
 * @param {boolean} pressed
 */
function aimThrough(owner, x, y, pressed) {
  return findPoint(owner, pressed, () => {
    const box = boxOf(owner), style = getComputedStyle(owner);
    return [{
      x: box.left + (owner.clientLeft + parseFloat(style.paddingLeft) + x) * (box.width / owner.offsetWidth),
      y: box.top + (owner.clientTop + parseFloat(style.paddingTop) + y) * (box.height / owner.offsetHeight),
    }].filter((point) => Number.isFinite(point.x + point.y));
  });
}
