// Turns a frame of a Phaser game into a line of a recording.
const {moversOf} = require("./guessing.js");
/** @typedef {import("./guessing.js").Mover} Mover */

const LONGEST_DASH = 8; // tiles

/** Whether the game has a colliding tile or a fixed body at a point.
 * @type {(scene: any, x: number, y: number) => boolean} */
function hasWallAt(scene, x, y) {
    const tileAt = (/** @type {any} */ layer) => layer.getTileAtWorldXY && layer.getTileAtWorldXY(x, y);
    const isFixed = (/** @type {any} */ body) => body.enable && body.immovable;
    const arcade = scene.physics && scene.physics.world, matter = scene.matter && scene.matter.world;
    const colliding = arcade ? arcade.colliders.getActive().map((/** @type {any} */ pair) => pair.object2) : [];
    return [...scene.children.list, ...colliding].some(layer => layer && (tileAt(layer) || {}).collides)
        || Boolean(arcade && scene.physics.overlapRect(x, y, 0, 0, true, true).some(isFixed))
        || Boolean(matter && scene.matter.intersectPoint(x, y).some((/** @type {any} */ body) => body.isStatic));
}

class Watcher {
    /** @param {import("./guessing.js").Page} page
     * @param {import("./guessing.js").Guess} guess
     * @param {any} request the restart, with what earlier ones have said */
    constructor(page, guess, {level = {}, entity, lean}) {
        const player = (level.entities || [])
            .find((/** @type {any} */ one) => /platformer|top_down|grid/.test(one.controller));
        this.page = page;
        this.guess = guess;
        this.isLean = Boolean(lean);
        this.name = entity || (player ? player.name : "hero");
        /** @type {number[][]} */
        this.grid = level.grid || [];
        this.solid = new Set(level.solid_tiles);
        this.tile = [level.tile_size || 16, level.tile_height || level.tile_size || 16];
        /** @type {Mover | undefined} */
        this.last = undefined;
        /** @type {number[][]} */
        this.spawns = [];
        this.step = [0, 0];
        this.facing = 1;
        this.cleared = new Set();
    }

    firstLine() {
        const line = this.line([]), {keys, opening, hero} = this.guess, last = this.last;
        if (!last)
            throw new Error(`the hero, ${hero}, has no body when the game begins`);
        this.spawns.push(last.box);
        this.knowsWalls = this.blocksUnder([0, 0, Infinity, Infinity]).some(cell => this.hasWall(last, cell));
        const pairs = Object.entries(keys).map(pair => pair.join("=")).join(", ");
        const isMatter = Boolean(last.body.vertices);
        const notes = [`The hero is ${hero}, and the keys are ${pairs}. --entity and --keys choose others.`,
            ...opening.length > 0 ? [`The game was begun with ${opening.join(", ")}.`] : [],
            ...isMatter ? ["Matter lets bodies sink in and pushes them out later, so only tunnelling is judged."] : []];
        delete line.entities[0].teleported;
        const ignore = ["out_of_bounds", ...isMatter ? ["embedded", "jitter"] : []];
        return {fps: 60, tolerance: 0.5, ignore, notes, ...line};
    }

