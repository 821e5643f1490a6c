// Playing a level or a project, going back in it, and writing it down for the debugger.
import {writeText} from "./files.js";
import {Level} from "./level.js";
import {Queries} from "./queries.js";
import {Closable, SIDES, borrowJson, borrowText, call, handleOf, putPoint, textAt, wasm} from "./wasm.js";

/** @typedef {import("./wasm.js").Point} Point */
/** @typedef {import("./wasm.js").Side | "jump" | "dash"} Key */

/** As `tilestep run` prints it.
 * @typedef {{type: string, entity: string, [key: string]: any}} GameEvent */

/** An entity as it was in one frame, and its box. Draw it if it is both alive and present.
 * @typedef {object} Entity
 * @property {string} name
 * @property {string} type
 * @property {string} group
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} vx
 * @property {number} vy
 * @property {Point} drawOffset from the box to where it is drawn, while it glides between cells
 * @property {readonly import("./wasm.js").Side[]} contacts
 * @property {boolean} alive
 * @property {boolean} present
 * @property {boolean} facesLeft
 * @property {boolean} solid */

const KEYS = ["left", "right", "up", "down", "jump", "dash"], RECORDING = 0, REPLAY = 1;

/** @type {(game: Simulation, name: string, ...given: number[]) => number} */
const ask = (game, name, ...given) => call(`tilestep_simulation_${name}`, handleOf(game, "simulation"), ...given);

/** @type {(game: Simulation) => {frame: number, entities: number, items: number, player: number}} */
function countsOf(game) {
    const at = ask(game, "frame") >>> 2, {ints} = wasm;
    return {frame: ints[at], entities: ints[at + 1], items: ints[at + 2], player: ints[at + 3]};
}

/** @type {(game: Simulation, name: string) => number} */
function indexOf(game, name) {
    const at = ask(game, "find", borrowText(name)) >>> 2;
    return wasm.ints[at];
}

/** @type {(game: Simulation, index: number) => Entity} */
function entityAt(game, index) {
    const address = ask(game, "entity", index), {doubles, ints} = wasm, at = address >>> 3;
    const flags = ints[address + 68 >>> 2];
    return {
        name: textAt(address + 72), type: textAt(address + 76), group: textAt(address + 80),
        x: doubles[at], y: doubles[at + 1], width: doubles[at + 2], height: doubles[at + 3],
        vx: doubles[at + 4], vy: doubles[at + 5], drawOffset: {x: doubles[at + 6], y: doubles[at + 7]},
        contacts: SIDES[ints[address + 64 >>> 2]],
        alive: (flags & 1) !== 0, present: (flags & 2) !== 0, facesLeft: (flags & 4) !== 0, solid: (flags & 8) !== 0,
    };
}

/** A frame that Simulation.save() has kept. */
export class State extends Closable {
    constructor() {
        super("state", call("tilestep_state_create"));
    }
}

/** A level or a project being played, from frame 0. */
export class Simulation extends Queries {
    /** @param {Level} level
     * @param {{fps?: number, start?: Record<string, unknown>}} options `start` is as in a replay: {hero: {x: 40}} */
    constructor(level, {fps = 60, start} = {}) {
        const handle = handleOf(level, "level");
        super("simulation", call("tilestep_simulation_create", handle, fps, start ? borrowJson(start) : 0));
        /** @ignore */
        this._files = level._files;
    }

    /** Plays a frame.
     * @param {Iterable<Key>} keys those that are held
     * @param {Point} [axis] analog input, which replaces the four directions */
    step(keys = [], axis) {
        if (typeof keys === "string")
            throw new TypeError(`keys: expected a list of names, such as ["${keys}"]`);
        let held = 0;
        for (const key of keys) {
            if (!KEYS.includes(key))
                throw new RangeError(`keys: expected one of ${KEYS.join(", ")}, found ${key}`);
            held |= 1 << KEYS.indexOf(key);
        }
        const analog = axis ? putPoint(wasm.given, axis, "axis") : 0;
        wasm.c.tilestep_simulation_step(handleOf(this, "simulation"), held, analog);
    }

    get frame() {
        return countsOf(this).frame;
    }

    /** The name of the room that the player is in. It is empty for a level that is in no project. */
    get room() {
        return textAt(ask(this, "frame") + 16);
    }

    /** The level, or the room that the player is in. */
    get level() {
        return new Level(ask(this, "level"), this._files);
    }

    /** The entity that input drives. */
    get player() {
        const {player} = countsOf(this);
        return player < 0 ? null : entityAt(this, player);
    }

    /** Those of the player's room, with any solid ones just beyond its seams, which are named "room/name". */
    get entities() {
        return Array.from({length: countsOf(this).entities}, (_, index) => entityAt(this, index));
    }

    /** @param {string} name */
    entity(name) {
        return entityAt(this, indexOf(this, name));
    }

    /** An entity as its level has it, with its type's values filled in: its sprite and properties, for example.
     * @param {string} name
     * @returns {Record<string, any>} */
    describe(name) {
        return JSON.parse(textAt(ask(this, "entity_json", indexOf(this, name))));
    }

    /** The count of every item that a rule names.
     * @returns {Record<string, number>} */
    get items() {
        return Object.fromEntries(Array.from({length: countsOf(this).items}, (_, index) => {
            const item = ask(this, "item", index);
            return [textAt(item), wasm.ints[item + 4 >>> 2]];
        }));
    }

    /** What happened in the last step.
     * @returns {GameEvent[]} */
    get events() {
        const count = ask(this, "events", wasm.result + 4) >>> 2, first = wasm.ints[count + 1];
        return Array.from({length: wasm.ints[count]}, (_, index) => JSON.parse(textAt(first + 24 * index + 20)));
    }

    /** It covers every bit of the frame, and is the same on every machine and in every language. */
    get hash() {
        const address = ask(this, "hash");
        return new BigUint64Array(wasm.bytes.buffer, address, 1)[0];
    }

    /** Keeps the present frame in a new state, or in one whose memory is to be used again.
     * @param {State} into */
    save(into = new State()) {
        wasm.c.tilestep_simulation_save(handleOf(this, "simulation"), handleOf(into, "state"));
        return into;
    }

    /** Goes to a state that any simulation of the same loaded level has saved.
     * @param {State} state */
    restore(state) {
        wasm.c.tilestep_simulation_restore(handleOf(this, "simulation"), handleOf(state, "state"));
    }

    /** The run up to the present frame, for `tilestep LEVEL --recording FILE`. */
    recording() {
        return textAt(ask(this, "export", RECORDING));
    }

    /** The run's inputs and where they end, for File > Open Replay and for tests. */
    replay() {
        return textAt(ask(this, "export", REPLAY));
    }

    /** A browser offers the file as a download.
     * @param {string} path */
    async writeRecording(path) {
        await writeText(path, this.recording());
    }

    /** @param {string} path */
    async writeReplay(path) {
        await writeText(path, this.replay());
    }
}
