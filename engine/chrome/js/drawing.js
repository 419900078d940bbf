/**
 * Counts what Chrome delivers only when it next draws the document.
 * @param {Tracker} tracker
 * @returns {() => void} counts the animations that have started since it last ran
 */
function countDrawing({ longest, now, start, finish, wrap }) {
  // This requestAnimationFrame is the one that counts as work.
  const { setTimeout, requestAnimationFrame, cancelAnimationFrame, WeakRef } = globalThis;
  const { then } = Promise.prototype;
  const { getAnimations: inDocument } = Document.prototype;
  const { getAnimations: inShadow } = ShadowRoot.prototype;

  /** @type {Set<WeakRef<ShadowRoot>>} */
  const shadows = new Set();
  /** @type {WeakSet<Animation>} */
  const counted = new WeakSet();
  let awaitedFrame = 0;

  /** Waits for two frames, as the first may be the one that is being drawn. */
  function awaitDrawn() {
    cancelAnimationFrame(awaitedFrame);
    awaitedFrame = requestAnimationFrame(() => {
      countAnimations();
      awaitedFrame = requestAnimationFrame(countAnimations);
    });
  }

  /** Counts each short transition or animation as a timer: pages wait for their ends. */
  function countAnimations() {
    inDocument.call(document).forEach(countAnimation);
    for (const shadow of shadows) {
      if (shadow.deref()) inShadow.call(shadow.deref()).forEach(countAnimation);
      else shadows.delete(shadow);
    }
  }

  /** @param {Animation} animation */
  function countAnimation(animation) {
    if (counted.has(animation) || animation.playState !== "running") return;
    counted.add(animation);
    const { endTime, localTime } = animation.effect?.getComputedTiming() ?? {};
    if (!(endTime < Infinity) || animation.timeline !== document.timeline) return;
    const left = animation.playbackRate < 0 ? localTime : endTime - localTime;
    let skippedToEnd = false;
    const reset = (skipped) => {
      if (animation.playState !== "running") return;
      skippedToEnd = alarm.due - now() < 1;
      if (skippedToEnd) animation.finish();
      else animation.currentTime += skipped * animation.playbackRate;
    };
    const alarm = { due: now() + left / Math.abs(animation.playbackRate), reset, lax: true };
    if (!(alarm.due < Infinity)) return;
    const work = start(endTime <= longest, alarm);
    const end = () => {
      // The animation's events come later than its promise, with a frame.
      if (endTime <= longest && !work.abandoned) skippedToEnd ? requestAnimationFrame(countAnimations) : awaitDrawn();
      finish(work);
    };
    then.call(animation.finished, end, end);
    // Chrome may never draw this frame.
    if (top !== globalThis && endTime <= longest) setTimeout(finish, 2 * longest, work);
  }

  wrap(Element.prototype, "attachShadow", (call, args) => {
    const root = call(...args);
    shadows.add(new WeakRef(root));
    return root;
  });
  wrap(Element.prototype, "animate", (call, args) => {
    const animation = call(...args);
    countAnimation(animation);
    return animation;
  });
  wrap(Document.prototype, "startViewTransition", (call, args) => {
    const transition = call(...args);
    const work = start();
    const end = () => (countAnimations(), finish(work));
    then.call(transition.ready, end, end);
    return transition;
  });
  for (const observer of [IntersectionObserver, ResizeObserver]) {
    wrap(observer.prototype, "observe", (call, args) => (call(...args), awaitDrawn()));
  }
  addEventListener("beforetoggle", awaitDrawn, true); // for a dialog's close event
  return countAnimations;
}
