// Throws with every row of the Go tests' tables on which the browser disagrees.
function checkTables(selections, invalidSelectors, mediaQueries, supportsConditions, computedValues, blockEdits) {
  const differences = [];
  const expect = (row, got, want) => got === want || differences.push(`${row} gives ${JSON.stringify(got)}`);
  const select = (selector) => {
    try {
      return [...document.querySelectorAll(selector)].map((element) => element.id).join("");
    } catch {
      return null;
    }
  };
  for (const [selector, ids] of Object.entries(selections)) expect(selector, select(selector), ids);
  for (const selector of invalidSelectors) expect(selector, select(selector), null);
  for (const [query, want] of Object.entries(mediaQueries)) expect(query, matchMedia(query).matches, want);
  for (const [condition, want] of Object.entries(supportsConditions)) expect(condition, CSS.supports(condition), want);

  const span = (style) => {
    const element = document.createElement("span");
    element.setAttribute("style", style);
    return document.body.appendChild(element);
  };
  for (const [style, property, want] of computedValues) {
    expect(`${property} of ${style}`, getComputedStyle(span(style)).getPropertyValue(property), want);
  }
  for (const [before, property, value, want] of blockEdits) {
    const { style } = span(before);
    style.setProperty(property, value);
    expect(`${before} with ${property}: ${value}`, style.cssText, want);
  }
  if (differences.length > 0) throw new Error(differences.join("; "));
}
