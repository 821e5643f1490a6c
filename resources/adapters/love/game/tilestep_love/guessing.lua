-- Finds the hero among a game's tables and bodies, and its keys, by trying them.
local machine, objects = require("tilestep_love.machine"), require("tilestep_love.objects")

---How far each of `things` moves in the last of some frames with a key held.
---@type fun(things: table[], key: string?, frames: integer): number[][]
local function stepsWith(things, key, frames)
    local before, steps = {}, {}
    machine.hold({key}, frames - 1)
    for index, thing in ipairs(things) do before[index] = objects.boxOf(thing.value, {1, 1}) end
    machine.hold({key}, 1)
    for index, thing in ipairs(things) do
        local from, to = before[index], objects.boxOf(thing.value, {1, 1})
        steps[index] = from and to and {to[1] - from[1], to[2] - from[2]} or {0, 0}
    end
    return steps
end

---The likeliest of the things that go both ways, and never against the key.
---@type fun(things: table[], keys: table<string, string>, entity: string): table?
local function steered(things, keys, entity)
    local steps, best, bestScore = {}, nil, -math.huge
    for turn, frames in ipairs({6, 14, 16, 18}) do
        steps[turn] = stepsWith(things, turn % 2 == 1 and keys.right or keys.left, frames)
    end
    for index, thing in ipairs(things) do
        local a, b, c, d = steps[1][index][1], -steps[2][index][1], steps[3][index][1], -steps[4][index][1]
        local label = "." .. table.concat(thing.path, "."):lower() .. "."
        local isAside = label:find("%.cam") or label:find("%.vel") or label:find("%.dir") or label:find("%.speed")
        local isWanted = entity == "" and not isAside or label:find("." .. entity:lower() .. ".", 1, true)
        if isWanted and math.min(a, b, c, d) > -0.01 and math.max(a, c) > 0.01 and math.max(b, d) > 0.01 then
            local box, _, library = objects.boxOf(thing.value, {0, 0})
            local score = (library and 8 or 0) + ((label:find("player") or label:find("hero")) and 4 or 0)
                + (label:find("hitbox") and 2 or 0) + (box and box[3] > 0 and 1 or 0)
            if score > bestScore then best, bestScore = thing, score end
        end
    end
    return best
end

---@type fun(task: table): table?
return function(task)
    machine.hold({}, 45)
    local things = {}
    for _, thing in ipairs(objects.everything()) do
        things[#things + 1] = objects.boxOf(thing.value, {1, 1}) and thing or nil
    end
    for _, layout in ipairs({{"left", "right", "up", "down"}, {"a", "d", "w", "s"}}) do
        local keys = {left = layout[1], right = layout[2], up = layout[3], down = layout[4], jump = "space"}
        keys.dash = "lshift"
        for action, key in pairs(task.keys) do keys[action] = key end
        local hero = steered(things, keys, task.entity)
        for _, key in ipairs(hero and not task.keys.jump and {"space", "z", "x", "c", keys.up} or {}) do
            local drift = stepsWith({hero}, nil, 30)[1][2]
            if stepsWith({hero}, key, 3)[1][2] < math.min(drift, 0) - 0.5 then
                keys.jump = key
                break
            end
        end
        if hero then return {path = hero.path, keys = keys, opening = task.opening} end
    end
    return nil
end
