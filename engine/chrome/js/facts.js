// The facts that markup can't tell, in the isolated world. Package driver
// defines them, and these are its bits.
const RENDERED = 1, TRANSPARENT = 2, OUT_OF_SIGHT = 4, INERT = 8, FOCUSED = 16, DISABLED = 32, CHECKED = 64, POINTER = 256, BOXED = 512;
const CONSTRAINTS = [
  "valueMissing", "typeMismatch", "patternMismatch", "tooLong", "tooShort",
  "rangeUnderflow", "rangeOverflow", "stepMismatch", "badInput", "customError",
];
const FAR_RIGHT = 5000;
const FEW_CHILDREN = 8;

const CONTROLS = new Set(["input", "textarea", "select", "button"]);
const CONCEALABLE = new Set(["input", "textarea", "select", "iframe"]);
const PHRASES = new Set(["span", "small", "strong", "b", "time", "label"]);
/** Their content is a fallback, or is not shown as text. */
const REPLACED = new Set(["canvas", "video", "audio", "select", "optgroup", "progress", "meter", "svg"]);

/**
 * @typedef {object} State what an element hands down to its children
 * @property {boolean} laidOut
 * @property {boolean} rendered
 * @property {boolean} text whether its own text is rendered
 * @property {boolean} inert
 * @property {boolean} inSelect
 * @property {boolean} [pointer] whether it is rendered with that cursor
 * @property {Element} [el]
 *
 * @typedef {object} Scene what holds for the whole document
 * @property {Element | undefined} modal the topmost modal dialog
 * @property {Element | null} focused
 */

/** @returns {Scene} */
function currentScene() {
  const active = activeElement();
  const modals = selectAll("dialog:modal");
  // All but the topmost are inert, so only that can have focus or be hit.
  const around = (el) => lineage(el).find((above) => modals.includes(above));
  const modal = modals.length > 1 ? around(active) ?? around(document.elementFromPoint(0, 0)) ?? modals.at(-1) : modals[0];
  const takesKeys = active && document.hasFocus() && !["body", "iframe", "frame"].includes(tagOf(active));
  return { modal, focused: takesKeys ? active : null };
}

/** @type {(scene: Scene) => State} */
const documentState = (scene) => ({ laidOut: true, rendered: true, text: true, inert: !!scene.modal, inSelect: false });

/** @type {(el: Element, parent: State, scene: Scene) => State} */
function stateOf(el, parent, scene) {
  const tag = tagOf(el);
  const inert = (el !== scene.modal && parent.inert) || (el instanceof HTMLElement && hasAttribute(el, "inert"));
  if (!parent.laidOut) return { el, laidOut: false, rendered: false, text: false, inert, inSelect: false };
  const style = getComputedStyle(el);
  if (parent.inSelect) {
    const shown = parent.rendered && style.display !== "none";
    return { el, laidOut: shown, rendered: shown, text: shown, inert, inSelect: true };
  }
  const laidOut = hasBox(el) || (style.display === "contents" && !skips(parent.el, el));
  const rendered = laidOut && style.visibility === "visible";
  const text = rendered && !skips(el, null, style);
  return { el, laidOut, rendered, text, inert, inSelect: tag === "select", pointer: rendered && style.cursor === "pointer" };
}

/**
 * Whether an element that is laid out keeps a child from being so.
 * @param {Element | undefined} el
 * @param {Element | null} child is null for text
 * @param {CSSStyleDeclaration} [style] of el
 */
function skips(el, child, style) {
  if (!el) return false;
  const tag = tagOf(el);
  if (tag === "details" && !el.open) return !child || tagOf(child) !== "summary";
  style ??= getComputedStyle(el);
  return REPLACED.has(tag) || (style.contentVisibility === "hidden" && !["inline", "contents"].includes(style.display));
}

/** @type {(state: State) => number} those that Go takes from the parent unless told otherwise */
const inheritedFacts = (state) => (state.rendered ? RENDERED : 0) | (state.inert ? INERT : 0) | (state.pointer ? POINTER : 0);

