// Loaders for a map from: tilestep convert LEVEL map.json --for phaser. Preload it with load.tilemapTiledJSON().

/** Makes an Arcade sprite collide with the map.
 * @type {(scene: any, map: any, hero: any) => void} */
function collideArcade(scene, map, hero) {
    const blocks = map.createLayer("Blocks", map.tilesets).setCollisionByProperty({collides: true});
    const boxes = scene.physics.add.staticGroup();
    for (const name of ["Solids", "Steps", "OneWay"])
        for (const {x, y, width, height} of map.getObjectLayer(name).objects)
            boxes.add(scene.add.zone(x, y, width, height).setOrigin(0).setName(name));
    scene.physics.add.collider(hero, blocks);
    scene.physics.add.collider(hero, boxes, null, (/** @type {any} */ _, /** @type {any} */ box) =>
        box.name !== "OneWay" || hero.body.prev.y + hero.body.height <= box.body.top + 0.01);
}

/** Adds the map to a Matter world, in which `hero` is a body.
 * @type {(scene: any, map: any, hero: any) => void} */
function collideMatter({matter}, map, hero) {
    matter.world.convertTilemapLayer(map.createLayer("Blocks", map.tilesets).setCollisionByProperty({collides: true}));
    const add = (/** @type {any} */ o) =>
        matter.add.rectangle(o.x + o.width / 2, o.y + o.height / 2, o.width, o.height, {isStatic: true});
    map.getObjectLayer("Solids").objects.forEach(add);
    for (const {polygon} of map.getObjectLayer("Slopes").objects)
        matter.add.fromVertices(...Object.values(matter.vertices.centre(polygon)), polygon, {isStatic: true});
    const planks = map.getObjectLayer("OneWay").objects.map(add);
    matter.world.on("beforeupdate", () => planks.forEach((/** @type {any} */ plank) => {
        const wasAbove = hero.bounds.max.y - 2 * Math.max(hero.velocity.y, 0) <= plank.bounds.min.y + 2;
        plank.collisionFilter.mask = wasAbove ? -1 : 0;
    }));
}

module.exports = {collideArcade, collideMatter};
