-- Runs an unchanged LÖVE game for Tilestep: tilestep hunt LEVEL --game 'command:love THIS_FOLDER GAME'.
-- Each run of the game is a thread, because a thread has a Lua state of its own, and so begins fresh.
local mount = require("tilestep_love.mount")

local results = love.thread.newChannel()

---@type fun(task: table): any
local function runGame(task)
    local thread = love.thread.newThread("tilestep_love/run.lua")
    thread:start(task, results)
    thread:wait()
    if thread:getError() then error(thread:getError(), 0) end
    return results:pop()
end

---What a run needs of the level. Its blocks are a letter for each cell, which is quick to hand to a thread.
---@type fun(level: table): table
local function summaryOf(level)
    local solid, rows, names, hero = {}, {}, {}, nil
    for _, id in ipairs(level.solid_tiles or {}) do solid[id] = true end
    for index, row in ipairs(level.grid or {}) do
        local letters = {}
        for col, id in ipairs(row) do letters[col] = solid[id] and "#" or "." end
        rows[index] = table.concat(letters)
    end
    for _, entity in ipairs(level.entities or {}) do
        names[entity.name or ""] = true
        if ({platformer = true, top_down = true, grid = true})[entity.controller or ""] then hero = hero or entity end
    end
    local w, h = level.tile_size or 16, level.tile_height or level.tile_size or 16
    local box, block = hero and hero.box or {0, 0, w, h}, (level.solid_tiles or {})[1] or 1
    return {rows = rows, tile = {w, h}, names = names, hero = hero and hero.name or "hero", size = {box[3], box[4]},
            block = block, air = #solid + (solid[0] and 1 or -#solid)}
end

---@type fun(task: table): table
local function findHero(task)
    local jump = task.keys.jump or "space"
    local openings = {"", "return", jump, "a click", "a wait", "return, return, return", jump:rep(3, ", ")}
    for _, entity in ipairs({task.entity, task.level.names[task.entity] and "" or nil}) do
        for _, opening in ipairs(openings) do
            local guess = runGame({level = task.level, keys = task.keys, entity = entity, opening = opening})
            if guess then return guess end
        end
    end
    error(("no key steers %s, also after Enter, Space or a click. Name the keys with --keys"):format(
        task.entity == "" and "a table with x and y, or a body" or ('anything named "%s"'):format(task.entity)), 0)
end

---@type fun(game: string?)
local function serve(game)
    local hasJson, json = pcall(require, "dkjson")
    if not hasJson then error("the adapter for LOVE needs the Lua module dkjson", 0) end
    mount(game or ".")
    local line, task = io.read(), {level = summaryOf({})}
    while line do
        local request = json.decode(line)
        if type(request) ~= "table" or request.op ~= "restart" then error('expected "op": "restart"', 0) end
        task.level = request.level and summaryOf(request.level) or task.level
        task.entity, task.keys, task.lean = request.entity or "", request.keys or {}, request.lean or false
        task.guess = task.guess or findHero(task)
        task.opening = task.guess.opening
        line = runGame(task)
    end
end

function love.run()
    local isFine, cause = pcall(serve, love.arg.parseGameArguments(arg)[1])
    if not isFine then
        io.stderr:write(tostring(cause), "\n")
        io.stdout:write('{"error": "', (tostring(cause):match("[^\n]*"):gsub('[%c"\\]', "'")), '"}\n')
    end
    return function() return isFine and 0 or 1 end
end
