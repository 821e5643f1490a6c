// The npm package, as a game uses it.
import assert from "node:assert/strict";
import {readFileSync} from "node:fs";
import {test} from "node:test";
import {LevelError, Resolver, Simulation, load, parse} from "tilestep";

assert.throws(() => parse("{}"), /await init/);

/** @type {any} the WebAssembly's exports, which the package keeps to itself */
let inside;
const {instantiate} = WebAssembly;
/** @type {(code: WebAssembly.Module, imports: WebAssembly.Imports) => Promise<WebAssembly.Instance>} */
async function instantiateInSight(code, imports) {
    const instance = await instantiate(code, imports);
    inside = instance.exports;
    return instance;
}
Object.assign(WebAssembly, {instantiate: instantiateInSight});

/** Takes all the memory that there can be, in blocks of falling sizes, and gives it back after `use`.
 * @type {(use: (bytes: number) => void) => void} */
function withNoMemory(use) {
    const blocks = [];
    let bytes = 0;
    for (let size = 2 ** 28; size >= 8; size /= 2)
        for (let block; (block = inside.malloc(size)); bytes += size)
            blocks.push(block);
    try {
        use(bytes);
    } finally {
        blocks.forEach(inside.free);
    }
}

function freeBytes() {
    let free = 0;
    withNoMemory(bytes => free = bytes);
    return free;
}

/** @type {(x: number, y: number, width: number, height: number) => import("tilestep").Box} */
const box = (x, y, width, height) => ({x, y, width, height});
/** @type {(x: number, y: number) => import("tilestep").Point} */
const at = (x, y) => ({x, y});
const PROJECT = "examples/caverns/caverns.tilestep", BOX = box(10, 4, 12, 12), level = await load("room.json");
const caverns = Object.fromEntries((await load(PROJECT)).rooms.map(({file}) =>
    [file, readFileSync(`examples/caverns/${file}`)]));

test("level", () => {
    const {cols, rows, tileWidth, tileHeight, name, rooms, warnings} = parse(readFileSync("room.json"));
    assert.deepEqual([cols, rows, tileWidth, tileHeight, name, rooms, warnings], [4, 3, 16, 16, "", [], []]);
    assert.deepEqual(level.tileAt(at(33, 1)), {col: 2, row: 0, id: 1, solid: true});
    assert.deepEqual(level.describe().grid[1], [0, 0, 0, 2]);
    assert.match(parse('{"grid": [[0]], "solid_tile": [1]}').warnings[0], /solid_tiles/);
});

test("project", async () => {
    const start = await load(PROJECT);
    assert.deepEqual(parse(readFileSync(PROJECT), caverns).room("cave").describe(), start.room("cave").describe());
    const game = new Simulation(start, {start: {hero: {level: "cave"}}});
    assert.deepEqual([start.name, game.room, game.level.name], ["meadow", "cave", "cave"]);
});

test("a level for which the memory grows", () => {
    const grid = Array.from({length: 2000}, (_, row) => Array.from({length: 2000}, (_, col) => (row + col) % 7));
    assert.equal(parse(JSON.stringify({grid})).tileAt(at(16 * 1999, 16 * 1999)).id, 3998 % 7);
    assert.equal(level.move(BOX, at(14, 0)).x, 20);
});

test("move", () => {
    assert.deepEqual(level.move(BOX, at(14, 0)), {x: 20, y: 4, contacts: ["right"], ground: 0, wall: 0, grip: 0});
    assert.equal(level.move(BOX, at(14, 0), {obstacles: [box(25, 0, 4, 16)]}).x, 13);
    assert.deepEqual([false, true].map(dropThrough => level.move(box(50, 0, 8, 8), at(0, 20), {dropThrough}).y),
        [8, 20]);
});

test("resolvers", () => {
    assert.equal(level.move(box(0, 0, 16, 16), at(40, 0), {resolver: "grid"}).x, 16);
    const pixel = {resolver: new Resolver("pixel", {mask: ["#."]}), obstacles: [box(9, 40, 4, 8)]};
    const {x, ground, wall, grip} = level.move(box(0, 47, 2, 1), at(20, 0), pixel);
    assert.deepEqual([x, ground, wall, grip], [8, 1, 1, 1]);
    assert.equal(level.move(box(0, 36, 8, 8), at(40, 0), {resolver: new Resolver("smooth", {group: "ghost"})}).x, 24);
    const stepper = {resolver: new Resolver("smooth", {options: {step_up: 4}}), obstacles: [box(12, 45, 16, 3)]};
    assert.deepEqual([false, true].map(grounded => level.move(box(0, 40, 8, 8), at(10, 0), {...stepper, grounded}).y),
        [40, 37]);
});

test("queries", () => {
    const game = new Simulation(level), target = {kind: "tile", name: "wall", col: 2, row: 0, id: 1};
    const hit = {time: 0.5, normal: at(-1, 0), inside: false, target};
    assert.deepEqual(level.raycast(at(0, 8), at(64, 8)), {...hit, x: 32, y: 8});
    assert.deepEqual(level.sweep(BOX, at(20, 0)), {...hit, x: 20, y: 4});
    assert.equal(level.raycast(at(0, 8), at(30, 8)), null);
    assert.deepEqual(game.raycast(at(8, 44), at(100, 44), {asker: "hero"})?.target, {kind: "entity", name: "clé"});
    assert.equal(game.raycast(at(8, 44), at(100, 44), {solidOnly: true})?.target.side, "right");
    assert.deepEqual(game.inArea(box(0, 0, 40, 48)).map(found => found.name), ["wall", "hero", "clé"]);
    assert.deepEqual(game.inArea(box(0, 0, 40, 48), {entities: false}), [target]);
});

