// The C interface, <tilestep/c/tilestep.h>, in WebAssembly: starting it, and getting values in and out of its memory.
// layouts.cpp holds the C structs to the offsets that this package uses.
import {pathSeenFrom, readBytes, urlOf} from "./files.js";
import {WASM_URL} from "./for_bundlers.js";
import {JsonValues} from "./json.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {"left" | "right" | "up" | "down"} Side */

/** A file or a text is no valid level or project. */
export class LevelError extends SyntaxError {}
LevelError.prototype.name = "LevelError";

/** @type {readonly (readonly Side[])[]} by their bits */
export const SIDES = Array.from({length: 16}, (_, bits) =>
    Object.freeze(/** @type {Side[]} */ (["left", "right", "up", "down"]).filter((_, bit) => bits >> bit & 1)));

/** The exports; views of their memory, which are replaced when it grows; and the addresses of two small areas, for the
 * structs that a call is given and that it fills. */
export const wasm = {
    /** @type {any} */ c: null, bytes: new Uint8Array(), ints: new Int32Array(), doubles: new Float64Array(),
    given: 0, result: 0,
};

function viewMemory() {
    const {buffer} = wasm.c.memory;
    wasm.bytes = new Uint8Array(buffer);
    wasm.ints = new Int32Array(buffer);
    wasm.doubles = new Float64Array(buffer);
}

const ERRORS = [Error, TypeError, RangeError, RangeError, Error, Error, LevelError];
const REFUSAL = new Error("a reader has refused its input");
let hasRunOut = false;

/** Runs WebAssembly that may throw, which does not give its stack back by itself.
 * @type {(run: Function) => (...given: number[]) => number} */
function withStackKept(run) {
    const top = wasm.c.emscripten_stack_get_current();
    return (a, b, c, d, e) => {
        try {
            return run(a, b, c, d, e);
        } catch (error) {
            wasm.c._emscripten_stack_restore(top);
            const thrown = hasRunOut ? new RangeError("out of memory") : error;
            hasRunOut = false;
            throw thrown;
        }
    };
}

/** What host.h declares. */
function hostFunctions() {
    let answer = new Uint8Array();
    /** @type {(text: string) => number} */
    const answerWith = text => (answer = encoder.encode(text)).length;
    const values = new JsonValues();
    return {
        writeNumber: (/** @type {number} */ number) => answerWith(`${number}`),
        writeString: (/** @type {number} */ text, /** @type {number} */ size) =>
            answerWith(JSON.stringify(decoder.decode(wasm.bytes.subarray(text, text + size)))),
        pathSeenFrom: (/** @type {number} */ path, /** @type {number} */ file) =>
            answerWith(pathSeenFrom(textFrom(path), textFrom(file))),
        parse: (/** @type {number} */ text, /** @type {number} */ size, /** @type {number} */ isLevel) =>
            answerWith(values.start(wasm.bytes.subarray(text, text + size), isLevel !== 0)),
        takeAnswer: (/** @type {number} */ text) => wasm.bytes.set(answer, text),
        nextValue: () => values.next(),
        valueAsNumber: () => Number(values.value),
        valueAsText: () => answerWith(values.value),
        fail(/** @type {number} */ status, /** @type {number} */ message) {
            throw new ERRORS[status](textFrom(message));
        },
        refuse() {
            throw REFUSAL;
        },
        attempt(/** @type {number} */ work) {
            try {
                withStackKept(wasm.c.doWork)(work);
                return true;
            } catch (error) {
                if (error !== REFUSAL)
                    throw error;
                return false;
            }
        },
        noteNoMemory: () => hasRunOut = true,
    };
}

/** @type {(source: string | URL | BufferSource | WebAssembly.Module) => Promise<void>} */
async function start(source) {
    const code = typeof source === "string" || source instanceof URL ? await readBytes(await urlOf(source)) : source;
    const module = code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code);
    const imports = {
        host: hostFunctions(),
        env: {emscripten_notify_memory_growth: viewMemory},
        wasi_snapshot_preview1: { // the C library reads its environment, which is empty
            environ_get: () => 0,
            environ_sizes_get: (/** @type {number} */ count, /** @type {number} */ size) =>
                wasm.ints[count >>> 2] = wasm.ints[size >>> 2] = 0,
        },
    };
    wasm.c = {...(await WebAssembly.instantiate(module, imports)).exports};
    for (const name of Object.keys(wasm.c).filter(name => name.startsWith("tilestep_")))
        wasm.c[name] = withStackKept(wasm.c[name]);
    viewMemory();
    wasm.c._initialize();
    wasm.given = wasm.c.malloc(256);
    wasm.result = wasm.given + 128;
}

