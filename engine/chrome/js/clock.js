/**
 * Moves the page's clock and seeds its randomness. It runs in the page's world.
 * @param {number} offset milliseconds to add to the real time
 * @param {number} seed the state of mulberry32
 */
function repeatable(offset, seed) {
  "use strict";
  // A frame's first document may hand its window to the second, and a second
  // connection finds the first one's clock. Start from the real one each time.
  const real = Symbol.for("abtest.clock");
  const cookie = globalThis.document && Object.getOwnPropertyDescriptor(Document.prototype, "cookie");
  if (!globalThis[real]) Object.defineProperty(globalThis, real, { value: [Date, Date.now, cookie?.set] });
  const [RealDate, realNow, setCookie] = globalThis[real];
  const now = () => realNow() + offset;
  RealDate.now = now;
  globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (target, args, type) => Reflect.construct(target, args.length > 0 ? args : [now()], type),
  });

  const formats = Intl.DateTimeFormat.prototype;
  const formatter = Object.getOwnPropertyDescriptor(formats, "format").get;
  const { formatToParts } = formats;
  Object.defineProperty(formats, "format", {
    get() {
      const format = formatter.call(this);
      return (date = now()) => format(date);
    },
  });
  formats.formatToParts = function (date = now()) {
    return formatToParts.call(this, date);
  };

  // The cookie jar keeps the real time. Max-Age needs no moving.
  if (setCookie) {
    Object.defineProperty(Document.prototype, "cookie", {
      set(line) {
        setCookie.call(this, `${line}`.replace(/(;\s*expires\s*=)([^;]*)/gi, (whole, name, date) => {
          const expires = RealDate.parse(date);
          return Number.isNaN(expires) ? whole : name + new RealDate(Math.max(0, expires - offset)).toUTCString();
        }));
      },
    });
  }

  Math.random = function random() {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
