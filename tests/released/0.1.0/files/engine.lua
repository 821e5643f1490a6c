-- A Tilestep engine. Put your collision code in move(), then: tilestep hunt LEVEL --engine 'lua engine.lua'.
local json, level, solid = require("dkjson"), {}, {}

---Moves the box along x and then y, stopping flush against the first solid cell, map edge or obstacle.
---@type fun(box: number[], delta: number[], walls: number[][]): string
local function move(box, delta, walls)
    local w, h, contacts, trace = level.tile_size, level.tile_height or level.tile_size, {}, {}
    for row = math.floor((box[2] - math.abs(delta[2])) / h), (box[2] + box[4] + math.abs(delta[2])) / h do
        for col = math.floor((box[1] - math.abs(delta[1])) / w), (box[1] + box[3] + math.abs(delta[1])) / w do
            local id = (level.grid[row + 1] or {})[col + 1]
            if not id or solid[id] then walls[#walls + 1] = {col * w, row * h, w, h} end
        end
    end
    for a, sides in ipairs({{"left", "right"}, {"up", "down"}}) do
        local b, onward, room = 3 - a, delta[a] > 0, math.abs(delta[a])
        for _, wall in ipairs(walls) do
            local gap = onward and wall[a] - box[a] - box[a + 2] or box[a] - wall[a] - wall[a + 2]
            local inLine = math.min(box[b] + box[b + 2] - wall[b], wall[b] + wall[b + 2] - box[b]) > 1e-9
            if inLine and gap > -1e-9 then room = math.min(room, math.max(gap, 0)) end
        end
        box[a] = box[a] + (onward and room or -room)
        if room < math.abs(delta[a]) then contacts[#contacts + 1] = sides[onward and 2 or 1] end
    end
    for i, side in ipairs(contacts) do trace[i] = "Stopped going " .. side .. "." end
    local answer = '{"x": %.17g, "y": %.17g, "contacts": %s, "trace": %s}' -- json.encode() would round x and y
    return answer:format(box[1], box[2], json.encode(contacts), json.encode(trace))
end

for line in io.lines() do
    local request = json.decode(line)
    if request.map then level, solid = request.map, {} end
    for _, id in ipairs(level.solid_tiles) do solid[id] = true end
    local answer = request.op == "move" and move(request.box, request.delta, request.obstacles or {})
    io.stdout:write(answer or '{"ok": true, "shapes": false}', "\n")
    io.stdout:flush()
end