/** @type {Promise<void> | null} */
let started = null;

/** Starts the WebAssembly, once. load() does so by itself; call this before parse() or `new Resolver`, or if
 * tilestep.wasm is not beside these scripts.
 * @param {string | URL | BufferSource | WebAssembly.Module} source
 * @returns {Promise<void>} */
export function init(source = WASM_URL) {
    started = started || start(source).catch(error => {
        started = null;
        throw error;
    });
    return started;
}

const encoder = new TextEncoder(), decoder = new TextDecoder("utf-8", {ignoreBOM: true});

/** The text that the pointer at an address points to.
 * @type {(address: number) => string} */
export const textAt = address => textFrom(wasm.ints[address >>> 2]);

/** @type {(start: number) => string} */
function textFrom(start) {
    return wasm.bytes[start] ? decoder.decode(wasm.bytes.subarray(start, wasm.bytes.indexOf(0, start))) : "";
}

/** @type {number[]} */
const borrowed = [];

/** Memory that lasts until the next call() ends.
 * @type {(size: number) => number} */
export function borrow(size) {
    if (!wasm.c)
        throw new Error("Tilestep has not started: await init() or load() first");
    const address = size < 2 ** 31 ? wasm.c.malloc(size) : 0;
    if (!address)
        throw new RangeError("out of memory");
    borrowed.push(address);
    return address;
}

/** A borrowed copy that ends in a zero, and its size without that.
 * @type {(content: string | Uint8Array) => [number, number]} */
export function borrowBytes(content) {
    const bytes = typeof content === "string" ? encoder.encode(content) : content;
    if (!(bytes instanceof Uint8Array))
        throw new TypeError(`expected text or bytes, found ${content}`);
    const address = borrow(bytes.length + 1);
    wasm.bytes.set(bytes, address);
    wasm.bytes[address + bytes.length] = 0;
    return [address, bytes.length];
}

/** @type {(text: string) => number} */
export function borrowText(text) {
    if (typeof text !== "string" || text.includes("\0"))
        throw new TypeError(`expected text with no zero in it, found ${text}`);
    return borrowBytes(text)[0];
}

/** @type {(value: unknown) => number} */
export const borrowJson = value => borrowText(JSON.stringify(value, (key, member) => {
    if (typeof member === "number" && !Number.isFinite(member)) // it would turn into null, which means absent
        throw new RangeError(`${key}: expected a finite number, found ${member}`);
    return member;
}));

/** Calls a function of the C interface, with the address of the result as its last argument.
 * @type {(name: string, ...given: number[]) => number} */
export function call(name, ...given) {
    try {
        wasm.c[name](...given, wasm.result);
    } finally {
        while (borrowed.length > 0)
            wasm.c.free(borrowed.pop());
    }
    return wasm.result;
}

/** @type {(address: number, point: Point, name: string) => number} */
export function putPoint(address, point, name) {
    const {x, y} = point;
    if (typeof x !== "number" || typeof y !== "number")
        throw new TypeError(`${name}: expected the numbers x and y`);
    wasm.doubles[address >>> 3] = x;
    wasm.doubles[(address >>> 3) + 1] = y;
    return address;
}

/** @type {(address: number, box: Box, name: string) => number} */
export function putBox(address, box, name) {
    const {x, y, width, height} = box, at = address >>> 3, {doubles} = wasm;
    if (typeof x !== "number" || typeof y !== "number" || typeof width !== "number" || typeof height !== "number")
        throw new TypeError(`${name}: expected the numbers x, y, width and height`);
    doubles[at] = x;
    doubles[at + 1] = y;
    doubles[at + 2] = width;
    doubles[at + 3] = height;
    return address;
}

/** @type {FinalizationRegistry<[string, number]>} */
const collector = new FinalizationRegistry(([kind, address]) => wasm.c[`tilestep_${kind}_free`](address));

/** Its memory is freed when it is collected, or sooner by close(). */
export class Closable {
    /** @param {string} kind
     * @param {number} result where a call has put the handle */
    constructor(kind, result) {
        /** @ignore */
        this._kind = kind;
        /** @ignore */
        this._address = wasm.ints[result >>> 2];
        collector.register(this, [kind, this._address], this);
    }

    get closed() {
        return this._address === 0;
    }

    close() {
        collector.unregister(this);
        wasm.c[`tilestep_${this._kind}_free`](this._address);
        this._address = 0;
    }
}

/** @type {(object: Closable, kind: string) => number} */
export function handleOf(object, kind) {
    if (!(object instanceof Closable) || object._kind !== kind)
        throw new TypeError(`expected a ${kind}, found ${object}`);
    if (object._address === 0)
        throw new TypeError(`the ${kind} is closed`);
    return object._address;
}
