// Find the key, and reach the exit. Open index.html from a web server; ?level=URL chooses another level or project.
// R saves game.jsonl, for `tilestep LEVEL --recording game.jsonl`.
import {Simulation, load} from "tilestep";

const LEVEL = new URL(new URLSearchParams(location.search).get("level") || "examples/vault.json", location.href);
/** @type {[string, import("tilestep").Key][]} */
const KEYS = [["ArrowLeft", "left"], ["ArrowRight", "right"], ["ArrowUp", "up"], ["ArrowDown", "down"],
    ["Space", "jump"]];
const FRAME = 1000 / 60;

const status = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {Map<string, HTMLImageElement>} */
const pictures = new Map();

/** A picture that has yet to arrive draws nothing.
 * @type {(name: string, from: number[], x: number, y: number, flipped: boolean) => void} */
function drawPicture(name, [left, top, width, height], x, y, flipped) {
    const picture = pictures.get(name) || Object.assign(new Image(), {src: new URL(name, LEVEL).href});
    pictures.set(name, picture);
    context.setTransform(flipped ? -1 : 1, 0, 0, 1, Math.round(x) + (flipped ? width : 0), Math.round(y));
    context.drawImage(picture, left, top, width, height, 0, 0, width, height);
    context.resetTransform();
}

/** @param {Record<string, any>} art */
function drawScenery({layers = [], tilesets = []}) {
    for (const {cells} of layers)
        for (const {image, columns, first_number, tile_count, tile_width: w, tile_height: h} of tilesets)
            for (let row = 0; row < cells.length; row++)
                for (let col = 0; col < cells[row].length; col++) {
                    const tile = cells[row][col] - first_number, top = Math.floor(tile / columns) * h;
                    if (tile >= 0 && tile < tile_count)
                        drawPicture(image, [tile % columns * w, top, w, h], col * w, row * h, false);
                }
}

/** @param {Simulation} game */
function drawEntities(game) {
    const hero = game.entity("hero"), x = hero.x + hero.width / 2, y = hero.y + hero.height;
    const ground = game.raycast({x, y}, {x, y: y + 100}, {solidOnly: true, asker: hero.name});
    if (ground)
        context.fillRect(Math.round(ground.x) - 5, Math.round(ground.y) - 1, 10, 2);
    for (const {name, x, y, width, height, alive, present, facesLeft} of game.entities.reverse()) {
        const {image, rect = [0, 0, width, height], offset = [0, 0]} = game.describe(name).sprite || {};
        if (alive && present && image)
            drawPicture(image, rect, x + offset[0], y + offset[1], facesLeft);
    }
    const isOut = game.inArea(hero, {map: false}).some(target => target.name === "exit");
    const items = Object.entries(game.items).map(([name, count]) => `${name}: ${count}`);
    status.textContent = [...items, isOut ? "You are out!" : "Find the exit."].join("    ");
}

async function main() {
    const game = new Simulation(await load(LEVEL)), held = new Set();
    /** @type {import("tilestep").State[]} */
    const past = [];
    addEventListener("keydown", event => {
        held.add(event.code);
        if (KEYS.some(([code]) => code === event.code))
            event.preventDefault();
        if (event.code === "KeyR" && !event.repeat && !event.ctrlKey && !event.metaKey)
            game.writeRecording("game.jsonl");
    });
    addEventListener("keyup", event => held.delete(event.code));
    addEventListener("blur", () => held.clear());

    function advance() {
        if (!held.has("Backspace")) {
            past.push(game.save(past.length === 600 ? past.shift() : undefined));
            game.step(KEYS.filter(([code]) => held.has(code)).map(([, key]) => key));
        } else if (past.length > 0) {
            game.restore(past[past.length - 1]);
            past.pop();
        }
    }

    let played = performance.now(), room = {name: "?", art: {}};
    requestAnimationFrame(function show(now) {
        for (played = Math.max(played, now - 250); played + FRAME <= now; played += FRAME)
            advance();
        if (room.name !== game.room) {
            const {level} = game;
            room = {name: level.name, art: level.describe()};
            Object.assign(canvas, {width: level.cols * level.tileWidth, height: level.rows * level.tileHeight});
        }
        context.clearRect(0, 0, canvas.width, canvas.height);
        drawScenery(room.art);
        drawEntities(game);
        requestAnimationFrame(show);
    });
}

main().catch(error => status.textContent = error.message);
