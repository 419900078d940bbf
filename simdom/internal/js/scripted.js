/** @param {(buffer: ArrayBuffer) => void} detach */
(detach) => {
  const hide = (object, key, value) => Object.defineProperty(object, key, { value, writable: true, configurable: true });
  const callable = (f) => {
    if (typeof f !== "function") throw new TypeError(`${typeof f} is not a function`);
    return f;
  };

  async function fromAsync(items, map, receiver) {
    if (map !== undefined) callable(map);
    const result = typeof this === "function" && this.prototype ? new this() : [];
    let length = 0;
    const add = async (item) => {
      const value = map ? await map.call(receiver, item, length) : item;
      Object.defineProperty(result, length++, { value, writable: true, enumerable: true, configurable: true });
    };
    if (items[Symbol.asyncIterator] != null) {
      const iterator = items[Symbol.asyncIterator]();
      for (let step = await iterator.next(); !step.done; step = await iterator.next()) {
        await add(step.value).catch(async (error) => {
          await iterator.return?.();
          throw error;
        });
      }
    } else {
      for (const item of items[Symbol.iterator] == null ? Array.from(items) : items) await add(await item);
    }
    result.length = length;
    return result;
  }

  function transfer(length = this.byteLength) {
    const copy = new Uint8Array(new ArrayBuffer(length));
    copy.set(new Uint8Array(this).subarray(0, copy.length));
    detach(this);
    return copy.buffer;
  }

  /** Makes a function an error's class. */
  function asErrorClass(name, constructor) {
    Object.setPrototypeOf(constructor, Error);
    Object.setPrototypeOf(constructor.prototype, Error.prototype);
    hide(hide(constructor.prototype, "name", name), "message", "");
    return Object.defineProperty(constructor, "name", { value: name });
  }

  const errorClass = (name) =>
    asErrorClass(name, function made(...args) {
      return Reflect.construct(Error, args, new.target ?? made);
    });

  function SuppressedError(error, suppressed, message) {
    const made = Reflect.construct(Error, [message], new.target ?? SuppressedError);
    return hide(hide(made, "error", error), "suppressed", suppressed);
  }
  asErrorClass("SuppressedError", SuppressedError);

  /** Makes the class of a stack, whose functions run calls when it is disposed. */
  function stackClass(name, method, symbols, run) {
    class Stack {
      #pending = [];
      #open() {
        if (!this.#pending) throw new ReferenceError(`The ${name} is already disposed`);
        return this.#pending;
      }
      get disposed() {
        return !this.#pending;
      }
      use(value) {
        const pending = this.#open();
        if (value != null) pending.push(callable(value[symbols[0]] ?? value[symbols.at(-1)]).bind(value));
        return value;
      }
      adopt(value, dispose) {
        this.#open().push(callable(dispose).bind(undefined, value));
        return value;
      }
      defer(dispose) {
        this.#open().push(callable(dispose));
      }
      move() {
        const moved = new Stack();
        moved.#pending = this.#open();
        this.#pending = null;
        return moved;
      }
      [method]() {
        const pending = this.#pending ?? [];
        this.#pending = null;
        return run(pending.reverse());
      }
    }
    hide(hide(Stack.prototype, symbols[0], Stack.prototype[method]), Symbol.toStringTag, name);
    return Object.defineProperty(Stack, "name", { value: name });
  }

  function throwAll(errors) {
    if (errors.length > 0) throw errors.reduce((earlier, error) => new SuppressedError(error, earlier));
  }

  const [dispose, asyncDispose] = [Symbol.for("Symbol.dispose"), Symbol.for("Symbol.asyncDispose")];

  const DisposableStack = stackClass("DisposableStack", "dispose", [dispose], (functions) => {
    const errors = [];
    for (const f of functions) {
      try {
        f();
      } catch (error) {
        errors.push(error);
      }
    }
    throwAll(errors);
  });

  const AsyncDisposableStack = stackClass("AsyncDisposableStack", "disposeAsync", [asyncDispose, dispose], async (functions) => {
    const errors = [];
    for (const f of functions) {
      try {
        await f();
      } catch (error) {
        errors.push(error);
      }
    }
    throwAll(errors);
  });

  const rawTexts = new WeakSet();

  /** Has JSON.stringify write raw texts. It puts marks in their places, and then swaps those. */
  function teachStringify() {
    const { stringify } = JSON;
    const mark = "\u0000raw JSON ";
    const marked = /"\\u0000raw JSON (\d+)"/g;
    hide(JSON, "stringify", (value, replacer, space) => {
      if (Array.isArray(replacer)) return stringify(value, replacer, space);
      const texts = [];
      function replace(key, item) {
        if (typeof replacer === "function") item = replacer.call(this, key, item);
        return rawTexts.has(item) ? mark + (texts.push(item.rawJSON) - 1) : item;
      }
      return stringify(value, replace, space)?.replace(marked, (whole, i) => texts[i] ?? whole);
    });
  }

  let taught = false;
  function rawJSON(value) {
    const text = `${value}`;
    if (text !== text.trim() || /^[[{]/.test(text)) throw new SyntaxError("Invalid value for JSON.rawJSON");
    JSON.parse(text);
    if (!taught) teachStringify();
    taught = true;
    const raw = Object.freeze({ __proto__: null, rawJSON: text });
    rawTexts.add(raw);
    return raw;
  }

  return {
    errorClass,
    SuppressedError,
    DisposableStack,
    AsyncDisposableStack,
    "Array.fromAsync": fromAsync,
    "ArrayBuffer.prototype.transfer": transfer,
    "ArrayBuffer.prototype.transferToFixedLength": transfer,
    "JSON.rawJSON": rawJSON,
    "JSON.isRawJSON": (value) => rawTexts.has(value),
    "Iterator.prototype.includes"(wanted, skipped = 0) {
      return this.drop(skipped).some((item) => [item].includes(wanted));
    },
    "Iterator.prototype.join"(separator) {
      return this.toArray().join(separator);
    },
  };
};
