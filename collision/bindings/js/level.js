// Levels and projects, and moving a box through them.
import {describeLevel} from "./description.js";
import {readBytes, urlOf} from "./files.js";
import {Queries} from "./queries.js";
import {
    Closable, SIDES, borrow, borrowBytes, borrowJson, borrowText, call, handleOf, init, putBox, putPoint, textAt,
    wasm,
} from "./wasm.js";

/** @typedef {import("./wasm.js").Point} Point */
/** @typedef {import("./wasm.js").Box} Box */

/** @typedef {object} MoveOptions
 * @property {Resolver | string} [resolver] "smooth" by default
 * @property {boolean} [grounded] pass it while the box stands, to follow the ground down a slope
 * @property {boolean} [dropThrough] ignores all that is one-way
 * @property {readonly Box[]} [obstacles] solid boxes besides the map */

/** @typedef {object} MoveEnd
 * @property {number} x
 * @property {number} y
 * @property {readonly import("./wasm.js").Side[]} contacts
 * @property {number} ground these three are the pixel resolver's
 * @property {number} wall
 * @property {number} grip */

/** A collision model with its options: `new Resolver("smooth", {options: {step_up: 4}})`. */
export class Resolver extends Closable {
    /** @param {string} name
     * @param {{options?: Record<string, number | boolean | string>, mask?: string[], group?: string}} settings as in
     * the query protocol */
    constructor(name = "smooth", settings = {}) {
        super("resolver", call("tilestep_resolver_create", borrowJson({...settings, resolver: name})));
    }
}

/** @type {Map<string, Resolver>} */
const namedResolvers = new Map();

/** @type {(resolver: Resolver | string) => number} */
function resolverHandle(resolver) {
    if (typeof resolver !== "string")
        return handleOf(resolver, "resolver");
    if (!namedResolvers.has(resolver))
        namedResolvers.set(resolver, new Resolver(resolver));
    return resolverHandle(/** @type {Resolver} */ (namedResolvers.get(resolver)));
}

/** @type {(level: Level) => {rooms: {name: string, file: string, at?: [number, number]}[], warnings: string[]}} */
const summaryOf = level => JSON.parse(textAt(call("tilestep_level_summary", handleOf(level, "level"))));

/** A level, or one room of a project, from load() or parse(). It never changes. */
export class Level extends Queries {
    /** @ignore
     * @param {number} result
     * @param {NamedFile[]} files those that were loaded */
    constructor(result, files) {
        if (result !== wasm.result)
            throw new TypeError("a Level comes from load() or parse()");
        super("level", result);
        /** @ignore */
        this._files = files;
        const info = call("tilestep_level_info", this._address), at = info >>> 2;
        /** @readonly */
        this.cols = wasm.ints[at];
        /** @readonly */
        this.rows = wasm.ints[at + 1];
        /** @readonly */
        this.tileWidth = wasm.ints[at + 2];
        /** @readonly */
        this.tileHeight = wasm.ints[at + 3];
        /** Of the room; empty for a level that is in no project.
         * @readonly */
        this.name = textAt(info + 16);
    }

    /** Moves a box through the map. The level's entities take no part.
     * @param {Box} box
     * @param {Point} delta
     * @param {MoveOptions} [options]
     * @returns {MoveEnd} */
    move(box, delta, options) {
        const {given, result} = wasm;
        let resolver = 0, flags = 0, count = 0, obstacles = 0;
        if (options !== undefined) {
            resolver = options.resolver === undefined ? 0 : resolverHandle(options.resolver);
            flags = (options.grounded ? 1 : 0) | (options.dropThrough ? 2 : 0);
            if (options.obstacles !== undefined && (count = options.obstacles.length) !== 0) {
                obstacles = borrow(32 * count);
                for (let index = 0; index < count; index++)
                    putBox(obstacles + 32 * index, options.obstacles[index], "obstacles");
            }
        }
        putBox(given, box, "box");
        putPoint(given + 32, delta, "delta");
        wasm.ints[given + 48 >>> 2] = flags;
        wasm.ints[given + 52 >>> 2] = count;
        wasm.ints[given + 56 >>> 2] = obstacles;
        const level = this._address || handleOf(this, "level");
        if (obstacles)
            call("tilestep_move", level, resolver, given);
        else
            wasm.c.tilestep_move(level, resolver, given, result);

        const {doubles, ints} = wasm, at = result >>> 3, word = result >>> 2;
        return {
            x: doubles[at], y: doubles[at + 1], contacts: SIDES[ints[word + 10]], grip: doubles[at + 2],
            ground: ints[word + 7] * 2 ** 32 + (ints[word + 6] >>> 0),
            wall: ints[word + 9] * 2 ** 32 + (ints[word + 8] >>> 0),
        };
    }

