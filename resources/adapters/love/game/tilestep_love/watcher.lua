-- Turns a frame of the game into a line of a recording.
local json = require("dkjson")
local machine, objects = require("tilestep_love.machine"), require("tilestep_love.objects")

local LONGEST_DASH = 8 -- tiles
local watcher = {}
local task, level, hero, last = {}, {}, nil, {}
local step, spawns, facing, cleared, knowsWalls = {0, 0}, {}, 1, {}, false

---@type fun(box: number[], inset: number): integer[][]
local function blocksUnder(box, inset)
    local cells, w, h = {}, level.tile[1], level.tile[2]
    for row = math.max(math.floor((box[2] + inset) / h), 0), math.min((box[2] + box[4] - inset) / h, #level.rows - 1) do
        local letters = level.rows[row + 1]
        for col = math.max(math.floor((box[1] + inset) / w), 0), math.min((box[1] + box[3] - inset) / w, #letters) do
            cells[#cells + 1] = letters:sub(col + 1, col + 1) == "#" and {col, row} or nil
        end
    end
    return cells
end

---@type fun(box: number[]): boolean
local function isOnMap(box)
    return #level.rows == 0 or box[1] >= 0 and box[2] >= 0 and box[1] + box[3] <= #level.rows[1] * level.tile[1]
        and box[2] + box[4] <= #level.rows * level.tile[2]
end

---@type fun(cell: integer[]): boolean
local function hasWall(cell)
    return objects.hasWallAt(hero, (cell[1] + 0.5) * level.tile[1], (cell[2] + 0.5) * level.tile[2])
end

---The game may break a block or go on to another level. What only the file still has is not held against the hero.
---@type fun(blocks: integer[][]): integer[][]
local function changedTiles(blocks)
    local tiles = {}
    for _, cell in ipairs(knowsWalls and blocks or {}) do
        local key, isGone = cell[1] .. "," .. cell[2], not hasWall(cell)
        if isGone ~= (cleared[key] or false) then
            cleared[key], tiles[#tiles + 1] = isGone, {cell[1], cell[2], isGone and level.air or level.block}
        end
    end
    return tiles
end

---A respawn or a door, as against a dash or a fast fall, whose passing through a wall is a fault.
---@type fun(from: number[], to: number[], actions: string[]): boolean
local function isTeleport(from, to, actions)
    local has = {left = 0, right = 0, up = 0, down = 0, jump = 0}
    local tile, sudden, isFar, isDash = level.tile, 0, false, false
    for _, action in ipairs(actions) do has[action] = 1 end
    facing = has.right ~= has.left and has.right - has.left or facing
    for axis, wanted in ipairs({facing, has.down - math.max(has.up, has.jump)}) do
        local moved = to[axis] - from[axis]
        if math.min(math.abs(moved - step[axis]), math.abs(moved)) > tile[axis] / 2 then
            sudden = sudden + 1
            isFar = isFar or math.abs(moved) > math.max(tile[axis], math.abs(step[axis]))
            isDash = sudden == 1 and moved * wanted > 0 and math.abs(moved) <= LONGEST_DASH * tile[axis]
        end
    end
    for _, spawn in ipairs(sudden > 0 and spawns or {}) do
        if math.abs(to[1] - spawn[1]) <= tile[1] / 2 and math.abs(to[2] - spawn[2]) <= tile[2] / 2 then return true end
    end
    spawns[#spawns + 1] = isFar and not isDash and to or nil
    return isFar and not isDash
end

---The hero's own numbers, flags and words, for Why and the Inspector.
---@type fun(): string
local function stateText()
    local state, names = {}, {}
    for name, value in next, type(hero) == "table" and hero ~= _G and hero or {} do
        if type(name) == "string" and ({number = true, boolean = true, string = true})[type(value)] then
            state[name], names[#names + 1] = value, name
        end
    end
    table.sort(names)
    return #names > 0 and ',"state":' .. json.encode(state, {keyorder = names}) or ""
end

---@type fun(box: number[], more: string): string
local function entityText(box, more)
    return ('"entities":[{"name":%s,"box":[%.17g,%.17g,%.17g,%.17g]%s}]'):format(
        json.quotestring(task.entity ~= "" and task.entity or level.hero), box[1], box[2], box[3], box[4], more)
end

---@type fun(actions: string[], actionsText: string): string
function watcher.line(actions, actionsText)
    local value = objects.follow(task.guess.path)
    if value ~= hero and value ~= nil then objects.everything() end -- its world may be new too
    local box, shape = objects.boxOf(value, level.size)
    local isDead = type(value) == "table" and (value.dead == true or value.isDead == true or value.alive == false)
    local isPlaced = box and math.abs(box[1] + box[2]) < 1e12
    if not box or not isPlaced or isDead or machine.hasQuit then
        hero = isDead and value or nil
        step = {math.huge, math.huge}
        return ('{"keys":%s,%s}'):format(actionsText, entityText(last, ',"alive":false'))
    end
    local from = last
    local teleported = value ~= hero or step[1] == math.huge or isTeleport(from, box, actions)
    hero, last, step = value, box, teleported and {0, 0} or {box[1] - from[1], box[2] - from[2]}
    local blocks = blocksUnder({math.min(box[1], box[1] - step[1]), math.min(box[2], box[2] - step[2]),
                                box[3] + math.abs(step[1]), box[4] + math.abs(step[2])}, 0.5)
    -- The level's file does not say whether the game lets the hero out, unless a block is in the way.
    local isOut = not isOnMap(from) or not isOnMap(box) and #blocks == 0
    local tiles = changedTiles(blocks)
    local more = (',"shape":"%s"'):format(task.guess.isAstray and "other" or shape)
        .. ((teleported or isOut) and ',"teleported":true' or "") .. (task.lean and "" or stateText())
    return ('{"keys":%s,%s%s}'):format(actionsText, entityText(box, more),
                                       #tiles > 0 and ',"tiles":' .. json.encode(tiles) or "")
end

---@type fun(given: table): string
function watcher.firstLine(given)
    task, level = given, given.level
    for _ = 1, 60 do
        objects.everything()
        hero = objects.follow(task.guess.path)
        last = objects.boxOf(hero, level.size) or {}
        if last[1] then break end
        machine.hold({}, 1)
    end
    local label, keys = table.concat(task.guess.path, "."), task.guess.keys
    if not last[1] then error(("the hero, %s, is not there when the game begins"):format(label), 0) end
    spawns = {last}
    for _, cell in ipairs(blocksUnder({0, 0, math.huge, math.huge}, 0)) do knowsWalls = knowsWalls or hasWall(cell) end
    local notes = {("The hero is %s, and the keys are left=%s, right=%s, up=%s, down=%s, jump=%s, dash=%s. %s"):format(
        label, keys.left, keys.right, keys.up, keys.down, keys.jump, keys.dash, "--entity and --keys choose others.")}
    notes[2] = task.opening ~= "" and ("The game was begun with %s."):format(task.opening) or nil
    local library = select(3, objects.boxOf(hero, level.size))
    if task.guess.isAstray then
        notes[#notes + 1] = "The hero is not judged: at rest it lies deep in the level's walls, so its x and y are not "
            .. "its top-left corner, or this is not its level."
    end
    return ('{"fps":60,"tolerance":%g,"ignore":["out_of_bounds"],"notes":%s,%s'):format(
        library == "bump" and 0.01 or 1, json.encode(notes), watcher.line({}, "[]"):sub(2))
end

---Whether a table's x and y cannot be the corner of what collides.
---@type fun(given: table, path: Path): boolean
function watcher.isAstray(given, path)
    level = given.level
    machine.hold({}, 60)
    local box, _, library = objects.boxOf(objects.follow(path), level.size)
    return box ~= nil and not library and #blocksUnder(box, math.min(box[3], box[4]) / 4) > 0
end

return watcher
