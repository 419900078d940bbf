/**
 * Whether a key on an element would reach a listener of the page. It runs in
 * the page's world, where those listeners are, and leaves nothing there.
 * @param {Element} el
 * @param {(target: EventTarget) => Record<string, object[]>} getEventListeners the console's
 * @returns {boolean}
 */
function hearsKeys(el, getEventListeners) {
  const parentOf = Object.getOwnPropertyDescriptor(Node.prototype, "parentNode").get;
  const path = [window];
  for (let node = el; node; ) {
    path.push(node);
    node = node.assignedSlot instanceof HTMLSlotElement ? node.assignedSlot
      : node instanceof ShadowRoot ? node.host : parentOf.call(node);
  }
  return path.some((target) => {
    const listeners = getEventListeners(target);
    return "keydown" in listeners || "keypress" in listeners || "keyup" in listeners;
  });
}
