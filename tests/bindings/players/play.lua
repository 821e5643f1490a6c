-- As play.cpp. Before each frame it plays a wrong one and takes it back.
local tilestep, json = require("tilestep"), require("tilestep.json")

local game = tilestep.newSimulation(assert(tilestep.load(arg[1])))
local saved = game:save()
for line in io.lines() do
    local keys, entities = {}, {}
    for key in line:gmatch("%a+") do keys[#keys + 1] = key end
    game:save(saved)
    game:step({"left", "jump"})
    game:restore(saved)
    game:step(keys)
    for index, entity in ipairs(game:entities()) do
        entities[index] = {draw_offset = {entity.drawOffsetX, entity.drawOffsetY}}
        for key, value in pairs(entity) do entities[index][key] = value end
    end
    print(json.encode({hash = game:hash(), frame = game:frame(), level = game:room(), items = game:items(),
                       entities = entities, events = game:events()}))
end
