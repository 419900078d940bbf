/**
 * Moves the page's clock and seeds its randomness. It runs in the page's world.
 * @param {number} offset milliseconds to add to the real time
 * @param {number} seed the state of mulberry32
 * @param {boolean} paced whether Go moves the clock of pace.js
 */
function repeatable(offset, seed, paced) {
  "use strict";
  // A frame's first document may hand its window to the second, and a second
  // connection finds the first one's clock. Start from the real one each time.
  const key = Symbol.for("abtest.clock");
  const cookie = globalThis.document && Object.getOwnPropertyDescriptor(Document.prototype, "cookie");
  if (!globalThis[key]) Object.defineProperty(globalThis, key, { value: skippingClock() });
  const clock = globalThis[key];
  const { Date: RealDate, now: realNow, setCookie } = clock.real;
  clock.lead = offset;
  clock.paced = paced;
  const now = () => realNow() + clock.lead;
  RealDate.now = now;
  globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (target, args, type) => Reflect.construct(target, args.length > 0 ? args : [now()], type),
  });

  /** Makes the clock, and has every reading of the time since the page's start follow its skips. */
  function skippingClock() {
    const elapsed = performance.now.bind(performance);
    /** @type {{at: number, total: number}[]} */
    const skips = [];
    const clock = {
      real: { Date, now: Date.now, elapsed, setCookie: cookie?.set },
      lead: 0,
      skipped: 0,
      /** @type {(lead: number, ms: number) => void} */
      skip(lead, ms) {
        clock.lead = lead;
        clock.skipped += ms;
        skips.push({ at: elapsed(), total: clock.skipped });
      },
    };
    const around = (real, apply) => new Proxy(real, { apply: (_, self, args) => apply(real.bind(self), ...args) });
    Performance.prototype.now = around(Performance.prototype.now, (read) => read() + clock.skipped);
    const shift = (type, name, by) => {
      const { get, set } = (type && Object.getOwnPropertyDescriptor(type.prototype, name)) ?? {};
      const moved = (time, sign) => (typeof time === "number" ? time + sign * by(time) : time);
      if (get) Object.defineProperty(type.prototype, name, { get: around(get, (read) => moved(read(), 1)) });
      if (set) Object.defineProperty(type.prototype, name, { set: around(set, (write, time) => write(moved(time, -1))) });
    };
    shift(Event, "timeStamp", (time) => skips.findLast(({ at }) => at <= time)?.total ?? 0);
    shift(globalThis.AnimationTimeline, "currentTime", () => clock.skipped);
    shift(globalThis.Animation, "startTime", () => clock.skipped);
    return clock;
  }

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

  /**
   * Reads a date as the cookie jar does, which ignores zones and refuses much that Date.parse takes, such as "0".
   * @type {(text: string) => number}
   */
  const parseCookieDate = (text) => {
    const time = text.match(/\d\d?:\d\d?:\d\d?/)?.[0];
    const month = text.match(/\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i)?.[0];
    const numbers = text.replace(time, " ").match(/\d+/g) ?? [];
    const [day, year] = numbers[0]?.length > 2 ? [numbers[1], numbers[0]] : numbers;
    const date = RealDate.parse(`${day} ${month} ${year} ${time} GMT`);
    return time && month && year && new RealDate(date).getUTCDate() === Number(day) ? date : NaN;
  };

  // The cookie jar keeps the real time. Max-Age needs no moving.
  if (setCookie) {
    Object.defineProperty(Document.prototype, "cookie", {
      set(line) {
        setCookie.call(this, `${line}`.replace(/(;\s*expires\s*=)([^;]*)/gi, (whole, name, date) => {
          const expires = parseCookieDate(date);
          return Number.isNaN(expires) ? whole : name + new RealDate(Math.max(0, expires - clock.lead)).toUTCString();
        }));
      },
    });
  }

  /** @type {(state: number) => () => number} */
  const mulberry32 = (state) =>
    function random() {
      state = (state + 0x6d2b79f5) | 0;
      let mixed = Math.imul(state ^ (state >>> 15), state | 1);
      mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
      return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
    };
  Math.random = mulberry32(seed);

  // The bytes of crypto also follow from the path, by FNV-1a, so that pages make different ids.
  let source;
  function nextByte() {
    if (!source) {
      let hash = 0x811c9dc5;
      for (const char of location.protocol.startsWith("http") ? location.pathname : "") hash = Math.imul(hash ^ char.charCodeAt(0), 0x01000193);
      source = mulberry32(seed ^ hash);
    }
    return (source() * 256) | 0;
  }
  const { getRandomValues: check } = Crypto.prototype;
  Crypto.prototype.getRandomValues = function getRandomValues(array) {
    check.call(this, array);
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(nextByte));
    return array;
  };
  if (Crypto.prototype.randomUUID) {
    Crypto.prototype.randomUUID = function randomUUID() {
      const bytes = new Uint8Array(16).map(nextByte);
      [bytes[6], bytes[8]] = [(bytes[6] & 0x0f) | 0x40, (bytes[8] & 0x3f) | 0x80];
      const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
      return digits.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
    };
  }
}
