/** Leaves the value of f, or the name of what it throws, where the test reads it. */
function answer(f) {
  const root = document.documentElement;
  const visible = (key, value) => (value === undefined ? "undefined" : typeof value === "bigint" ? `${value}n` : value);
  root.removeAttribute("answer");
  attempt(f).then((value) => root.setAttribute("answer", JSON.stringify(value, visible)));
}

/** Resolves to the value of f, or to the name of what it throws. */
async function attempt(f) {
  try {
    return await f();
  } catch (error) {
    return error.name;
  }
}

/** Resolves to the values of each function, or to the names of what they throw. */
async function attempts(...functions) {
  const values = [];
  for (const f of functions) values.push(await attempt(f));
  return values;
}

/** Resolves to the first event of one of the types. */
const next = (target, ...types) => new Promise((resolve) => types.forEach((type) => target.addEventListener(type, resolve, { once: true })));

/** Returns the named properties of an object, in order. */
const pick = (object, names) => names.split(" ").map((name) => object[name]);

/** Returns the URL of a resource with this type and body. */
const echo = (type, body) => `/echo?${new URLSearchParams({ type, body })}`;

/** Resolves to the files that were requested since the last call, sorted. */
const requests = async () => (await (await fetch("/requests")).text()).split("\n").filter(Boolean).sort();

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const hex = (buffer) => Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Returns a new element in the body, which holds some markup. */
const fixture = (html) => Object.assign(document.body.appendChild(document.createElement("div")), { innerHTML: html });

/** Resolves to the window of a new frame, once it has loaded a page. */
async function framed(html, type = "text/html") {
  const frame = Object.assign(document.createElement("iframe"), { src: echo(type, html) });
  await next(document.body.appendChild(frame), "load");
  return frame.contentWindow;
}