    /** @type {(keys: string[]) => {keys: string[], entities: Record<string, unknown>[], tiles?: number[][]}} */
    line(keys) {
        const movers = moversOf(this.page), last = this.last;
        const hero = movers.find(({body}) => last && body === last.body)
            || movers.find(({name}) => name === this.guess.hero);
        if (!hero || (hero.body.checkCollision || {}).none || !hero.box.every(Number.isFinite)) {
            this.last = last && {...last, body: null};
            return {keys, entities: [{name: this.name, box: last ? last.box : [0, 0, 1, 1], alive: false}]};
        }
        const {body, box} = this.last = hero, from = last ? last.box : box;
        const teleported = !last || last.body !== body || this.isTeleport(from, box, keys);
        this.step = teleported ? [0, 0] : [box[0] - from[0], box[1] - from[1]];
        const corner = [0, 1].map(axis => Math.min(box[axis], box[axis] - this.step[axis]));
        const blocks = this.blocksUnder([...corner, box[2] + Math.abs(this.step[0]), box[3] + Math.abs(this.step[1])]);
        // The level's file does not say whether the game lets the hero out, unless a block is in the way.
        const isOut = !this.holds(from) || (!this.holds(box) && blocks.length === 0);
        const isTurned = body.vertices && Math.abs(Math.sin(2 * body.angle)) > 1e-3;
        const entity = {name: this.name, box, shape: body.isCircle || body.circleRadius ? "circle" : "box",
            ...teleported || isOut || (isTurned && !body.circleRadius) ? {teleported: true} : {}};
        const tiles = this.changedTiles(hero, blocks);
        const line = {keys, entities: [entity], ...tiles.length ? {tiles} : {}};
        if (this.isLean)
            return line;
        const sides = Object.keys(body.blocked || {}).filter(side => side !== "none" && body.blocked[side]);
        const others = movers.filter(mover => mover !== hero && mover.name !== this.name)
            .filter(mover => mover.box[2] * mover.box[3] > 0).slice(0, 64)
            .map(mover => ({name: mover.name, box: mover.box}));
        const gone = (this.shown || []).filter(({name}) => !others.some(other => other.name === name))
            .map(other => ({...other, alive: false}));
        this.shown = others;
        const state = {velocity: [body.velocity.x, body.velocity.y], blocked: sides};
        return {...line, entities: [{...entity, state}, ...others, ...gone]};
    }

    /** A respawn or a door, as against a dash or a fast fall, whose passing through a wall is a fault.
     * @type {(from: number[], to: number[], keys: string[]) => boolean} */
    isTeleport(from, to, keys) {
        const has = (/** @type {string} */ key) => Number(keys.includes(key)), tile = this.tile;
        this.facing = has("right") - has("left") || this.facing;
        const step = [to[0] - from[0], to[1] - from[1]];
        const wanted = [this.facing, has("down") - (has("up") || has("jump"))];
        const sudden = [0, 1].filter(axis =>
            Math.min(Math.abs(step[axis] - this.step[axis]), Math.abs(step[axis])) > tile[axis] / 2);
        if (sudden.length === 0)
            return false;
        if (this.spawns.some(spawn => [0, 1].every(axis => Math.abs(to[axis] - spawn[axis]) <= tile[axis] / 2)))
            return true;
        const isDash = sudden.length === 1 && step[sudden[0]] * wanted[sudden[0]] > 0
            && Math.abs(step[sudden[0]]) <= LONGEST_DASH * tile[sudden[0]];
        if (isDash || sudden.every(axis => Math.abs(step[axis]) <= Math.max(tile[axis], Math.abs(this.step[axis]))))
            return false;
        this.spawns.push(to);
        return true;
    }

    /** @type {(box: number[]) => boolean} */
    holds([x, y, width, height]) {
        return this.grid.length === 0 || (x >= 0 && y >= 0 && x + width <= this.grid[0].length * this.tile[0]
            && y + height <= this.grid.length * this.tile[1]);
    }

    /** @type {(box: number[]) => number[][]} */
    blocksUnder([x, y, width, height]) {
        const [w, h] = this.tile, cells = [], left = Math.max(Math.floor((x + 0.5) / w), 0);
        for (let row = Math.max(Math.floor((y + 0.5) / h), 0); this.grid[row] && row * h < y + height - 0.5; row++)
            for (let col = left; col in this.grid[row] && col * w < x + width - 0.5; col++)
                if (this.solid.has(this.grid[row][col]))
                    cells.push([col, row]);
        return cells;
    }

    /** @type {(hero: Mover, cell: number[]) => boolean} */
    hasWall(hero, [col, row]) {
        return hasWallAt(hero.scene, (col + 0.5) * this.tile[0], (row + 0.5) * this.tile[1]);
    }

    /** The game may break a block or go on to another level. What only the file still has is not held against the hero.
     * @type {(hero: Mover, blocks: number[][]) => number[][]} */
    changedTiles(hero, blocks) {
        const changed = blocks.filter(cell =>
            this.knowsWalls && this.hasWall(hero, cell) === this.cleared.has(String(cell)));
        return changed.map(([col, row]) => {
            const isBack = this.cleared.delete(String([col, row]));
            if (!isBack)
                this.cleared.add(String([col, row]));
            return [col, row, isBack ? this.grid[row][col] : this.solid.has(0) ? Math.max(...this.solid) + 1 : 0];
        });
    }
}

module.exports = {Watcher};
