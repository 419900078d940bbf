// Finding and scrolling to the point that the mouse goes to, in the isolated
// world. Package driver chooses what to try.

/** @typedef {{x: number, y: number}} Point in the frame's viewport, or as fractions of a box */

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
const scrollElementBy = builtin(Element, "scrollBy");
const clientHeightOf = builtin(Element, "clientHeight");
const scrollHeightOf = builtin(Element, "scrollHeight");

/** @type {(el: Element, spots: Point[]) => Point[]} each spot in each of its boxes, as far as that is in the viewport */
function pointsOn(el, spots) {
  const contents = new Range();
  contents.selectNodeContents(el);
  const isRoomy = (box) => box.right > box.left && box.bottom > box.top;
  const own = [...rectsOf(el)].filter(isRoomy);
  const boxes = (own.length > 0 ? own : [...contents.getClientRects()])
    .map((box) => ({
      left: Math.max(box.left, 0), right: Math.min(box.right, innerWidth),
      top: Math.max(box.top, 0), bottom: Math.min(box.bottom, innerHeight),
    }))
    .filter(isRoomy);
  return spots.flatMap(({ x, y }) =>
    boxes.map((box) => ({ x: box.left + (box.right - box.left) * x, y: box.top + (box.bottom - box.top) * y })));
}

/**
 * @param {Element} el
 * @param {boolean} pressed whether the button is down, so that what now hides el is the press's doing
 * @param {() => Point[]} candidates
 */
function firstHit(el, pressed, candidates) {
  return withNodes((ref) => {
    if (!isLive(el) || (pressed && !hasBox(el))) return { gone: true };
    const points = candidates();
    const point = points.find((candidate) => hitAt(el, candidate) === el);
    if (point) return { lands: true, ...point };
    const cover = points.length > 0 ? hitAt(el, points[0]) : null;
    return { by: cover ? ref(cover) : 0, left: [el, cover].flatMap(runningAround).map(timeLeft) };
  });
}

/** @type {(animation: Animation) => number} in milliseconds */
const timeLeft = (animation) => (endOf(animation) - animation.currentTime) / animation.playbackRate;

/**
 * @param {Element} el is about to be clicked
 * @param {boolean} pressed
 * @param {Point[]} spots
 */
function hit(el, pressed, spots) {
  watchInvalid(el);
  return firstHit(el, pressed, () => pointsOn(el, spots));
}

/**
 * Carries a point from a frame's viewport to that of the document around it.
 * @param {HTMLElement} owner embeds the frame
 * @param {boolean} pressed
 * @param {Point} inner
 */
function hitThrough(owner, pressed, { x, y }) {
  return firstHit(owner, pressed, () => {
    const box = boxOf(owner), style = getComputedStyle(owner);
    return [{
      x: box.left + (owner.clientLeft + parseFloat(style.paddingLeft) + x) * (box.width / owner.offsetWidth),
      y: box.top + (owner.clientTop + parseFloat(style.paddingTop) + y) * (box.height / owner.offsetHeight),
    }].filter((point) => Number.isFinite(point.x + point.y));
  });
}

/** @type {(el: Element | null) => Element[]} the boxes at or around it that a user can scroll up and down, innermost first */
function scrollersOf(el) {
  const { documentElement: root, body, scrollingElement: viewport } = document;
  const overflowOf = (box) => getComputedStyle(box).overflowY;
  // The viewport takes its overflow from the root, or else from the body.
  const source = body && overflowOf(root) === "visible" ? body : root;
  const boxes = lineage(el).filter((box) => box !== root && box !== source && ["auto", "scroll"].includes(overflowOf(box)));
  if (viewport && !["hidden", "clip"].includes(overflowOf(source))) boxes.push(viewport);
  return boxes.filter((box) => scrollHeightOf(box) > clientHeightOf(box));
}

/**
 * @param {Element} el
 * @param {{block: ScrollLogicalPosition, lower: number}} position
 * @returns {boolean} whether it moved
 */
function scrollToPosition(el, { block, lower }) {
  const boxed = lineage(el).find((above) => hasBox(above)) ?? el;
  const before = boxOf(boxed);
  scrollIntoView(boxed, { block, inline: "center", behavior: "instant" });
  for (const box of lower ? scrollersOf(flatParent(boxed)) : []) {
    scrollElementBy(box, { top: -Math.trunc(lower * clientHeightOf(box)), behavior: "instant" });
  }
  const after = boxOf(boxed);
  return after.x !== before.x || after.y !== before.y;
}

/**
 * @param {Element} el
 * @param {"up" | "down" | "top" | "bottom"} direction
 * @returns {boolean} whether a box moved
 */
function scrollToward(el, direction) {
  let [box] = scrollersOf(el);
  if (!box && el === document.documentElement) [box] = scrollersOf(deepElementAt(innerWidth / 2, innerHeight / 2));
  if (!box) return false;
  const before = scrollTopOf(box);
  const distance = direction === "up" || direction === "down" ? clientHeightOf(box) : scrollHeightOf(box);
  scrollElementBy(box, { top: direction === "up" || direction === "top" ? -distance : distance, behavior: "instant" });
  return scrollTopOf(box) !== before;
}

/** @type {(x: number, y: number) => Element | null} through shadow roots */
function deepElementAt(x, y) {
  let outer = null, el = document.elementFromPoint(x, y);
  while (el && el !== outer) [outer, el] = [el, shadowOf(el)?.elementFromPoint(x, y)];
  return outer;
}

/** @returns {Promise<number>} settles in the next frame, after its scroll events */
const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

/** @returns {Promise<number>} settles once the layout as it is now has been drawn */
const painted = () => nextFrame().then(nextFrame);

/** @type {(el: Element) => boolean} in quirks mode, a bare :hover matches only links */
const isHovered = (el) => builtin(Element, "matches")(el, ":not(#_):hover");
