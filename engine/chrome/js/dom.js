// Reading and changing the whole tree for a test, in the isolated world.

const childrenOf = builtin(Node, "childNodes");
const typeOf = builtin(Node, "nodeType");
const namespaceOf = builtin(Element, "namespaceURI");
const insertBefore = builtin(Node, "insertBefore");
const removeChild = builtin(Node, "removeChild");
const setAttribute = builtin(Element, "setAttribute");
const removeAttribute = builtin(Element, "removeAttribute");

const namespaces = { "": "http://www.w3.org/1999/xhtml", svg: "http://www.w3.org/2000/svg", math: "http://www.w3.org/1998/Math/MathML" };

/** @type {Map<number, Node>} the nodes of the latest reading, by the index of their handles */
const handles = new Map();

/** @type {(node: Node) => Node} what holds the node's children */
const contentOf = (node) => (node instanceof HTMLTemplateElement ? node.content : node);

/** @returns {[string, ...Node[]]} a list of the nodes, parents first, as domRecord in dom.go has them */
function readDOM() {
  handles.clear();
  return withNodes((ref) => {
    const records = [];
    const visit = (node, parent) => {
      const record = { parent, kind: typeOf(node), ...domFacts(node, ref) };
      const index = records.push(record);
      handles.set(index, node);
      const shadow = node instanceof Element && shadowOf(node);
      if (shadow) visit(shadow, index);
      for (const child of childrenOf(contentOf(node))) visit(child, index);
    };
    visit(document, 0);
    return records;
  });
}

/** @type {(node: Node, ref: (node: Node) => number) => object} */
function domFacts(node, ref) {
  if (node instanceof CharacterData) return { kind: node instanceof Text ? Node.TEXT_NODE : Node.COMMENT_NODE, data: node.data };
  if (node instanceof ShadowRoot) return { name: node.mode };
  if (node instanceof DocumentType) return { name: node.name };
  if (!(node instanceof Element)) return {};
  const isInput = node instanceof HTMLInputElement;
  return {
    node: ref(node),
    name: tagOf(node),
    namespace: Object.keys(namespaces).find((name) => namespaces[name] === namespaceOf(node)),
    attrs: Array.from(attributesOf(node), ({ name, value }) => [name, value]),
    value: isInput || node instanceof HTMLTextAreaElement ? node.value : "",
    checked: isInput ? node.checked : node instanceof HTMLOptionElement && node.selected,
  };
}

/** @typedef {{op: string, node: number, name: string, value: string, kind: number, namespace: string, checked: boolean, parent: number, before: number}} Change */

/** @type {(change: Change) => Node} */
function createNode({ kind, name, value, namespace, parent }) {
  if (kind === Node.ELEMENT_NODE) return document.createElementNS(namespaces[namespace], name);
  if (kind === Node.TEXT_NODE) return new Text(value);
  if (kind === Node.COMMENT_NODE) return new Comment(value);
  const root = handles.get(parent).attachShadow({ mode: name });
  closedRoots.set(root.host, root);
  return root;
}

/** @type {Record<string, (node: Node, change: Change) => void>} as driver.DOMOp has them */
const domChanges = {
  create: (_, change) => handles.set(change.node, createNode(change)),
  insert(node, change) {
    const parent = contentOf(handles.get(change.parent));
    const before = handles.get(change.before);
    insertBefore(parent, node, before && parentOf(before) === parent ? before : null);
  },
  remove: (node) => parentOf(node) && removeChild(parentOf(node), node),
  setAttribute: (node, { name, value }) => setAttribute(node, name, value),
  removeAttribute: (node, { name }) => removeAttribute(node, name),
  setData: (node, { value }) => (node.data = value),
  setValue: (node, { value }) => (node.value = value),
  setChecked: (node, { checked }) => (node[node instanceof HTMLOptionElement ? "selected" : "checked"] = checked),
};

/** @param {Change[]} changes */
function changeDOM(changes) {
  for (const change of changes) domChanges[change.op](handles.get(change.node), change);
}
