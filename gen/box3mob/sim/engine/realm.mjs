// The sandbox that scripts run in: a fresh context, files wrapped as Box3 wraps them, promise jobs run on demand.
import { posix } from "node:path";
import { promiseHooks } from "node:v8";
import vm from "node:vm";

// A context looks its globals up through Node, many times slower than a bare isolate does. Lexical bindings of the
// same names shadow them at full speed. Infinity and NaN cannot be shadowed so, and become parameters of each file.
const FAST_GLOBALS = `Object Function Array Number parseFloat parseInt Boolean String Symbol Date Promise RegExp Error
  RangeError TypeError JSON Math ArrayBuffer Uint8Array Int8Array Uint16Array Int16Array Uint32Array Int32Array
  Float32Array Float64Array Uint8ClampedArray DataView Map Set WeakMap WeakSet Proxy Reflect isFinite isNaN`;
const PRELUDE = new vm.Script(
  `const {${FAST_GLOBALS.split(/\s+/)}} = globalThis; globalThis.global = globalThis; globalThis`,
);
/** Running anything in the context empties its queue of promise jobs. */
const NOTHING = new vm.Script("");

// Node reports an unhandled rejection only when control returns to its event loop, long after the tick. So promises
// are watched here: one that settles with nothing chained to it gets a handler that reports for it.
/** @type {WeakMap<object, Realm>} By the prototype of the realm's promises. */
const realms = new WeakMap();
/** @type {WeakSet<Promise<unknown>>} */
const followed = new WeakSet();
promiseHooks.createHook({
  init(promise, parent) {
    const realm = realms.get(Object.getPrototypeOf(promise));
    if (!realm) return;
    realm.hasJobs = true;
    if (parent) followed.add(parent);
  },
  settled(promise) {
    const realm = realms.get(Object.getPrototypeOf(promise));
    if (!realm) return;
    realm.hasJobs = true;
    realm.settled.push(promise);
  },
});

/** @param {(error: unknown) => void} report @returns {(error: unknown) => void} */
const forwardTo = (report) => (error) => report(error);

/** Mulberry32. @param {number} seed */
export function seededRandom(seed) {
  let state = seed | 0;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** @typedef {{name: string, source: string, strict: boolean, shared: boolean, module?: {exports: any}}} File */

/** @type {Map<string, {source: string, script: vm.Script}>} The last shared file of each name and editor. */
const compiled = new Map();

/**
 * Unlike a compiled function, a script belongs to no context, so V8 keeps its bytecode from one engine to the next.
 * @param {File} file @param {string[]} parameters
 */
function compileShared({ name, source }, parameters) {
  const head = `(function (${parameters}) {`;
  let entry = compiled.get(name + head);
  if (entry?.source !== source) {
    entry = { source, script: new vm.Script(`${head}\n${source}\n})`, { filename: name, lineOffset: -1 }) };
    compiled.set(name + head, entry);
  }
  return entry.script;
}

/** A context, with what has been compiled in it. V8's optimised code lives and dies with these. */
export class Sandbox {
  context = vm.createContext({}, { microtaskMode: "afterEvaluate" });
  /** @type {typeof globalThis} */
  global = PRELUDE.runInContext(this.context);
  /** @type {WeakMap<object, any>} */
  #functions = new WeakMap();
  #builtins = new Set(Object.keys(this.global));

  /** The function that a script evaluates to. @param {object} key @param {() => vm.Script} compile */
  functionFor(key, compile) {
    if (!this.#functions.has(key)) this.#functions.set(key, compile().runInContext(this.context));
    return this.#functions.get(key);
  }

  /** Removes the globals that the last engine's scripts added. Changes to the built-ins stay. */
  sweep() {
    for (const key of Object.keys(this.global)) if (!this.#builtins.has(key)) Reflect.deleteProperty(this.global, key);
  }
}

export class Realm {
  /** @type {Record<string, any>} The parameters of every file. */
  api = {};
  /** @type {Map<string, File>} By normalised name. */
  files = new Map();
  hasJobs = false;
  /** @type {Promise<unknown>[]} */
  settled = [];
  #sandbox;
  #context;

  /** @param {(error: unknown, file?: File) => void} onError */
  constructor(onError, sandbox = new Sandbox()) {
    sandbox.sweep();
    this.#sandbox = sandbox;
    this.#context = sandbox.context;
    this.onError = onError;
    this.global = sandbox.global;
    // Values handed to scripts are made by their own constructors, so that `instanceof` and `await` work there.
    this.Array = this.global.Array;
    this.Error = this.global.Error;
    this.Promise = this.global.Promise;
    realms.set(this.Promise.prototype, this);
    this.reportRejection = this.adopt(forwardTo)(onError);
  }

  /** @param {string} name @param {string} source @param {boolean} strict */
  addFile(name, source, strict, shared = false) {
    const file = { name: posix.join(".", name), source, strict, shared };
    this.files.set(file.name, file);
    return file;
  }

  /** Runs a file as at map load. A throw skips the rest of it. @param {File} file */
  start(file) {
    try {
      this.#evaluate(file);
    } catch (error) {
      this.onError(error, file);
    }
    this.runJobs();
    return file.module?.exports;
  }

  runJobs() {
    while (this.hasJobs) {
      this.hasJobs = false;
      NOTHING.runInContext(this.#context);
      for (const promise of this.settled.splice(0)) {
        if (!followed.has(promise)) followed.add(promise.then(undefined, this.reportRejection));
      }
    }
  }

  /**
   * Remakes a self-contained function in the scripts' context. V8 inlines no call across contexts, and a promise
   * job runs in the queue of its function's context.
   * @template {Function} F @param {F} source @returns {F}
   */
  adopt(source) {
    return this.#sandbox.functionFor(source, () => new vm.Script(`(${source})`));
  }

  /** The file of the innermost script frame of a stack trace. @param {string} stack */
  fileIn(stack) {
    for (const [, name] of stack.matchAll(/^\s+at (?:.*? \(|async )?(.+?):\d+:\d+\)?$/gm)) {
      const file = this.files.get(name);
      if (file) return file;
    }
    return undefined;
  }

  /** @param {File} file */
  #evaluate(file) {
    if (file.module) return file.module.exports;
    const module = Object.assign(new this.global.Object(), { exports: new this.global.Object() });
    file.module = module;
    const scope = {
      ...this.api,
      require: /** @param {string} name */ (name) => this.#require(String(name), file),
      module,
      exports: module.exports,
      __dirname: posix.dirname(file.name),
      __filename: file.name,
      Infinity,
      NaN,
    };
    const parameters = Object.keys(scope);
    const script = file.shared && compileShared(file, parameters);
    const body = script
      ? this.#sandbox.functionFor(script, () => script)
      : vm.compileFunction(file.source, parameters, { parsingContext: this.#context, filename: file.name });
    body.apply(undefined, Object.values(scope));
    return module.exports;
  }

  /** No extension is guessed. @param {string} name @param {File} from */
  #require(name, from) {
    const folder = name.startsWith("/") ? "." : name.startsWith(".") ? posix.dirname(from.name) : "node_modules";
    const file = this.files.get(posix.join(folder, name));
    if (!file) throw new this.Error(`Cannot find module '${name}'`);
    return this.#evaluate(file);
  }
}
