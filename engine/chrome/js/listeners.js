/**
 * Whether a key on an element would reach a listener of the page. It runs in
 * the page's world, where those listeners are, and leaves nothing there.
 * @param {(target: EventTarget) => Record<string, object[]>} getEventListeners the console's
 * @param {...Element} starts the element, and the slots above it that this world can't see
 * @returns {boolean}
 */
function hearsKeys(getEventListeners, ...starts) {
  const parentOf = Object.getOwnPropertyDescriptor(Node.prototype, "parentNode").get;
  const listens = (target) => {
    const listeners = getEventListeners(target);
    return "keydown" in listeners || "keypress" in listeners || "keyup" in listeners;
  };
  for (let node of starts) {
    while (node) {
      if (listens(node)) return true;
      if (node.assignedSlot instanceof HTMLSlotElement) node = node.assignedSlot;
      else node = node instanceof ShadowRoot ? node.host : parentOf.call(node);
    }
  }
  return listens(window);
}
