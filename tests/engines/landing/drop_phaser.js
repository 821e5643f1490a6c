// drop_phaser.js MAP DROPS arcade|matter prints the height at which each box comes to rest.
const path = require("path");
const {Page} = require("../../../resources/adapters/phaser/browser.js");
const {collideArcade, collideMatter} = require("../../../resources/adapters/phaser/load_map.js");
const [file, drops, physics] = process.argv.slice(2);

(async () => {
    const page = new Page(path.dirname(file)), Phaser = page.loadPhaser(), heights = [];
    const settings = {default: physics, arcade: {gravity: {y: 600}}, matter: {gravity: {y: 0.6}}};
    new Phaser.Game(page.window.JSON.parse(JSON.stringify({physics: settings, scene: {}})));
    await page.settle();
    const [scene] = page.game.scene.getScenes(true);
    for (const [x, y, width, height, speed] of JSON.parse(drops)) {
        await page.settle(scene.load.tilemapTiledJSON("map", path.basename(file)).start());
        while (scene.load.isLoading())
            await page.frame();
        const map = scene.make.tilemap({key: "map"});
        let body;
        if (physics === "arcade") {
            const hero = scene.physics.add.existing(scene.add.zone(x, y, width, height).setOrigin(0));
            body = hero.body.setVelocityY(speed);
            collideArcade(scene, map, hero);
        } else {
            body = scene.matter.add.rectangle(x + width / 2, y + height / 2, width, height, {frictionAir: 0});
            scene.matter.body.setInertia(body, Infinity);
            scene.matter.setVelocityY(body, speed / 60);
            collideMatter(scene, map, body);
        }
        for (let frame = 0; frame < 120; frame++) {
            await page.frame();
            // It is held on a rail, as it would otherwise slide down a slope.
            if (physics === "matter") {
                scene.matter.body.setPosition(body, {x: x + width / 2, y: body.position.y});
                scene.matter.setVelocity(body, 0, body.velocity.y);
            }
        }
        heights.push(physics === "arcade" ? body.y : body.position.y - height / 2);
        scene.scene.restart();
        await page.settle();
    }
    console.log(JSON.stringify(heights));
})();
