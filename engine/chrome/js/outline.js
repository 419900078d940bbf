// Marks for a report's screenshot, in the isolated world.

/**
 * Draws a box and a caption over an element, in the top layer.
 * @param {Element} el
 * @param {string} caption
 * @param {boolean} reveal whether to scroll the element into view first
 */
function outline(el, caption, reveal) {
  if (reveal) scrollIntoView(el, { block: "center", inline: "nearest", behavior: "instant" });
  const box = boxOf(el);
  const mark = document.createElement("abtest-mark");
  mark.popover = "manual";
  mark.style.cssText = `all: initial; position: absolute; pointer-events: none; outline: 2px solid #c2185b;
    left: ${box.left + scrollX}px; top: ${box.top + scrollY}px; width: ${box.width}px; height: ${box.height}px`;
  const label = mark.appendChild(document.createElement("abtest-mark"));
  label.textContent = caption;
  label.style.cssText = `all: initial; position: absolute; right: 0; top: 0; padding: 0 4px; white-space: pre;
    font: 11px/15px sans-serif; color: white; background: #c2185b`;
  document.documentElement.append(mark);
  mark.showPopover();
}