    /** The cell under a pixel. Its id is -1 outside the map.
     * @param {Point} point */
    tileAt(point) {
        const at = call("tilestep_level_tile", handleOf(this, "level"), putPoint(wasm.given, point, "point")) >>> 2;
        return {col: wasm.ints[at], row: wasm.ints[at + 1], id: wasm.ints[at + 2], solid: wasm.ints[at + 3] !== 0};
    }

    /** Another room of the same project.
     * @param {string} name
     * @returns {Level} */
    room(name) {
        return new Level(call("tilestep_level_room", handleOf(this, "level"), borrowText(name)), this._files);
    }

    /** Those of its project. */
    get rooms() {
        return summaryOf(this).rooms;
    }

    /** Sentences about what was loaded, such as a key that looks misspelt. */
    get warnings() {
        return summaryOf(this).warnings;
    }

    /** The level as its file has it, art included, with all that its project shares.
     * @returns {Record<string, any>} */
    describe() {
        const [[, first], ...others] = this._files, room = this.rooms.find(({name}) => name === this.name);
        const own = room && others.find(([name]) => name === room.file);
        return own ? describeLevel(own[1], first, own[0]) : describeLevel(first);
    }
}

/** @typedef {[name: string, content: string | Uint8Array]} NamedFile */

/** @type {(files: NamedFile[]) => number} */
function borrowFiles(files) {
    const fields = files.flatMap(([name, content]) => [borrowText(name), ...borrowBytes(content)]);
    const address = borrow(4 * fields.length);
    wasm.ints.set(fields, address >>> 2);
    return address;
}

/** @type {(files: NamedFile[]) => Level} */
const levelFrom = files => new Level(call("tilestep_level_parse", borrowFiles(files), files.length),
    files.map(([name, content]) => [name, typeof content === "string" ? content : new Uint8Array(content)]));

/** Reads the text of a level or, with the texts of its `rooms` by the names of their files, of a project.
 * @param {string | Uint8Array} text
 * @param {Record<string, string | Uint8Array>} [rooms] */
export function parse(text, rooms) {
    return levelFrom([[rooms ? "project.tilestep" : "level.json", text], ...Object.entries(rooms || {})]);
}

/** Reads a level in Tilestep's JSON. A name that ends in ".tilestep" is a project's, and gives its start room.
 * @param {string | URL} place a URL or, in Node, a path */
export async function load(place) {
    const url = await urlOf(place), [bytes] = await Promise.all([readBytes(url), init()]);
    /** @type {NamedFile} */
    const first = [url.pathname.slice(url.pathname.lastIndexOf("/") + 1), bytes];
    /** @type {string[]} */
    const names = JSON.parse(textAt(call("tilestep_level_files", borrowFiles([first]))));
    /** @type {(name: string) => Promise<NamedFile>} */
    const read = async name => [name, await readBytes(new URL(name.split("/").map(encodeURIComponent).join("/"), url))];
    const files = [first], AT_ONCE = 32; // a project can have more rooms than a process can have open files
    for (let next = 0; next < names.length; next += AT_ONCE)
        files.push(...await Promise.all(names.slice(next, next + AT_ONCE).map(read)));
    return levelFrom(files);
}
