-- A Tilestep engine. Put your collision code in move(), then: tilestep hunt LEVEL --engine 'lua engine.lua'.
local json = require("dkjson")
---@alias Level {tile_size: integer, tile_height: integer?, solid_tiles: integer[], grid: integer[][]}

---@type fun(level: Level, box: number[], reach: number, obstacles: number[][]): number[][]
local function walls(level, box, reach, obstacles) -- with the solid cells near the box, outside included
    local w, h, found, solid = level.tile_size, level.tile_height or level.tile_size, {}, {}
    for _, id in ipairs(level.solid_tiles) do solid[id] = true end
    for i, obstacle in ipairs(obstacles) do found[i] = obstacle end
    for row = math.floor((box[2] - reach) / h), math.floor((box[2] + box[4] + reach) / h) do
        for col = math.floor((box[1] - reach) / w), math.floor((box[1] + box[3] + reach) / w) do
            local id = (level.grid[row + 1] or {})[col + 1]
            if not id or solid[id] then found[#found + 1] = {col * w, row * h, w, h} end
        end
    end
    return found
end

---@type fun(level: Level, request: {box: number[], delta: number[], obstacles: number[][]?}): string
local function move(level, request)
    local box, contacts, trace = request.box, {}, {}
    for a, sides in ipairs({{"left", "right"}, {"up", "down"}}) do
        local b, onward, room = 3 - a, request.delta[a] > 0, math.abs(request.delta[a])
        for _, wall in ipairs(walls(level, box, room, request.obstacles or {})) do
            local gap = onward and wall[a] - box[a] - box[a + 2] or box[a] - wall[a] - wall[a + 2]
            if gap > -1e-9 and math.min(box[b] + box[b + 2] - wall[b], wall[b] + wall[b + 2] - box[b]) > 1e-9 then
                room = math.min(room, math.max(gap, 0))
            end
        end
        box[a] = box[a] + (onward and room or -room)
        if room < math.abs(request.delta[a]) then
            contacts[#contacts + 1] = sides[onward and 2 or 1]
            trace[#trace + 1] = ("Stopped going %s after %.2f pixels."):format(contacts[#contacts], room)
        end
    end
    -- json.encode() would round x and y to 14 digits.
    local answer = '{"x": %.17g, "y": %.17g, "contacts": %s, "trace": %s}'
    return answer:format(box[1], box[2], json.encode(contacts), json.encode(trace))
end

local loaded ---@type Level
for line in io.lines() do
    local request = json.decode(line)
    loaded = request.map or loaded
    io.stdout:write(request.op == "load" and '{"ok": true, "shapes": false}' or move(loaded, request), "\n"):flush()
end
