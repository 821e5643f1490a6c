// What a ray or a moving box would meet, and what lies in an area.
import {Closable, SIDES, borrowText, call, handleOf, putBox, putPoint, textAt, wasm} from "./wasm.js";

/** @typedef {import("./wasm.js").Point} Point */
/** @typedef {import("./wasm.js").Box} Box */

/** What a query takes into account.
 * @typedef {object} Filter
 * @property {boolean} [map] true by default, as is `entities`
 * @property {boolean} [entities]
 * @property {boolean} [dropThrough] leaves out all that is one-way
 * @property {boolean} [solidOnly] leaves out the entities that are not, and in an area all that a box may overlap
 * @property {boolean} [masksAsBoxes] as "smooth" has it; masks otherwise count pixel by pixel
 * @property {string} [group] what blocks only other groups is left out
 * @property {string} [asker] an entity that is left out, and whose group is the default */

/** Something that a query found.
 * @typedef {object} Target
 * @property {"tile" | "shape" | "edge" | "entity"} kind
 * @property {string} name
 * @property {number} [col] with `row` and `id`, a tile's, or that of the tile that a shape belongs to
 * @property {number} [row]
 * @property {number} [id]
 * @property {number} [shape] its place among its tile's shapes, or else the map's
 * @property {import("./wasm.js").Side} [side] of the map */

/** @typedef {object} Hit
 * @property {number} time the share of the way that is free
 * @property {number} x the point that the ray meets, or the top-left corner of the box when it touches
 * @property {number} y
 * @property {Point} normal
 * @property {boolean} inside it starts in the target, so the time and the normal are zero
 * @property {Target} target */

/** @type {Target["kind"][]} */
const KINDS = ["tile", "shape", "edge", "entity"];

/** @type {(filter?: Filter) => number} */
function putFilter(filter) {
    if (filter === undefined)
        return 0;
    const {map = true, entities = true, dropThrough, solidOnly, masksAsBoxes, group, asker} = filter;
    const flags = (map ? 0 : 1) | (entities ? 0 : 2) | (dropThrough ? 4 : 0) | (solidOnly ? 8 : 0)
        | (masksAsBoxes ? 16 : 0);
    const fields = [flags, ...[group, asker].map(text => text === undefined ? 0 : borrowText(text))];
    wasm.ints.set(fields, wasm.given + 64 >>> 2);
    return wasm.given + 64;
}

/** @type {(address: number) => Target} */
function targetAt(address) {
    const {ints} = wasm, at = address >>> 2;
    /** @type {Target} */
    const target = {kind: KINDS[ints[at] - 1], name: textAt(address + 32)};
    if (ints[at + 1])
        Object.assign(target, {col: ints[at + 2], row: ints[at + 3], id: ints[at + 4]});
    if (target.kind === "shape")
        target.shape = ints[at + 5];
    if (target.kind === "edge")
        target.side = SIDES[ints[at + 6]][0];
    return target;
}

/** @type {(address: number) => Hit | null} */
function hitAt(address) {
    const {doubles, ints} = wasm, at = address >>> 3;
    return ints[address + 48 >>> 2] === 0 ? null : {
        time: doubles[at], x: doubles[at + 1], y: doubles[at + 2], normal: {x: doubles[at + 3], y: doubles[at + 4]},
        inside: ints[address + 40 >>> 2] !== 0, target: targetAt(address + 48),
    };
}

/** @type {(scene: Queries, query: string, ...given: number[]) => number} */
const ask = (scene, query, ...given) =>
    call(`tilestep_${scene._kind}_${query}`, handleOf(scene, scene._kind), ...given);

/** A level's queries meet its map. A simulation's meet its entities too, as they are now. */
export class Queries extends Closable {
    /** The first thing on the straight way between two points.
     * @param {Point} from
     * @param {Point} to
     * @param {Filter} [filter] */
    raycast(from, to, filter) {
        const start = putPoint(wasm.given, from, "from"), end = putPoint(wasm.given + 16, to, "to");
        return hitAt(ask(this, "raycast", start, end, putFilter(filter)));
    }

    /** The first thing that a box would run into on a straight move. Touching is no hit.
     * @param {Box} box
     * @param {Point} delta
     * @param {Filter} [filter] */
    sweep(box, delta, filter) {
        const start = putBox(wasm.given, box, "box"), way = putPoint(wasm.given + 32, delta, "delta");
        return hitAt(ask(this, "sweep", start, way, putFilter(filter)));
    }

    /** All that overlaps a box: tiles row by row, then shapes, edges and entities.
     * @param {Box} area
     * @param {Filter} [filter] */
    inArea(area, filter) {
        const count = ask(this, "area", putBox(wasm.given, area, "area"), putFilter(filter), wasm.result + 4) >>> 2;
        return Array.from({length: wasm.ints[count]}, (_, index) => targetAt(wasm.ints[count + 1] + 36 * index));
    }
}
