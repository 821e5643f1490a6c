// Finds the hero among a game's bodies, and its keys, by trying them.
/** @typedef {InstanceType<typeof import("./browser.js").Page>} Page */
/** @typedef {{name: string, body: any, scene: any, box: number[]}} Mover */
/** @typedef {{hero: string, keys: Record<string, string>, opening: string[]}} Guess */

/** @type {Record<string, [number, string, string]>} the keyCode, key and code of the keys that are not letters */
const NAMED_KEYS = {
    left: [37, "ArrowLeft", "ArrowLeft"], up: [38, "ArrowUp", "ArrowUp"], right: [39, "ArrowRight", "ArrowRight"],
    down: [40, "ArrowDown", "ArrowDown"], space: [32, " ", "Space"], enter: [13, "Enter", "Enter"],
    shift: [16, "Shift", "ShiftLeft"], ctrl: [17, "Control", "ControlLeft"], alt: [18, "Alt", "AltLeft"],
    tab: [9, "Tab", "Tab"], escape: [27, "Escape", "Escape"],
};

/** @type {(name: string) => object | undefined} */
function keyDetails(name) {
    const lower = name.toLowerCase(), upper = name.toUpperCase();
    const plain = /^[a-z0-9]$/.test(lower) && [upper.charCodeAt(0), lower, (/\d/.test(name) ? "Digit" : "Key") + upper];
    const known = NAMED_KEYS[lower] || plain;
    return known ? {keyCode: known[0], which: known[0], key: known[1], code: known[2]} : undefined;
}

/** @type {WeakMap<Page, string[]>} */
const held = new WeakMap();

/** @type {(page: Page, keys: string[], frames?: number) => Promise<void>} */
async function hold(page, keys, frames = 1) {
    const before = held.get(page) || [];
    const send = (/** @type {string} */ type, /** @type {string[]} */ these, /** @type {string[]} */ but) =>
        these.filter(key => !but.includes(key) && keyDetails(key))
            .forEach(key => page.send(type, keyDetails(key) || {}));
    send("keyup", before, keys);
    send("keydown", keys, before);
    held.set(page, keys);
    for (let frame = 0; frame < frames; frame++)
        await page.frame();
}

/** Gets past a title screen.
 * @type {(page: Page, opening: string[]) => Promise<void>} */
async function perform(page, opening) {
    for (const gesture of opening) {
        for (const type of ["mousedown", "mouseup"]) {
            if (gesture === "a click")
                page.send(type, {clientX: page.game.canvas.width / 2, clientY: page.game.canvas.height / 2});
            await hold(page, type === "mousedown" ? [gesture] : [], 2);
        }
        await hold(page, [], gesture === "a wait" ? 300 : 60);
        await page.settle();
    }
}

/** @type {(body: any) => number[]} */
function boxOf(body) {
    if (!body.vertices)
        return [body.x, body.y, body.width, body.height];
    const parts = body.parts.length > 1 ? body.parts.slice(1) : body.parts;
    /** @type {{x: number, y: number}[]} */
    const points = parts.flatMap((/** @type {any} */ part) => part.isSensor ? [] : part.vertices);
    const xs = points.map(point => point.x), ys = points.map(point => point.y);
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys)];
}

/** The Arcade and Matter bodies that can move. Each is named after its object's name or texture, and a number.
 * @type {(page: Page) => Mover[]} */
function moversOf(page) {
    const counts = new Map();
    return page.game.scene.getScenes(true).flatMap((/** @type {any} */ scene) => {
        const arcade = scene.physics && scene.physics.world, matter = scene.matter && scene.matter.world;
        const bodies = arcade ? arcade.bodies : []; // a Set since Phaser 4
        return [...Array.isArray(bodies.entries) ? bodies.entries : bodies, ...matter ? matter.getAllBodies() : []]
            .filter(body => !body.isStatic && !body.isSensor && body.enable !== false).map(body => {
                const object = body.gameObject || {};
                // A sprite's texture may change with its animation.
                const name = body.tilestepName = body.tilestepName || object.name
                    || (object.texture && object.texture.key) || object.type || body.label || "body";
                counts.set(name, (counts.get(name) || 0) + 1);
                const numbered = counts.get(name) > 1 ? `${name} ${counts.get(name)}` : name;
                return {name: numbered, body, scene, box: boxOf(body)};
            });
    });
}

/** How far each body moves in the last of some frames with a key held.
 * @type {(page: Page, key: string, frames: number) => Promise<Map<string, number[]>>} */
async function stepsWith(page, key, frames) {
    await hold(page, [key], frames - 1);
    const before = new Map(moversOf(page).map(mover => [mover.name, mover.box]));
    await hold(page, [key]);
    return new Map(moversOf(page).map(({name, box}) =>
        [name, box.map((at, axis) => at - (before.get(name) || box)[axis])]));
}

/** @type {(page: Page, entity: string, given: Record<string, string>) => Promise<Omit<Guess, "opening"> | null>} */
async function tryKeys(page, entity, given) {
    await hold(page, [], 45);
    for (const layout of [["left", "right", "up", "down"], ["a", "d", "w", "s"]]) {
        /** @type {Record<string, string>} */
        const keys = {left: layout[0], right: layout[1], up: layout[2], down: layout[3], jump: "space",
            dash: "shift", ...given};
        /** @type {Map<string, number[]>[]} */
        const steps = [];
        for (const [turn, frames] of [6, 14, 16, 18].entries())
            steps.push(await stepsWith(page, turn % 2 ? keys.left : keys.right, frames));
        // The hero goes both ways, and never against the key.
        const hero = moversOf(page).find(({name, body, scene}) => {
            const ways = steps.map((step, turn) => (step.get(name) || [0])[0] * (turn % 2 ? -1 : 1));
            const isNamed = name.toLowerCase() === entity.toLowerCase() || (scene[entity] || {}).body === body;
            return (!entity || isNamed) && Math.min(...ways) > -0.01 && Math.max(ways[0], ways[2]) > 0.01
                && Math.max(ways[1], ways[3]) > 0.01;
        });
        if (!hero)
            continue;
        for (const key of given.jump ? [] : ["space", "z", "x", "c", keys.up]) {
            await hold(page, [], 30);
            const [, drift] = (await stepsWith(page, "", 1)).get(hero.name) || [0, 0];
            if (((await stepsWith(page, key, 3)).get(hero.name) || [0, 0])[1] < Math.min(drift, 0) - 0.5)
                return {hero: hero.name, keys: {...keys, jump: key}};
        }
        return {hero: hero.name, keys};
    }
    return null;
}

/** @type {(open: () => Promise<Page>, entity: string, given: Record<string, string>) => Promise<Guess | null>} */
async function findHero(open, entity, given) {
    const gestures = ["enter", given.jump || "space", "a click", "a wait"];
    for (const opening of [[], ...gestures.map(one => [one]), ...gestures.slice(0, 2).map(key => [key, key, key])]) {
        const page = await open();
        await perform(page, opening);
        const found = await tryKeys(page, entity, given);
        if (found)
            return {...found, opening};
    }
    return null;
}

module.exports = {findHero, hold, keyDetails, moversOf, perform};