test("simulation", async () => {
    const game = new Simulation(level), start = game.save();
    while (!game.items.key)
        game.step(["right"]);
    assert.deepEqual(game.events.pop(), {type: "rule", entity: "hero", other: "clé", rule: 0});
    assert.deepEqual([game.entity("clé").present, game.player], [false, game.entity("hero")]);
    assert.equal(game.describe("clé").properties.note, 'a"b\n\x01');
    game.restore(start);
    assert.deepEqual([game.frame, game.events, game.entity("hero").x], [0, [], 2]);
    game.step(new Set(["jump"]), at(-1 / 3, 1e-7));
    assert.ok(game.entity("hero").facesLeft);
    await game.writeReplay("run.replay.json");
    assert.deepEqual(JSON.parse(readFileSync("run.replay.json", "utf8")).inputs,
        [{frames: 1, keys: ["jump"], axis: [-1 / 3, 1e-7]}]);
});

test("errors", async () => {
    const game = new Simulation(level), none = /** @type {any} */ (null);
    /** @type {[Function, RegExp, () => unknown][]} */
    const cases = [
        [TypeError, /expected a level/, () => new Simulation(none)],
        [TypeError, /expected a state/, () => game.restore(none)],
        [TypeError, /null/, () => level.move(none, at(0, 0))],
        [TypeError, /delta/, () => level.move(BOX, at(none, 0))],
        [TypeError, /list of names/, () => game.step(/** @type {any} */ ("right"))],
        [RangeError, /delta: .*NaN/, () => level.move(BOX, at(NaN, 0))],
        [RangeError, /box: .*above zero/, () => level.move(box(0, 0, 0, 1), at(0, 0))],
        [RangeError, /to: .*Infinity/, () => game.raycast(at(0, 0), at(Infinity, 0))],
        [RangeError, /fps/, () => new Simulation(level, {fps: NaN})],
        [RangeError, /step_up/, () => new Resolver("smooth", {options: {step_up: NaN}})],
        [RangeError, /stepup/, () => new Resolver("smooth", {options: {stepup: 4}})],
        // @ts-expect-error: the types know the keys
        [RangeError, /rihgt/, () => game.step(["rihgt"])],
        [RangeError, /villain/, () => game.entity("villain")],
        [Error, /meadow.json/, () => parse(readFileSync(PROJECT), {})],
        [LevelError, /grid\[0\]\[1\]/, () => parse('{"grid": [[0, "wall"]]}')],
        [LevelError, /nesting/, () => parse('{"a": '.repeat(1000) + 0 + "}".repeat(1000))],
        [LevelError, /^level.json: not valid JSON: .*(position|"grid")/, () => parse('{"grid": [[0 0]]}')],
        [LevelError, /entities\[1\].speed/, () => parse(readFileSync("room.json", "utf8")
            .replace('"on_touch"', '"controller": "patrol", "speed": "a speed that is only words", $&'))],
        [LevelError, /^cave.json: .*grid/, () => parse(readFileSync(PROJECT), {...caverns, "cave.json": "{}"})],
        [RangeError, /start.hero.z/, () => new Simulation(level, {start: {hero: {x: 1, z: 1}}})],
        [RangeError, /start.villain/, () => new Simulation(level, {start: {villain: {x: 1}}})],
    ];
    // An error must leave no trace in the WebAssembly's stack or heap, however often it is thrown.
    for (const [kind, message, attempt] of cases) {
        const heaps = Array.from({length: 3}, () => {
            for (let round = 0; round < 50; round++)
                assert.throws(attempt, (/** @type {Error} */ error) =>
                    error.constructor === kind && message.test(error.message), `${message}`);
            return [inside.emscripten_stack_get_current(), freeBytes()];
        });
        assert.deepEqual(heaps[2], heaps[1], `${message}`);
    }
    await assert.rejects(load("none.json"), {code: "ENOENT"});
    await assert.rejects(load("examples/things.png"), LevelError);
});

test("running out of memory", () => {
    const game = new Simulation(level), start = game.save(), top = inside.emscripten_stack_get_current();
    withNoMemory(() => {
        assert.throws(() => new Simulation(level), new RangeError("out of memory"));
        assert.throws(() => game.step(["right"]), new RangeError("out of memory"));
    });
    assert.throws(() => game.step(), /restore a state first/);
    game.restore(start);
    game.step(["right"]);
    assert.deepEqual([game.frame, inside.emscripten_stack_get_current()], [1, top]);
});

test("closing", () => {
    const own = parse(readFileSync("room.json")), game = new Simulation(own);
    const resolver = new Resolver(), state = game.save();
    for (const object of [own, own, resolver, state])
        object.close();
    game.step(); // it outlives its level
    assert.throws(() => game.restore(state), new TypeError("the state is closed"));
    assert.throws(() => level.move(BOX, at(0, 0), {resolver}), new TypeError("the resolver is closed"));
    assert.throws(() => own.move(BOX, at(0, 0)), new TypeError("the level is closed"));
    game.close();
    assert.throws(() => game.step(), new TypeError("the simulation is closed"));
});
