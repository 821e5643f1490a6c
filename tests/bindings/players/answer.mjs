// As answer.py.
import {readFileSync} from "node:fs";
import {LevelError, Simulation, load} from "tilestep";

/** @typedef {[number[], number[], string, boolean][]} Moves */

/** @type {(numbers: number[]) => import("tilestep").Box} */
const boxOf = ([x, y, width, height]) => ({x, y, width, height});
/** @type {(target: import("tilestep").Target) => unknown[]} */
const targetOf = ({kind, name, col, row, shape, side}) => [kind, name, col, row, shape, side];
/** @type {(hit: import("tilestep").Hit | null) => unknown} */
const hitOf = hit => hit && [hit.time, hit.x, hit.y, hit.normal.x, hit.normal.y, hit.inside, targetOf(hit.target)];

/** @type {(scene: import("tilestep").Level | Simulation, moves: Moves) => unknown[]} */
const castsIn = (scene, moves) => moves.map(([box, [x, y]]) => [
    hitOf(scene.raycast(boxOf(box), {x: box[0] + 9 * x, y: box[1] + 9 * y})), hitOf(scene.sweep(boxOf(box), {x, y})),
    scene.inArea(boxOf(box)).map(targetOf),
]);

/** @param {{file: string, moves: Moves, keys: import("tilestep").Key[][]}} question */
async function answer({file, moves, keys}) {
    const level = await load(file), game = new Simulation(level);
    const frames = keys.map(held => {
        game.step(held);
        return [game.hash.toString(16), game.events];
    });
    const ends = moves.map(([box, [x, y], resolver, grounded]) => level.move(boxOf(box), {x, y}, {resolver, grounded}));
    return {
        levels: level.rooms.length > 0 ? level.rooms.map(({name}) => level.room(name).describe()) : [level.describe()],
        warnings: level.warnings, frames, entities: game.entities.map(({name}) => game.describe(name)),
        moves: ends.map(end => [end.x, end.y, [...end.contacts].sort(), end.ground, end.wall, end.grip]),
        casts: [...castsIn(level, moves), ...castsIn(game, moves)], replay: JSON.parse(game.replay()),
        recording: game.recording().trim().split("\n").map(line => JSON.parse(line)),
    };
}

for (const line of readFileSync(0, "utf8").trim().split("\n"))
    console.log(JSON.stringify(await answer(JSON.parse(line)).catch(error => {
        if (error instanceof LevelError)
            return {error: error.message};
        throw error;
    })));
