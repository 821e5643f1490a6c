// The loader for a map from: tilestep convert LEVEL map.tmx --for excalibur.

/** Adds a loaded TiledResource to a scene. Its solids need no code; this makes the one-way ones so.
 * @type {(scene: any, map: any) => void} */
function addMap(scene, map) {
    map.addToScene(scene);
    for (const plank of map.getEntitiesByClassName("one_way"))
        plank.onPreCollisionResolve = (/** @type {any[]} */ ...[self, other, , contact]) => {
            const fallen = other.owner.pos.y - other.owner.oldPos.y;
            if (fallen < 0 || other.bounds.bottom - fallen > self.bounds.top + 2)
                contact.cancel();
        };
}

module.exports = {addMap};
