// Makes the same pages from a seed in any browser.

/** @type {(seed: number) => (n: number) => number} each call gives a whole number below n */
function dice(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return (n) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 8) % n;
  };
}

const sizes = "0|20px|45px|130px|400px|50%|100%";
const aligns = "center|flex-start|flex-end|stretch";
/** Each entry is a property and its values. One that is listed twice is chosen twice as often. */
const declarations = [
  ["display", "block|inline|inline-block|flow-root|none|contents|table|table-cell"],
  ["display", "flex|flex|inline-flex|flex;flex-direction:column|flex;flex-wrap:wrap|flex;flex-direction:row-reverse"],
  ["display", `flex;align-items:center|flex;align-items:baseline|flex;justify-content:space-between|flex;gap:6px`],
  ["display", "grid|grid;grid-template-columns:1fr 2fr|grid;grid-template-columns:auto 60px;gap:4px|" +
    "grid;grid-template-columns:repeat(auto-fill,minmax(90px,1fr))|grid;place-items:center"],
  ["width", sizes + "|fit-content|min-content"], ["width", sizes], ["height", sizes], ["height", sizes],
  ["min-width", sizes], ["max-width", sizes], ["min-height", sizes], ["max-height", sizes],
  ["margin", "5px|12px 0|0 auto|-6px|auto|0 3%"], ["padding", "4px|10px 0|0 7px|2%"], ["border", "1px solid|5px solid"],
  ["box-sizing", "border-box"], ["float", "left|right"], ["clear", "both|left"], ["overflow", "hidden|auto"],
  ["position", "relative|relative;top:8px;left:-4px|absolute|absolute;inset:0|absolute;right:5px;top:10%|fixed;bottom:0|sticky;top:0"],
  ["z-index", "-1|0|2"], ["flex", "1|none|0 1 30px|2 1 auto"], ["align-self", aligns], ["order", "-1|1"], ["grid-column", "span 2|1 / -1|2"],
  ["font-size", "11px|24px"], ["font-family", "sans-serif|monospace"], ["line-height", "1|30px"], ["text-align", "center|right"],
  ["white-space", "nowrap|pre-wrap"], ["vertical-align", "top|middle|bottom"], ["aspect-ratio", "2"], ["direction", "rtl"],
  ["transform", "translate(10px,-50%)|scale(.5)"], ["pointer-events", "none"], ["visibility", "hidden"],
];
const leaves = [
  "Name", "Street and number of the house ", " to ", "<br>", "<input STYLE>", "<input type=checkbox STYLE>", "<button STYLE>Pay now</button>",
  "<select STYLE><option>One</select>", "<textarea STYLE></textarea>", "<canvas width=40 height=20 STYLE></canvas>", "<div STYLE></div>",
];

/** @type {(roll: (n: number) => number) => string} */
function randomStyle(roll) {
  return Array.from({ length: roll(4) }, () => {
    const [property, text] = declarations[roll(declarations.length)], values = text.split("|");
    return `${property}:${values[roll(values.length)]}`;
  }).join(";");
}

/** @type {(roll: (n: number) => number, depth: number) => string} */
function randomMarkup(roll, depth) {
  const style = () => `style="${randomStyle(roll)}"`;
  const children = () => Array.from({ length: 1 + roll(3) }, () => randomMarkup(roll, depth - 1)).join("");
  if (depth <= 0 || roll(4) === 0) return leaves[roll(leaves.length)].replace("STYLE", style());
  if (roll(12) === 0) return `<table ${style()}><tr><td ${style()}>${children()}<td>${children()}<tr><td colspan=2>${children()}</table>`;
  const tag = ["div", "div", "div", "div", "span", "label", "section", "fieldset"][roll(8)];
  return `<${tag} ${style()}>${children()}</${tag}>`;
}

/** @type {(seed: number) => (n: number) => number} shows a seed's page, and returns its dice */
function show(seed) {
  const roll = dice(seed);
  document.body.innerHTML = `<div style="width:500px">${randomMarkup(roll, 3)}${randomMarkup(roll, 2)}</div>`;
  return roll;
}

const elements = () => [...document.body.querySelectorAll(":not(option, br)")];

/** @returns {number[][]} the rectangle of each element */
const boxes = () => elements().map((el) => el.getBoundingClientRect()).map((b) => [b.x, b.y, b.width, b.height]);

/** @returns {number[]} the index of the element in the middle of each */
function hits() {
  const all = elements();
  return boxes().map(([x, y, width, height]) => all.indexOf(document.elementFromPoint(x + width / 2, y + height / 2)));
}

/** @param {(n: number) => number} roll */
function change(roll) {
  const all = elements(), el = all[roll(all.length)], other = all[roll(all.length)];
  const holds = el.matches("div, span, label, section, fieldset, td");
  const kind = roll(6);
  if (kind === 0 && el !== all[0]) el.remove();
  else if (kind === 1 && holds) el.insertAdjacentHTML(roll(2) ? "afterbegin" : "beforeend", randomMarkup(roll, 1));
  else if (kind === 2 && holds && !other.contains(el)) el.append(other);
  else if (kind === 3 && el.firstChild instanceof Text) el.firstChild.data += " and more";
  else el.style.cssText = randomStyle(roll);
}
