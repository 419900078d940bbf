// Measures each of the browser's CSS properties. `words` are the keywords to try.
function probe(words) {
  const samples = {
    "<length>": ["7px", "-7px"], "<percentage>": ["7%", "-7%"], "<number>": ["0.7", "-0.7"], "<integer>": ["7", "-7"],
    "<time>": ["7s", "-7s"], "<angle>": ["7deg", "-7deg"], "<color>": ["#070707"], "<image>": ["linear-gradient(red, blue)"],
    "<url>": ["url(a)"], "<string>": ['"abcd"'], "<custom-ident>": ["abcd"], "<dashed-ident>": ["--abcd"],
  };
  const outer = document.body.appendChild(document.createElement("div"));
  const inner = outer.appendChild(document.createElement("div"));
  const computed = (element, name) => getComputedStyle(element).getPropertyValue(name);
  const listed = new Set(getComputedStyle(outer));

  const names = new Set();
  for (const key in outer.style) {
    const name = key.replace(/^webkit/, "-webkit").replace(/[A-Z]/g, (letter) => "-" + letter.toLowerCase());
    if (CSS.supports(name, "inherit")) names.add(name);
  }

  /** Returns the grammar of the values that are one token, and an example of each. */
  function grammarOf(name) {
    const takes = (value) => CSS.supports(name, value);
    const types = Object.keys(samples).filter((type) => takes(samples[type][0]));
    const covered = { "<integer>": "<number>", "<url>": "<image>", "<dashed-ident>": "<custom-ident>" };
    const parts = types.filter((type) => !types.includes(covered[type])).map((type) => {
      const negative = samples[type][1];
      return negative && !takes(negative) ? type.replace(">", "+>") : type;
    });
    const isColor = (word) => types.includes("<color>") && CSS.supports("color", word);
    const keepsCase = (word) => {
      outer.style.setProperty(name, word.toUpperCase());
      return outer.style.getPropertyValue(name) !== word;
    };
    const isName = (word) => takes("abcd") && (keepsCase(word) || (name === "transition-property" && names.has(word) && word !== "all"));
    const keywords = words.filter((word) => takes(word) && !isColor(word) && !isName(word));
    const examples = [...keywords, ...types.map((type) => samples[type][0])];
    let grammar = [...keywords, ...parts].join(" | ");
    if (examples.some((a) => examples.some((b) => takes(`${a} ${b}`)))) grammar = `[ ${grammar} ]+`;
    if (examples.some((a) => takes(`${a}, ${a}`))) grammar = `[ ${grammar} ]#`;
    return { grammar, examples };
  }

  function describe(name) {
    outer.style.cssText = `${name}: inherit`;
    const parts = name === "all" ? [] : [...outer.style];
    if (parts.length !== 1 || parts[0] !== name) return [name, "=", parts.join(" ")];

    const { grammar, examples } = grammarOf(name);
    const base = "display: none; color: rgb(1, 2, 3); border-style: solid; outline-style: solid; column-rule-style: solid";
    outer.style.cssText = `${base}; ${name}: initial`;
    const initial = computed(outer, name);
    const inherits = [...examples, "1px 1px red", "red blue", '"a" "b"', '"abcd" 1'].some((value) => {
      outer.style.cssText = `${base}; ${name}: ${value}`;
      inner.style.cssText = `${base}; ${name}: unset`;
      const seen = computed(inner, name);
      inner.style.setProperty(name, "initial");
      return seen !== computed(inner, name);
    });
    const flags = (inherits ? "i" : "") + (listed.has(name) ? "l" : "");
    return [name, flags || "-", initial.replaceAll("rgb(1, 2, 3)", "currentcolor"), grammar];
  }

  const version = navigator.userAgent.match(/Chrome\/(\d+)/)[1];
  const lines = [...names].sort().map((name) => describe(name).join("\t"));
  document.documentElement.textContent = [`# Measured in Chromium ${version} by go generate.`, ...lines].join("\n");
}
