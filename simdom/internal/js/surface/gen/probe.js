// Lists what a page can reach in this browser, in the format that package
// surface documents, and leaves the list as the document's only text.
(() => {
  const globals = Object.getOwnPropertyNames(window);
  const tags = `a abbr acronym address area article aside audio b base basefont bdi bdo big blockquote body br button
    canvas caption center cite code col colgroup data datalist dd del details dfn dialog dir div dl dt em embed fieldset
    figcaption figure font footer form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe img input ins
    kbd label legend li link listing main map mark marquee menu meta meter nav nobr noembed noframes noscript object ol
    optgroup option output p param picture plaintext pre progress q rb rp rt rtc ruby s samp script search section select
    selectedcontent slot small source span strike strong style sub summary sup table tbody td template textarea tfoot th
    thead time title tr track tt u ul var video wbr xmp`.split(/\s+/);
  const svgTags = `a circle clipPath defs desc ellipse foreignObject g image line linearGradient mask path pattern polygon
    polyline radialGradient rect script stop style svg symbol text title tspan use animate animateMotion animateTransform
    feBlend feColorMatrix feComponentTransfer feComposite feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR
    feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset filter marker metadata mpath set switch textPath
    view`.split(/\s+/);
  const svg = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

  /** @type {(f: () => any) => any} */
  const attempt = (f) => {
    try {
      const value = f();
      if (value instanceof Promise) value.catch(() => {});
      return value;
    } catch {
      return undefined;
    }
  };

  const samples = [
    window, document, navigator, screen, performance, crypto, history, location, customElements, getSelection(),
    visualViewport, performance.timing, performance.navigation, screen.orientation, navigator.userAgentData,
    navigator.serviceWorker, document.fonts, document.createElement("div").attachShadow({ mode: "open" }),
    new Response("x"), new Request("/", { method: "POST", body: "x" }), new XMLHttpRequest(), new CSSStyleSheet(),
    new DataTransfer(), document.body.style,
    ...tags.map((tag) => document.createElement(tag)), ...svgTags.map(svg),
  ];

  /**
   * Finds out by experiment whether a property only mirrors an attribute.
   * @type {(sample: Element, name: string) => string | undefined}
   */
  function reflection(sample, name) {
    const initial = sample[name];
    const probe = { string: "zZ9", object: "zZ9", boolean: true, number: 7 }[typeof initial];
    if (typeof initial === "object" && initial !== null) return undefined;
    const element = sample.cloneNode();
    attempt(() => (element[name] = probe));
    const attribute = element.attributes[0]?.name;
    const value = element[name];
    if (!attribute) return undefined;
    if (value === new URL("zZ9", location).href) return `url:${attribute}`;
    if (value !== probe) return undefined;
    if (initial === "") return `string:${attribute}`;
    if (initial === null) return `nullable:${attribute}`;
    if (initial === false && element.getAttribute(attribute) === "") return `boolean:${attribute}`;
    return Number.isInteger(initial) ? `integer:${attribute}:${initial}` : undefined;
  }

  /** @type {(name: string, descriptor: PropertyDescriptor, sample: any) => string} */
  function member(name, descriptor, sample) {
    if (typeof descriptor.value === "function") return `${name}:method`;
    if (typeof descriptor.value === "number") return `${name}:constant:${descriptor.value}`;
    if (descriptor.set && /^on[a-z]+$/.test(name)) return `${name}:handler`;
    const value = attempt(() => sample[name]);
    const reflected = sample instanceof Element && descriptor.set && reflection(sample, name);
    if (reflected) return `${name}:${reflected}`;
    if (sample instanceof Event && [0, 1, -1, "", false, true, null].includes(value)) {
      return `${name}:field:${JSON.stringify(value)}`;
    }
    if (typeof value === "object" && value !== null) {
      return `${name}:object:${Object.prototype.toString.call(value).slice(8, -1).replaceAll(" ", "")}`;
    }
    // Only the type and the truth of a value are kept: the rest varies by machine.
    const token = { string: value && "x", number: value && 1, boolean: value, object: null }[typeof value];
    return token === undefined ? `${name}:value` : `${name}:value:${JSON.stringify(token)}`;
  }

  /** @type {(holder: object, sample: any, skip: (name: string) => boolean) => string[]} */
  const members = (holder, sample, skip) =>
    Object.getOwnPropertyNames(holder)
      .filter((name) => !skip(name))
      .map((name) => member(name, Object.getOwnPropertyDescriptor(holder, name), sample));

  const isClass = (value) => typeof value === "function" && value.prototype !== undefined;
  const isNamespace = (name) =>
    name === "NodeFilter" || (/^[A-Z]|^console$/.test(name) && typeof window[name] === "object");
  const isListed = (name) => isClass(window[name]) || isNamespace(name) || name === "Proxy";
  const lines = [];

  /** @type {(name: string, value: Function) => void} */
  function listClass(name, value) {
    const proto = value.prototype;
    if (!name.includes(".") && proto.constructor.name !== name) {
      lines.push([name, `=${proto.constructor.name}`, "", ""]);
      return;
    }
    const isEvent = value === Event || proto instanceof Event;
    const sample = isEvent ? attempt(() => new value("x")) : samples.find((s) => s instanceof value);
    const own = members(proto, sample, (n) => n === "constructor");
    if (value === Window) own.push(...members(window, window, (n) => !globals.includes(n) || isListed(n) || /^\d/.test(n)));
    if (value === Location) own.push(...members(location, location, (n) => n === "valueOf"));
    const statics = members(value, value, (n) => ["length", "name", "prototype", "arguments", "caller"].includes(n));
    const parent = Object.getPrototypeOf(value).name ?? "";
    lines.push([name, parent, own.join(" "), statics.join(" ")]);
  }

  for (const name of globals) {
    const value = window[name];
    if (isClass(value)) listClass(name, value);
    if (!isNamespace(name)) continue;
    lines.push([name, "namespace", "", members(value, value, (n) => n === "length" || n === "name").join(" ")]);
    for (const inner of Object.getOwnPropertyNames(value)) {
      if (isClass(value[inner])) listClass(`${name}.${inner}`, value[inner]);
    }
  }

  lines.push(["#html", "", tags.map((tag) => `${tag}:${document.createElement(tag).constructor.name}`).join(" "), ""]);
  lines.push(["#svg", "", svgTags.map((tag) => `${tag}:${svg(tag).constructor.name}`).join(" "), ""]);
  document.documentElement.textContent = lines.map((line) => line.join("|")).sort().join("\n");
})();
