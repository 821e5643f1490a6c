// A Tilestep engine. Put your collision code in move(), then: tilestep hunt LEVEL --engine 'node engine.js'.
/** @typedef {{tile_size: number, tile_height?: number, solid_tiles: number[], grid: number[][]}} Level */

/** Moves the box along x and then y, stopping flush against the first solid cell, map edge or obstacle.
 * @type {(level: Level, request: {box: number[], delta: number[], obstacles?: number[][]}) => object} */
const move = ({tile_size: w, tile_height: h = w, solid_tiles: solid, grid}, {box, delta, obstacles: walls = []}) => {
    const [dx, dy] = delta.map(Math.abs), contacts = [];
    for (let row = Math.floor((box[1] - dy) / h); row * h <= box[1] + box[3] + dy; row++)
        for (let col = Math.floor((box[0] - dx) / w); col * w <= box[0] + box[2] + dx; col++)
            if (!grid[row] || !(col in grid[row]) || solid.includes(grid[row][col]))
                walls.push([col * w, row * h, w, h]);
    for (const [a, b] of [[0, 1], [1, 0]]) {
        const onward = delta[a] > 0;
        const room = walls
            .filter(wall => Math.min(box[b] + box[b + 2] - wall[b], wall[b] + wall[b + 2] - box[b]) > 1e-9)
            .map(wall => onward ? wall[a] - box[a] - box[a + 2] : box[a] - wall[a] - wall[a + 2])
            .reduce((least, gap) => gap > -1e-9 ? Math.min(least, Math.max(gap, 0)) : least, Math.abs(delta[a]));
        box[a] += onward ? room : -room;
        if (room < Math.abs(delta[a]))
            contacts.push([["left", "right"], ["up", "down"]][a][Number(onward)]);
    }
    return {x: box[0], y: box[1], contacts, trace: contacts.map(side => `Stopped going ${side}.`)};
};

let /** @type {Level} */ loaded;
require("readline").createInterface({input: process.stdin}).on("line", (/** @type {string} */ line) => {
    const request = JSON.parse(line);
    loaded = request.map || loaded;
    console.log(JSON.stringify(request.op === "load" ? {ok: true, shapes: false} : move(loaded, request)));
});
