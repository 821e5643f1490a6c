// Tilestep's collision library, for Node and browsers. A game that uses it gets the same bits as the debugger.
// Units are pixels and seconds, and y grows downward.
export {LevelError, init} from "./wasm.js";
export {Level, Resolver, load, parse} from "./level.js";
export {Simulation, State} from "./simulation.js";

/** @typedef {import("./wasm.js").Point} Point */
/** @typedef {import("./wasm.js").Box} Box */
/** @typedef {import("./wasm.js").Side} Side */
/** @typedef {import("./level.js").MoveEnd} MoveEnd */
/** @typedef {import("./level.js").MoveOptions} MoveOptions */
/** @typedef {import("./queries.js").Filter} Filter */
/** @typedef {import("./queries.js").Hit} Hit */
/** @typedef {import("./queries.js").Target} Target */
/** @typedef {import("./simulation.js").Key} Key */
/** @typedef {import("./simulation.js").Entity} Entity */
/** @typedef {import("./simulation.js").GameEvent} GameEvent */