/** @type {(el: Element, state: State, scene: Scene) => number} */
function factsOf(el, state, scene) {
  let facts = inheritedFacts(state);
  if (el === scene.focused) facts |= FOCUSED;
  if (matches(el, ":disabled")) facts |= DISABLED;
  const tag = tagOf(el);
  if (tag === "option" ? el.selected : tag === "input" && el.checked && ["checkbox", "radio"].includes(el.type)) facts |= CHECKED;
  if (!state.rendered) return facts;
  const concealed = concealmentOf(el);
  if (concealed) facts |= concealed & atAnimationEnds(el, () => concealmentOf(el));
  if (PHRASES.has(tag) && isBoxed(el)) facts |= BOXED;
  return facts;
}

/** @type {(el: Element) => number} the facts by which a rendered element can't be seen now */
function concealmentOf(el) {
  const tag = tagOf(el), concealable = CONCEALABLE.has(tag);
  const transparent = (concealable || tag === "label" || hasAttribute(el, "aria-modal")) && isTransparent(el);
  return (transparent ? TRANSPARENT : 0) | (concealable && isOutOfSight(el) ? OUT_OF_SIGHT : 0);
}

const animationsOf = builtin(Element, "getAnimations");

/** @type {(animation: Animation) => number} the time towards which it runs */
const endOf = (animation) => (animation.playbackRate < 0 ? 0 : animation.effect.getComputedTiming().endTime);

/** @type {(el: Element | null) => Animation[]} those of it and its ancestors that time will bring to an end */
function runningAround(el) {
  const runs = (animation) => animation.playState === "running" && animation.playbackRate !== 0 && animation.timeline === document.timeline;
  return lineage(el).flatMap((above) => animationsOf(above)).filter((animation) => runs(animation) && endOf(animation) < Infinity);
}

/**
 * Reads with the styles that the running animations around an element will leave. The page
 * can't tell, as they are put back before it gets an event or a promise.
 * @type {(el: Element, read: () => number) => number}
 */
function atAnimationEnds(el, read) {
  const running = runningAround(el);
  const times = running.map((animation) => animation.currentTime);
  for (const animation of running) animation.currentTime = endOf(animation);
  const result = read();
  running.forEach((animation, i) => (animation.currentTime = times[i]));
  return result;
}

/** @type {(el: Element) => boolean} */
function isBoxed(el) {
  const touches = (node) => node && !(node instanceof Text && /^[ \t\n\f\r]*$/.test(node.data));
  return (touches(el.previousSibling) || touches(el.nextSibling)) && !["inline", "contents"].includes(getComputedStyle(el).display);
}

/** @type {(el: Element) => boolean} */
function isTransparent(el) {
  while (!hasBox(el) && flatParent(el)) el = flatParent(el); // past display: contents
  return !hasBox(el, { opacityProperty: true }) && drawnWithin(el).some((above) => getComputedStyle(above).opacity === "0");
}

/**
 * The element and the ancestors that can fade or clip it: none above the top layer.
 * @type {(el: Element) => Element[]}
 */
function drawnWithin(el) {
  const line = lineage(el);
  const top = line.findIndex((above) => matches(above, ":modal, :popover-open"));
  return top < 0 ? line : line.slice(0, top + 1);
}

/** @type {(el: Element) => DOMRect} */
const boxOf = builtin(Element, "getBoundingClientRect");
const scrollLeftOf = builtin(Element, "scrollLeft");
const scrollTopOf = builtin(Element, "scrollTop");

