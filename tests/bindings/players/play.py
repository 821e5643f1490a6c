"""As play.cpp. Before each frame it plays a wrong one and takes it back."""

import json
import sys

import tilestep

game, saved = tilestep.Simulation(tilestep.load(sys.argv[1])), tilestep.State()
for line in sys.stdin:
    game.save(saved)
    game.step(["left", "jump"])
    game.restore(saved)
    game.step(line.split())
    print(json.dumps({"hash": f"{game.hash:016x}", "frame": game.frame, "level": game.room, "items": game.items,
                      "entities": [entity._asdict() for entity in game.entities], "events": game.events}))
