-- bump.lua as a Tilestep engine: tilestep hunt LEVEL --engine 'lua engine.lua'. Run it where bump.lua is.
local bump, json = require("bump"), require("dkjson")
local level, worlds = {}, {}

---A world with an item for each solid cell that stops a group, and for the cells around the map.
---@type fun(group: string): table
local function worldFor(group)
    local w, h, solid, cols = level.tile_size, level.tile_height or level.tile_size, {}, 0
    for _, id in ipairs(level.solid_tiles) do
        for _, blocked in ipairs(((level.tiles or {})[("%d"):format(id)] or {}).blocks or {group}) do
            solid[id] = solid[id] or blocked == group
        end
    end
    for _, row in ipairs(level.grid) do cols = math.max(cols, #row) end
    local world = bump.newWorld(4 * math.max(w, h))
    for row = 0, #level.grid + 1 do
        for col = 0, cols + 1 do
            local id = (level.grid[row] or {})[col]
            -- bump breaks a tie by the order of a hash table, which for numbers is the same each time.
            if not id or solid[id] then world:add(row * (cols + 2) + col + 1, (col - 1) * w, (row - 1) * h, w, h) end
        end
    end
    return world
end

---@type fun(world: table, box: number[], delta: number[], obstacles: number[][]): string
local function move(world, box, delta, obstacles)
    for index, wall in ipairs(obstacles) do world:add(-index, wall[1], wall[2], wall[3], wall[4]) end
    local x, y, hits = world:check(world:add(0, box[1], box[2], box[3], box[4]), box[1] + delta[1], box[2] + delta[2])
    for index = 0, #obstacles do world:remove(-index) end
    local contacts, trace = {}, {}
    for index, hit in ipairs(hits) do
        local normal, rect = hit.normal, hit.otherRect
        contacts[index] = normal.x > 0 and "left" or normal.x < 0 and "right" or normal.y > 0 and "up" or "down"
        trace[index] = ("bump slid it along the box at %g, %g, going %s."):format(rect.x, rect.y, contacts[index])
    end
    local answer = '{"x": %.17g, "y": %.17g, "contacts": %s, "trace": %s}' -- json.encode() would round x and y
    return answer:format(x, y, json.encode(contacts), json.encode(trace))
end

for line in io.lines() do
    local request, answer = json.decode(line), '{"ok": true, "shapes": false, "tolerance": 1e-6}'
    if request.op == "load" then
        level, worlds = request.map, {}
    else
        local group = request.group or ""
        worlds[group] = worlds[group] or worldFor(group)
        answer = move(worlds[group], request.box, request.delta, request.obstacles or {})
    end
    io.stdout:write(answer, "\n")
    io.stdout:flush()
end
