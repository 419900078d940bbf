/**
 * Whether a key on an element would reach a listener of the page. It runs in
 * the page's world, where those listeners are, and leaves nothing there.
 * @param {(target: EventTarget) => Record<string, object[]>} getEventListeners the console's
 * @param {...Element} starts the element, and the slots above it that this world can't see
 * @returns {{hears: boolean, itself: boolean}} itself if a listener is on the first of them
 */
function hearsKeys(getEventListeners, ...starts) {
  const parentOf = Object.getOwnPropertyDescriptor(Node.prototype, "parentNode").get;
  const keyEvents = ["keydown", "keypress", "keyup"];
  const ownWithPrefix = (node, prefix) => node[Object.keys(node).find((name) => name.startsWith(prefix))];
  // A component may pass on a prop that nobody gave it.
  const hasKeyProp = (props) => Object.keys(props).find((name) => name.startsWith("onKey") && props[name]) !== undefined;
  // React listens to every key at its root, once for each phase, and hands it to
  // the onKey… props that it keeps on each element on the way there.
  const idleKeyRoot = (el) => {
    for (let node = el; node; node = parentOf.call(node)) {
      if (node !== el && ownWithPrefix(node, "_reactListening")) return node;
      const props = ownWithPrefix(node, "__reactProps$");
      if (!props || hasKeyProp(props)) return null;
    }
    return null;
  };
  const root = idleKeyRoot(starts[0]);
  const listens = (target) => {
    const listeners = getEventListeners(target);
    const count = keyEvents.flatMap((type) => listeners[type] ?? []).length;
    return count > 0 && (target !== root || count !== 2 * keyEvents.length);
  };
  const itself = hasKeyProp(ownWithPrefix(starts[0], "__reactProps$") ?? {}) || listens(starts[0]);
  for (let node of starts) {
    while (node) {
      if (listens(node)) return { hears: true, itself };
      if (node.assignedSlot instanceof HTMLSlotElement) node = node.assignedSlot;
      else node = node instanceof ShadowRoot ? node.host : parentOf.call(node);
    }
  }
  return { hears: listens(window), itself: false };
}
