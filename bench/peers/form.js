// The scenario on a simulated DOM, with Testing Library.
import { fireEvent, isInaccessible, waitFor } from "@testing-library/dom";
import { computeAccessibleName, isSubtreeInaccessible } from "dom-accessibility-api";
import { task } from "./worker.js";

// Only a job that uses it pays for loading it.
const userEvent = task.keys ? (await import("@testing-library/user-event")).userEvent : undefined;

/**
 * @param {Document} document
 * @returns {Promise<import("./worker.js").Outcome>}
 */
export async function observeAndFill(document) {
  const selectors = Object.keys(task.values);
  /** @param {string} selector */
  const field = (selector) => {
    const input = /** @type {HTMLInputElement | null} */ (document.querySelector(selector));
    if (!input) throw new Error(`nothing matches ${selector}`);
    return input;
  };
  if (task.rendersLate) {
    await waitFor(() => field(selectors[0]), { container: document.documentElement, onTimeout: (error) => error });
  }
  const controls = visibleControls(document);
  const user = userEvent?.setup({ document, delay: null });
  for (const [selector, value] of Object.entries(task.values)) {
    const input = field(selector);
    if (user) {
      await user.clear(input);
      await user.keyboard(value);
    } else {
      input.focus();
      fireEvent.input(input, { target: { value } });
      fireEvent.change(input);
    }
  }
  return { controls, values: Object.fromEntries(selectors.map((selector) => [selector, field(selector).value])) };
}

/**
 * Does in one pass what queryAllByRole does for one role, with the same cache.
 * Role queries alone would miss password fields, which have no role.
 * @param {Document} document
 */
export function visibleControls(document) {
  /** @type {Map<Element, boolean>} */
  const hidden = new Map();
  const options = {
    /** @param {Element} element */
    isSubtreeInaccessible(element) {
      if (!hidden.has(element)) hidden.set(element, isSubtreeInaccessible(element));
      return hidden.get(element);
    },
  };
  /** @type {(element: Element, options: object) => boolean} its declared type lacks the options */
  const isHidden = isInaccessible;
  return [...document.querySelectorAll("a[href], button, input, select, textarea")]
    .filter((control) => !isHidden(control, options))
    .map((control) => `${control.localName} ${computeAccessibleName(control)}`);
}