/** @type {(el: Element) => boolean} */
function isOutOfSight(el) {
  const box = boxOf(el);
  let { width, height } = box;
  let scrolledX = scrollX, scrolledY = scrollY;
  // An element's overflow clips only what it contains, and it does not contain
  // a positioned element unless it is that one's containing block.
  let position = "static";
  for (const above of drawnWithin(el)) {
    const style = getComputedStyle(above);
    if (style.display === "contents") continue;
    const contains = above === el || containsPositioned(style, position);
    const isPage = above === document.documentElement || above === document.body;
    if (contains && above !== el && !isPage && style.display !== "inline") {
      const borders = (one, other) => parseFloat(style[`border${one}Width`]) + parseFloat(style[`border${other}Width`]);
      if (style.overflowX !== "visible") width = Math.min(width, boxOf(above).width - borders("Left", "Right"));
      if (style.overflowY !== "visible") height = Math.min(height, boxOf(above).height - borders("Top", "Bottom"));
      if (style.overflow !== "visible") {
        scrolledX += scrollLeftOf(above);
        scrolledY += scrollTopOf(above);
      }
    }
    if (contains) position = style.position;
    if (isClippedAway(above, style)) return true;
  }
  if (position === "fixed") [scrolledX, scrolledY] = [scrolledX - scrollX, scrolledY - scrollY];
  return width <= 1 || height <= 1 || box.right + scrolledX <= 0 || box.bottom + scrolledY <= 0 ||
    box.left + scrolledX >= innerWidth + FAR_RIGHT;
}

/** @type {(style: CSSStyleDeclaration, position: string) => boolean} */
function containsPositioned(style, position) {
  if (position !== "absolute" && position !== "fixed") return true;
  return style.transform !== "none" || (position === "absolute" && style.position !== "static");
}

/**
 * Whether clip or clip-path leaves at most a pixel's width or height.
 * @type {(el: Element, style: CSSStyleDeclaration) => boolean}
 */
function isClippedAway(el, style) {
  const { clip, clipPath } = style;
  if (clip === "auto" && clipPath === "none") return false;
  const { width, height } = boxOf(el);
  if (clip !== "auto" && ["absolute", "fixed"].includes(style.position)) {
    const edges = clip.slice("rect(".length, -1).split(", ");
    const [top, right, bottom, left] = [0, width, height, 0].map((auto, i) => (edges[i] === "auto" ? auto : parseFloat(edges[i])));
    if (right - left <= 1 || bottom - top <= 1) return true;
  }
  const [, shape, lengths] = /^(inset|circle|ellipse|polygon)\((?:evenodd, )?(.*?)(?: (?:round|at) .*)?\)(?: [a-z-]+)?$/.exec(clipPath) ?? [];
  if (!shape) return false;
  const split = (list) => list.match(/calc\(.*?\)|\S+/g) ?? [""];
  if (shape === "polygon") {
    const points = lengths.split(", ").map(split);
    const extent = (values) => Math.max(...values) - Math.min(...values);
    return extent(points.map(([x]) => pixels(x, width))) <= 1 || extent(points.map(([, y = ""]) => pixels(y, height))) <= 1;
  }
  const [top, right = top, bottom = top, left = right] = split(lengths);
  if (shape !== "inset") return parseFloat(top) === 0 || parseFloat(right) === 0;
  return width - pixels(left, width) - pixels(right, width) <= 1 || height - pixels(top, height) - pixels(bottom, height) <= 1;
}

/**
 * @param {string} length is computed: pixels, a percentage, or a calc() that sums the two
 * @param {number} whole is 100%
 */
function pixels(length, whole) {
  const terms = length.replaceAll("- ", "-").match(/-?[\d.]+(?:e[+-]?\d+)?(?:px|%)/g) ?? [""];
  return terms.reduce((sum, term) => sum + parseFloat(term) * (term.endsWith("%") ? whole / 100 : 1), 0);
}

/** @type {(el: Element) => {value: string, validity: number} | undefined} */
function controlOf(el) {
  if (!CONTROLS.has(tagOf(el))) return undefined;
  const fails = (bits, name, i) => (el.validity[name] ? bits | (1 << i) : bits);
  const validity = el.willValidate && !el.validity.valid ? CONSTRAINTS.reduce(fails, 0) : 0;
  return { value: String(el.value ?? "").toWellFormed(), validity };
}

