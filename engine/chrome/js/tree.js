// Walking the flat tree, in the isolated world.

/**
 * Reads a property through its prototype. A form's own properties can't be
 * trusted: a control named "children" or "matches" takes their place.
 * @param {{prototype: object}} type
 * @param {string} name
 * @returns {(node: Node, ...args: any[]) => any}
 */
function builtin(type, name) {
  const { get, value } = Object.getOwnPropertyDescriptor(type.prototype, name);
  return Function.prototype.call.bind(get ?? value);
}

const parentOf = builtin(Node, "parentNode");
const rootOf = builtin(Node, "getRootNode");
const tagOf = builtin(Element, "localName");
const firstElementOf = builtin(Element, "firstElementChild");
const nextElementOf = builtin(Element, "nextElementSibling");
const openRootOf = builtin(Element, "shadowRoot");
const openSlotOf = builtin(Element, "assignedSlot");
const matches = builtin(Element, "matches");
const hasAttribute = builtin(Element, "hasAttribute");
const hasBox = builtin(Element, "checkVisibility");

/** @type {WeakMap<Element, ShadowRoot>} the closed roots that we were shown, by host */
const closedRoots = new WeakMap();

/** @param {Node} node is in a shadow root, which may be closed */
function learnRoot(node) {
  for (let root = rootOf(node); root instanceof ShadowRoot; root = rootOf(root.host)) {
    closedRoots.set(root.host, root);
  }
}

/** @type {(host: Element) => ShadowRoot | undefined} */
const shadowOf = (host) => openRootOf(host) ?? closedRoots.get(host);

/** @type {(el: Element) => boolean} */
const isLive = (el) => rootOf(el, { composed: true }) === document;

/** @type {(el: Element) => Element[]} its child elements in the flat tree */
function flatChildren(el) {
  if (el instanceof HTMLSlotElement && el.assignedNodes().length > 0) return el.assignedElements();
  const shadow = shadowOf(el);
  const children = [];
  for (let child = shadow ? shadow.firstElementChild : firstElementOf(el); child; child = nextElementOf(child)) {
    children.push(child);
  }
  return children;
}

/** @type {(el: Element) => Element | null} */
function flatParent(el) {
  const parent = parentOf(el);
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = closedRoots.get(parent)?.querySelectorAll("slot") ?? [];
  return openSlotOf(el) ?? [...slots].find((slot) => slot.assignedElements().includes(el)) ?? parent;
}

/** @type {(el: Element | null) => Element[]} the element and its ancestors, innermost first */
function lineage(el) {
  const line = [];
  for (; el; el = flatParent(el)) line.push(el);
  return line;
}

/**
 * @param {string} selector
 * @param {Document | ShadowRoot} root
 * @returns {Element[]} the matches in root and in all shadow roots below it
 */
function selectAll(selector, root = document, found = []) {
  for (const el of root.querySelectorAll(selector)) found.push(el);
  for (const el of root.querySelectorAll("*")) {
    const shadow = shadowOf(el);
    if (shadow) selectAll(selector, shadow, found);
  }
  return found;
}

/** @returns {Element | null} the focused element, through shadow roots */
function activeElement() {
  let active = document.activeElement;
  while (active && shadowOf(active)?.activeElement) active = shadowOf(active).activeElement;
  return active;
}

/**
 * Returns data that refers to nodes, in a form from which Go learns their ids:
 * the data as JSON, and then the nodes.
 * @param {(ref: (node: Node | null | undefined) => number) => unknown} make
 *   gets a function that gives a node's index in the result, or 0 for none
 * @returns {[string, ...Node[]]}
 */
function withNodes(make) {
  const indexes = new Map();
  const data = make((node) => {
    if (!node) return 0;
    if (!indexes.has(node)) indexes.set(node, indexes.size + 1);
    return indexes.get(node);
  });
  return [JSON.stringify(data), ...indexes.keys()];
}

/**
 * Counts level by level, and no further than just past either bound.
 * @param {number} maxElements
 * @param {number} maxDepth
 * @returns {{elements: number, depth: number}}
 */
function measure(maxElements, maxDepth) {
  let level = document.documentElement ? [document.documentElement] : [];
  let elements = 0, depth = 0;
  while (level.length > 0 && elements <= maxElements && depth <= maxDepth) {
    elements += level.length;
    depth++;
    const below = [];
    for (const el of level) {
      for (let child = firstElementOf(el); child; child = nextElementOf(child)) below.push(child);
      for (let child = shadowOf(el)?.firstElementChild; child; child = nextElementOf(child)) below.push(child);
    }
    level = below;
  }
  return { elements, depth };
}
