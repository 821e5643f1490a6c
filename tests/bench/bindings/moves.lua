-- LuaJIT's side of main.py. Its argument is the path of bump.lua.
local tilestep, json, bump = require("tilestep"), require("tilestep.json"), dofile(arg[1])

local scene = json.decode(assert(io.open("scene.json")):read("*a"))
local level, world, hero = assert(tilestep.parse(json.encode(scene.level))), bump.newWorld(), {}
for row, cells in ipairs(scene.level.grid) do
    for col, id in ipairs(cells) do
        if id == 1 then world:add({}, 16 * (col - 1), 16 * (row - 1), 16, 16) end
    end
end
world:add(hero, unpack(scene.box))

---@return integer stopped
local function withTilestep()
    local stopped, x, y, w, h = 0, unpack(scene.box)
    for _, step in ipairs(scene.steps) do
        local goalX, goalY = x + step[1], y + step[2]
        x, y = level:move(x, y, w, h, step[1], step[2])
        if x ~= goalX or y ~= goalY then stopped = stopped + 1 end
    end
    return stopped
end

---@return integer stopped
local function withBump()
    local stopped, x, y = 0, unpack(scene.box)
    world:update(hero, x, y)
    for _, step in ipairs(scene.steps) do
        local goalX, goalY = x + step[1], y + step[2]
        x, y = world:move(hero, goalX, goalY)
        if x ~= goalX or y ~= goalY then stopped = stopped + 1 end
    end
    return stopped
end

local walks, rows = {withTilestep, withBump}, {{"LuaJIT: Tilestep", math.huge}, {"  " .. bump._VERSION, math.huge}}
for _ = 1, 20 do
    for index, walk in ipairs(walks) do
        local start = os.clock()
        rows[index][3] = walk()
        rows[index][2] = math.min(rows[index][2], (os.clock() - start) * 1e9 / #scene.steps)
    end
end
for _, row in ipairs(rows) do print(json.encode(row)) end