/** @returns {{url: string, origin: string, title: string, status: number}} */
function about() {
  const status = location.protocol.startsWith("http") ? performance.getEntriesByType("navigation")[0]?.responseStatus : 0;
  return { url: location.href, origin: self.origin, title: document.title.toWellFormed(), status: status ?? 0 };
}

/**
 * Reports the elements that Go can't work out from their parents. Those in a
 * closed shadow root are all reported, which tells Go that we know the root.
 * @param {number} maxElements
 * @param {number} maxDepth
 */
function survey(maxElements, maxDepth) {
  return withNodes((ref) => {
    ref(document);
    const size = measure(maxElements, maxDepth);
    const result = { ...about(), size, findings: [] };
    if (size.elements > maxElements || size.depth > maxDepth || !document.documentElement) return result;
    const scene = currentScene();
    const visit = (el, parent, parentRoot) => {
      const state = stateOf(el, parent, scene);
      const facts = factsOf(el, state, scene);
      const control = controlOf(el);
      const root = rootOf(el);
      if (control || facts !== inheritedFacts(parent) || state.text !== state.rendered || root !== parentRoot || root.mode === "closed") {
        const tree = root === document ? 0 : ref(root.host);
        result.findings.push({ node: ref(el), tree, facts, text: state.text, form: control && ref(el.form), ...control });
      }
      for (const child of flatChildren(el)) visit(child, state, root);
    };
    visit(document.documentElement, documentState(scene), null);
    return result;
  });
}

const attributesOf = builtin(Element, "attributes");

/** @type {(el: Element, scene: Scene) => object} */
function describe(el, scene) {
  const state = lineage(el).reduceRight((parent, above) => stateOf(above, parent, scene), documentState(scene));
  const attrs = [...attributesOf(el)].map(({ name, value }) => [name, value.toWellFormed()]);
  return { tag: tagOf(el), attrs, facts: factsOf(el, state, scene), url: location.href, origin: self.origin, ...controlOf(el) };
}

/** @param {Element} el is described as null if it has left the document */
function inspect(el) {
  return withNodes((ref) => {
    if (!(el instanceof Element && isLive(el))) return null;
    const closedSlots = lineage(el).filter((above) => above instanceof HTMLSlotElement && rootOf(above).mode === "closed");
    closedSlots.forEach(ref);
    const labels = el.labels instanceof NodeList ? [...el.labels] : [];
    const labelText = labels.map((label) => label.textContent).join("").toWellFormed();
    const generated = tagOf(el) === "input" ? surroundings(el, labels).flatMap(generatedTexts) : [];
    return { ...describe(el, currentScene()), labelText, generated: generated.length > 0 ? generated : null };
  });
}

/** @type {(input: Element, labels: Element[]) => Element[]} those that driver.Element's Generated names */
function surroundings(input, labels) {
  const around = [...labels, nextElementOf(input)];
  for (const wrapper of lineage(input).slice(1, 3)) {
    const children = flatChildren(wrapper);
    if (children.length > FEW_CHILDREN) break;
    around.push(wrapper, ...children);
  }
  return [...new Set(around)].filter((el) => el && el !== input);
}

/** @type {(el: Element) => string[]} */
function generatedTexts(el) {
  if (!hasBox(el)) return [];
  const textOf = (pseudo) => {
    const { content, display } = getComputedStyle(el, pseudo);
    const strings = display === "none" ? [] : content.replace(/url\(".*?"\)/g, "").match(/"(?:[^"\\]|\\.)*"/g) ?? [];
    return strings.map((quoted) => quoted.slice(1, -1).replace(/\\a /g, "\n").replace(/\\(.)/g, "$1")).join("").toWellFormed();
  };
  return ["::before", "::after"].map(textOf).filter(Boolean);
}

/** @param {string} selector */
function query(selector) {
  const scene = currentScene();
  return withNodes((ref) => selectAll(selector).map((el) => ({ node: ref(el), ...describe(el, scene) })));
}
