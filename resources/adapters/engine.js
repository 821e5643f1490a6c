// A Tilestep engine. Put your collision code in move(), then: tilestep hunt LEVEL --engine 'node engine.js'.
/** @typedef {{tile_size: number, tile_height?: number, solid_tiles: number[], grid: number[][]}} Level */

/** @type {(level: Level, box: number[], reach: number) => number[][]} Solid cells near the box, outside included. */
const walls = ({tile_size: w, tile_height: h = w, solid_tiles: solid, grid}, box, reach) => {
    const found = [];
    for (let row = Math.floor((box[1] - reach) / h); row * h <= box[1] + box[3] + reach; row++)
        for (let col = Math.floor((box[0] - reach) / w); col * w <= box[0] + box[2] + reach; col++)
            if (!grid[row] || !(col in grid[row]) || solid.includes(grid[row][col]))
                found.push([col * w, row * h, w, h]);
    return found;
};

/** @type {(level: Level, request: {box: number[], delta: number[], obstacles?: number[][]}) => object} */
const move = (level, {box, delta, obstacles = []}) => {
    const contacts = [], trace = [];
    for (const [a, b] of [[0, 1], [1, 0]]) {
        const onward = delta[a] > 0, side = [["left", "right"], ["up", "down"]][a][Number(onward)];
        let room = Math.abs(delta[a]);
        for (const wall of [...walls(level, box, room), ...obstacles]) {
            const gap = onward ? wall[a] - box[a] - box[a + 2] : box[a] - wall[a] - wall[a + 2];
            if (gap > -1e-9 && Math.min(box[b] + box[b + 2] - wall[b], wall[b] + wall[b + 2] - box[b]) > 1e-9)
                room = Math.min(room, Math.max(gap, 0));
        }
        box[a] += onward ? room : -room;
        if (room < Math.abs(delta[a])) {
            contacts.push(side);
            trace.push(`Stopped going ${side} after ${room.toFixed(2)} pixels.`);
        }
    }
    return {x: box[0], y: box[1], contacts, trace};
};

let /** @type {Level} */ loaded;
require("readline").createInterface({input: process.stdin}).on("line", (/** @type {string} */ line) => {
    const request = JSON.parse(line);
    loaded = request.map || loaded;
    console.log(JSON.stringify(request.op === "load" ? {ok: true, shapes: false} : move(loaded, request)));
});
