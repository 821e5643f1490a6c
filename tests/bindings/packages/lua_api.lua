-- The Lua package, as a game uses it.
local tilestep, json = require("tilestep"), require("tilestep.json")

---@type fun(a: any, b: any): boolean
local function equal(a, b)
    if type(a) ~= "table" or type(b) ~= "table" then return a == b end
    for key in pairs(a) do if not equal(a[key], b[key]) then return false end end
    for key in pairs(b) do if a[key] == nil then return false end end
    return true
end

---@type fun(actual: any, expected: any)
local function same(actual, expected)
    if not equal(actual, expected) then error(json.encode({actual = actual, expected = expected}), 2) end
end

---@type fun(pattern: string, attempt: function)
local function fails(pattern, attempt)
    local worked, message = pcall(attempt)
    if worked or not message:find(pattern) then error(("expected %s, found %s"):format(pattern, message), 2) end
end

---@type fun(path: string): string
local function read(path)
    local file = assert(io.open(path, "rb"))
    local text = file:read("*a")
    file:close()
    return text
end

local PROJECT, NAN = "examples/caverns/caverns.tilestep", 0 / 0
local level = assert(tilestep.parse(read("room.json")))

do -- levels and projects
    same({level.cols, level.rows, level.tileWidth, level.tileHeight, level.name}, {4, 3, 16, 16, ""})
    same({level:tileAt(33, 1)}, {1, true, 2, 0})
    same({level:describe().grid[2], level:rooms(), level:warnings()}, {{0, 0, 0, 2}, {}, {}})
    local start, texts = assert(tilestep.load(PROJECT)), {}
    for _, room in ipairs(start:rooms()) do texts[room.file] = read("examples/caverns/" .. room.file) end
    same(assert(tilestep.parse(read(PROJECT), texts)):room("cave"):describe(), start:room("cave"):describe())
    local game = tilestep.newSimulation(start, {start = {hero = {level = "cave"}}})
    same({start.name, game:room(), game:level().name}, {"meadow", "cave", "cave"})
end

do -- moves
    same({level:move(10, 4, 12, 12, 14, 0)}, {20, 4, {right = true}, 0, 0, 0})
    same(level:move(10, 4, 12, 12, 14, 0, {obstacles = {{x = 25, y = 0, w = 4, h = 16}}}), 13)
    same(select(2, level:move(50, 0, 8, 8, 0, 20)), 8)
    same(select(2, level:move(50, 0, 8, 8, 0, 20, {dropThrough = true})), 20)
    same(level:move(0, 0, 16, 16, 40, 0, {resolver = "grid"}), 16)
    local pixel = {resolver = tilestep.newResolver("pixel", {mask = {"#."}}), obstacles = {{9, 40, 4, 8}}}
    same({level:move(0, 47, 2, 1, 20, 0, pixel)}, {8, 47, {right = true, down = true}, 1, 1, 1})
    same(level:move(0, 36, 8, 8, 40, 0, {resolver = tilestep.newResolver("smooth", {group = "ghost"})}), 24)
    local climber = tilestep.newResolver("smooth", {options = {step_up = 4}})
    local stepper = {resolver = climber, obstacles = {{12, 45, 16, 3}}}
    same(level:move(0, 40, 8, 8, 10, 0, stepper), 4)
    stepper.grounded = true
    same(level:move(0, 40, 8, 8, 10, 0, stepper), 10)
end

do -- queries
    local game, wall = tilestep.newSimulation(level), {kind = "tile", name = "wall", col = 2, row = 0, id = 1}
    same(level:raycast(0, 8, 64, 8),
        {time = 0.5, x = 32, y = 8, normalX = -1, normalY = 0, inside = false, target = wall})
    same(level:sweep(10, 4, 12, 12, 20, 0).x, 20)
    same(level:raycast(0, 8, 30, 8), nil)
    same(game:raycast(8, 44, 100, 44, {asker = "hero"}).target, {kind = "entity", name = "clé"})
    same(game:raycast(8, 44, 100, 44, {solidOnly = true}).target.side, "right")
    same(game:inArea(0, 0, 40, 48), {wall, {kind = "entity", name = "hero"}, {kind = "entity", name = "clé"}})
    same(game:inArea(0, 0, 40, 48, {entities = false}), {wall})
end

do -- the simulation
    local game = tilestep.newSimulation(level)
    local start = game:save()
    while game:items().key == 0 do game:step({right = true, left = false}) end
    same(table.remove(game:events()), {type = "rule", entity = "hero", other = "clé", rule = 0})
    same({game:entity("clé").present, game:player()}, {false, game:entity("hero")})
    same(game:describe("clé").properties, {note = 'a"b\n\1', list = {1.5, false, {}}})
    game:restore(start)
    same({game:frame(), game:events(), game:entity("hero").x}, {0, {}, 2})
    game:step({"jump"}, -0.5, 0)
    assert(game:entity("hero").facesLeft and game:writeReplay("run.replay.json"))
    same(json.decode(read("run.replay.json")).inputs, {{frames = 1, keys = {"jump"}, axis = {-0.5, 0}}})
end

do -- errors
    ---@type tilestep.Simulation, any
    local game, none = tilestep.newSimulation(level), nil
    fails("^lua_api.lua:%d+: expected a level, found nil", function() tilestep.newSimulation(none) end)
    fails("expected a state", function() game:restore(none) end)
    fails("cannot convert 'nil'", function() level:move(0, 0, 1, 1, none, 0) end)
    fails("^lua_api.lua:%d+: delta: .*nan", function() level:move(0, 0, 1, 1, NAN, 0) end)
    fails("box: .*above zero", function() level:move(0, 0, 0, 1, 0, 0) end)
    fails("to: .*inf", function() game:raycast(0, 0, math.huge, 0) end)
    fails("fps", function() tilestep.newSimulation(level, {fps = NAN}) end)
    fails("finite number", function() tilestep.newResolver("smooth", {options = {step_up = NAN}}) end)
    fails("stepup", function() tilestep.newResolver("smooth", {options = {stepup = 4}}) end)
    fails("rihgt", function() game:step({"rihgt"}) end)
    fails("villain", function() game:entity("villain") end)
    fails("attic", function() level:room("attic") end)
    fails("none.json: cannot be read", function() assert(tilestep.load("none.json")) end)
    fails("grid%[0%]%[1%]", function() assert(tilestep.parse('{"grid": [[0, "wall"]]}')) end)
    fails("cannot be written", function() assert(game:writeRecording("no/such/folder")) end)
    -- The library throws and catches within itself, also when it is called from compiled code.
    for round = 1, 2000 do
        same(pcall(level.move, level, 0, 0, 1, 1, round % 100 == 0 and NAN or 1, 0), round % 100 ~= 0)
    end
end

do -- closing
    local game = tilestep.newSimulation(level)
    local resolver, state = tilestep.newResolver("smooth"), game:save()
    for _, object in ipairs({level, level, resolver, state}) do object:close() end
    collectgarbage()
    game:step() -- it outlives its level
    fails("the state is closed", function() game:restore(state) end)
    fails("the resolver is closed", function() game:level():move(0, 0, 1, 1, 0, 0, {resolver = resolver}) end)
    fails("the level is closed", function() level:move(0, 0, 1, 1, 0, 0) end)
    game:close()
    fails("the simulation is closed", function() game:step() end)
end
