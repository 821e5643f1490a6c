// drop_excalibur.js MAP DROPS prints the height at which each box comes to rest.
const fs = require("fs"), path = require("path");
const {Page} = require("../../../resources/adapters/phaser/browser.js");
const {addMap} = require("../../../resources/adapters/excalibur/load_map.js");
const [file, drops] = process.argv.slice(2);

(async () => {
    const page = new Page(path.dirname(file)), {window} = page, heights = [];
    const nothing = () => ({addEventListener() {}, removeEventListener() {}, observe() {}, disconnect() {}});
    Object.assign(window, {matchMedia: nothing, ResizeObserver: function () { return nothing(); }});
    window.HTMLCanvasElement.prototype.toDataURL = () => "data:image/png";
    page.run(require.resolve("excalibur"));
    page.run(require.resolve("@excaliburjs/plugin-tiled"));
    const {ex} = window;
    ex.Flags.useCanvasGraphicsContext();
    const engine = new ex.Engine({width: 100, height: 100, suppressMinimumBrowserFeatureDetection: true,
        suppressConsoleBootMessage: true, physics: {gravity: ex.vec(0, 600)}});
    for (const [x, y, width, height, speed] of JSON.parse(drops)) {
        const text = fs.readFileSync(file, "utf8");
        const fileLoader = async (_, kind) => kind === "json" ? window.JSON.parse(text) : text;
        const map = new ex.Plugin.Tiled.TiledResource(file, {headless: true, fileLoader});
        await map.load();
        const scene = new ex.Scene();
        await scene._initialize(engine);
        addMap(scene, map);
        const hero = new ex.Actor({x, y, width, height, anchor: ex.Vector.Zero, vel: ex.vec(0, speed),
            collisionType: ex.CollisionType.Active});
        scene.add(hero);
        for (let frame = 0; frame < 120; frame++) {
            scene.update(engine, 1000 / 60);
            // It is held on a rail, as it would otherwise slide down a slope.
            hero.pos.x = x;
            hero.vel.x = 0;
        }
        heights.push(hero.pos.y);
    }
    console.log(JSON.stringify(heights));
})().catch(error => {
    console.error(String(error.stack).replace(/^.{300,}$/gm, ""));
    process.exitCode = 1;
});
