// A game with a title screen and one fault: Down dashes by setting the position.
/* global Phaser */
class Title extends Phaser.Scene {
    create() {
        console.log('{"a print": "that looks like an answer"}');
        this.input.keyboard.once("keydown-ENTER", () => this.scene.add("play", Play, true));
    }
}

class Play extends Phaser.Scene {
    preload() {
        this.load.json("level", "level.json");
        this.load.image("hero", "hero.png");
    }

    create() {
        const data = this.cache.json.get("level").grid;
        this.walls = this.make.tilemap({data, tileWidth: 16, tileHeight: 16}).createLayer(0, []).setCollision(1);
        const moth = this.physics.add.image(100, 40, "hero").setName("moth").setBounce(1);
        moth.setVelocityX(20 + 20 * Math.random()).body.setAllowGravity(false);
        this.player = this.physics.add.sprite(32, 114, "hero").setOrigin(0);
        this.physics.add.collider([this.player, moth], this.walls);
        this.keys = this.input.keyboard.createCursorKeys();
    }

    update() {
        const {left, right, up, down} = this.keys, {body} = this.player;
        body.setVelocityX(120 * (Number(right.isDown) - Number(left.isDown)));
        if (up.isDown && body.blocked.down)
            body.setVelocityY(-330);
        const isFree = this.walls.getTilesWithinWorldXY(body.x + 40, body.y, 12, 13, {isColliding: true}).length === 0;
        if (Phaser.Input.Keyboard.JustDown(down) && isFree && body.x < 250)
            body.x += 40;
        if (body.y > 160)
            body.reset(32, 114);
    }
}

new Phaser.Game({width: 320, height: 144, scene: Title, physics: {default: "arcade", arcade: {gravity: {y: 1000}}}});
