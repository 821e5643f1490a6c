// JavaScript's side of main.py.
import {init, parse} from "tilestep";

const Phaser = Reflect.get(window, "Phaser");
/** @type {{level: {grid: number[][]}, box: number[], steps: number[][]}} */
const {level: described, box: [startX, startY, width, height], steps} = await (await fetch("scene.json")).json();
await init();
const level = parse(JSON.stringify(described));

/** @type {any} */
const scene = await new Promise(started => new Phaser.Game({
    type: Phaser.HEADLESS, banner: false, audio: {noAudio: true}, physics: {default: "arcade"},
    scene: {create() { started(this); }},
}));
const data = described.grid.map(cells => cells.map(id => id || -1));
const layer = scene.make.tilemap({data, tileWidth: 16, tileHeight: 16}).createLayer(0, []).setCollision(1);
const hero = scene.physics.add.existing(scene.add.zone(startX, startY, width, height).setOrigin(0));

function withTilestep() {
    const box = {x: startX, y: startY, width, height};
    let stopped = 0;
    for (const [x, y] of steps) {
        const end = level.move(box, {x, y});
        stopped += end.x !== box.x + x || end.y !== box.y + y ? 1 : 0;
        box.x = end.x;
        box.y = end.y;
    }
    return stopped;
}

/** What the world does for one body and one collider in a step, without the rest of a frame. */
function withPhaser() {
    const {body} = hero, {world} = scene.physics;
    let stopped = 0;
    body.reset(startX, startY);
    for (const [x, y] of steps) {
        body.setVelocity(60 * x, 60 * y).preUpdate(true, 1 / 60);
        stopped += world.collideSpriteVsTilemapLayer(hero, layer) ? 1 : 0;
        body.postUpdate();
    }
    return stopped;
}

const rows = ["JavaScript: Tilestep", `  Phaser ${Phaser.VERSION}, Arcade`].map(name => [name, Infinity, 0]);
const REPEATS = 10; // a browser's clock is coarse
for (let round = 0; round < 15; round++) {
    [withTilestep, withPhaser].forEach((walk, index) => {
        const start = performance.now();
        for (let repeat = 0; repeat < REPEATS; repeat++)
            rows[index][2] = walk();
        rows[index][1] = Math.min(Number(rows[index][1]), (performance.now() - start) * 1e6 / steps.length / REPEATS);
    });
}
Reflect.set(window, "rows", rows);
