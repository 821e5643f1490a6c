// As play.cpp. Before each frame it plays a wrong one and takes it back.
import {readFileSync} from "node:fs";
import {Simulation, State, load} from "tilestep";

const game = new Simulation(await load(process.argv[2])), saved = new State();
for (const line of readFileSync(0, "utf8").split("\n").slice(0, -1)) {
    game.save(saved);
    game.step(["left", "jump"]);
    game.restore(saved);
    game.step(line.match(/\w+/g) || []);
    const {hash, frame, room, items, entities, events} = game;
    console.log(JSON.stringify({
        hash: hash.toString(16).padStart(16, "0"), frame, level: room, items, events,
        entities: entities.map(entity => ({...entity, draw_offset: [entity.drawOffset.x, entity.drawOffset.y]})),
    }));
}
