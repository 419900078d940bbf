/**
 * Builds a random page, changes it step by step, and asks for some styles after each step.
 * @param {number} seed
 * @returns {string[]} a line for each step: the change and the answers
 */
function changeAtRandom(seed) {
  const below = (n) => ((seed = (seed * 48271) % 2147483647), (seed >> 4) % n);
  const any = (list) => list[below(list.length)];
  const name = () => any(["a", "b", "c"]);

  const simple = () => any([
    () => `.${name()}`, () => `.${name()}`, () => `#${name()}`, () => `[data-k=${name()}]`, () => any(["div", "span", "input", "*"]),
    () => any([":first-child", ":last-child", ":nth-child(2n)", ":only-of-type", ":empty", ":checked", ":disabled", ":required"]),
    () => `:not(.${name()})`, () => `:is(.${name()} > *, #${name()})`, () => `:nth-child(2 of .${name()})`,
    () => `:has(${any(["", "> ", "+ ", "~ "])}${any([`.${name()}`, ":checked", `.${name()} + *`, ":empty"])})`,
  ])();
  const complex = () => (below(2) ? simple() : complex() + any([" ", " > ", " + ", " ~ "]) + simple());
  const declaration = () => any([
    `z-index: ${below(99)}`, `z-index: ${below(99)} !important`, "z-index: inherit", `tab-size: ${below(99)}`, `--v: ${below(99)}`,
    "order: var(--v, 0)", `font-size: ${any(["2em", "50%", "10px"])}`, `visibility: ${any(["hidden", "visible"])}`,
    `display: ${any(["none", "flex", "contents", "block", "inline", "block"])}`,
  ]);
  const rule = (selector = complex()) => `${selector} { ${declaration()} }`;
  const shadowRule = () => rule(any([`:host(.${name()})`, `:host(.${name()}) > *`, `::slotted(.${name()})`, "slot", `.${name()}`]));
  const several = (n, make) => Array.from({ length: n }, () => make());

  const elements = [];
  const create = () => {
    const element = document.createElement(any(["div", "div", "span", "input", "fieldset"]));
    element.className = name();
    if (element.localName === "input") element.type = "checkbox";
    elements.push(element);
    return element;
  };
  const place = (element) => {
    const parent = any([document.body, ...elements.filter((other) => other.localName !== "input" && !holds(element, other))]);
    parent.insertBefore(element, any([...parent.children, null]));
  };
  const holds = (outer, inner) => inner !== null && (inner === outer || holds(outer, inner.parentNode ?? inner.host ?? null));

  document.body.replaceChildren();
  document.head.innerHTML = `<style>${several(12, rule).join("")}</style>`;
  const { sheet } = document.head.firstChild;
  const appended = document.head.appendChild(document.createElement("style"));
  several(16, () => place(create()));

  const changes = {
    class: (e) => e.classList.toggle(name()),
    id: (e) => (e.id = name()),
    data: (e) => (e.dataset.k = name()),
    state: (e) => (e.localName === "input" ? (e.checked = !e.checked) : e.toggleAttribute("disabled")),
    attribute: (e) => e.toggleAttribute(any(["required", "hidden"])),
    inline: (e) => (e.style.cssText = declaration()),
    text: (e) => e.localName === "input" || (e.lastChild?.nodeType === 3 ? (e.lastChild.data = any(["", "x"])) : e.append("x")),
    move: place,
    add: () => place(create()),
    remove: (e) => below(3) || e.remove(),
    slot: (e) => (e.slot = any(["", "a"])),
    shadow(e) {
      if (e.localName !== "div") return;
      if (e.shadowRoot) return e.shadowRoot.querySelector("slot")?.setAttribute("name", any(["", "a", "b"]));
      e.attachShadow({ mode: "open" }).innerHTML =
        `<style>${several(3, shadowRule).join("")}</style><p class=a><slot name=a><b class=b></b></slot></p><slot></slot>`;
      elements.push(e.shadowRoot.querySelector("b"));
    },
    insertRule: () => sheet.insertRule(rule(), below(sheet.cssRules.length + 1)),
    appendText: () => appended.append(any([rule(), rule(), rule(), "@media all {", "}", "/*", "*/"])),
    editRule: () => (any(sheet.cssRules).style.cssText = declaration()),
    deleteRule: () => below(3) || sheet.deleteRule(below(sheet.cssRules.length)),
  };
  const ask = (e) => {
    if (below(2)) return +e.checkVisibility({ visibilityProperty: true });
    const style = getComputedStyle(e);
    return ["zIndex", "tabSize", "order", "fontSize", "display", "visibility"].map((property) => style[property]).join(",");
  };
  return several(40, () => {
    const change = any(Object.keys(changes));
    changes[change](any(elements));
    return [change, ...elements.filter(() => below(3) === 0).map(ask)].join(" ");
  });
}
