// Phaser's Arcade physics as a Tilestep engine: tilestep hunt LEVEL --engine 'node engine.js'.
// Put your game's settings, such as tileBias, in ARCADE.
const {Page} = require("./browser.js");
const ARCADE = {fps: 60};

/** A tile layer of the solid ids that stop a group. A row that is short ends in solid cells.
 * @type {(scene: any, level: any, group: string) => any} */
function layerFor(scene, level, group) {
    const {grid, tile_size: tileWidth, tile_height: tileHeight = tileWidth, tiles = {}} = level;
    const stopsGroup = (/** @type {number} */ id) => ((tiles[id] || {}).blocks || [group]).includes(group);
    const solid = new Set(level.solid_tiles.filter(stopsGroup));
    const length = Math.max(0, ...grid.map((/** @type {number[]} */ row) => row.length));
    const data = grid.map((/** @type {number[]} */ row) =>
        Array.from({length}, (_, col) => col >= row.length || solid.has(row[col]) ? 1 : -1));
    scene.physics.world.setBounds(0, 0, length * tileWidth, grid.length * tileHeight);
    return scene.make.tilemap({data, tileWidth, tileHeight}).createLayer(0, []).setCollision(1);
}

/** One step of the world, in which the body has the velocity that would take it by `delta`.
 * @type {(scene: any, layer: any, request: {box: number[], delta: number[], obstacles?: number[][]}) => object} */
function move(scene, layer, {box, delta, obstacles = []}) {
    const world = scene.physics.world;
    const [mover, ...walls] = [box, ...obstacles].map(([x, y, width, height], index) =>
        scene.physics.add.existing(scene.add.zone(x, y, width, height).setOrigin(0), index > 0));
    const body = mover.body.setCollideWorldBounds(true).setMaxVelocity(Infinity, Infinity);
    body.setVelocity(delta[0] * ARCADE.fps, delta[1] * ARCADE.fps).preUpdate(true, 1 / ARCADE.fps);
    for (const other of [layer, ...walls])
        world.collide(mover, other);
    const contacts = ["left", "right", "up", "down"].filter(side => body.blocked[side] || body.touching[side]);
    const trace = contacts.map(side => `Arcade physics blocked it going ${side}.`);
    const answer = {x: body.x, y: body.y, contacts, trace};
    for (const object of [mover, ...walls])
        object.destroy();
    world.postUpdate();
    return answer;
}

async function serve() {
    const page = new Page(process.cwd()), Phaser = page.loadPhaser();
    new Phaser.Game(page.window.JSON.parse(JSON.stringify({physics: {default: "arcade", arcade: ARCADE}, scene: {}})));
    await page.settle();
    const [scene] = page.game.scene.getScenes(true), layers = new Map();
    let level;
    for await (const line of require("readline").createInterface({input: process.stdin})) {
        const request = JSON.parse(line), {group = ""} = request;
        if (request.op === "load") {
            level = request.map;
            layers.forEach(layer => layer.tilemap.destroy());
            layers.clear();
        } else if (!layers.has(group)) {
            layers.set(group, layerFor(scene, level, group));
        }
        const loaded = {ok: true, shapes: false, tolerance: 1e-6}; // it leaves no margin
        console.log(JSON.stringify(request.op === "load" ? loaded : move(scene, layers.get(group), request)));
    }
}

serve().catch(error => {
    console.error(error.message);
    process.exit(1);
});
