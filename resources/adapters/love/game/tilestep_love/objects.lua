-- Finding the boxes among a running game's tables, and finding each again in a later frame.
---@alias Path (string|number|boolean)[] keys from _G on; a key after a function names one of its upvalues
local objects = {}
local bumpWorlds = {}

---@type fun(value: any): boolean
local function isBody(value)
    local methods = type(value) == "userdata" and getmetatable(value)
    return type(methods) == "table" and rawget(methods, "getFixtures") ~= nil
end

---The fields of a table, or the upvalues of a function.
---@type fun(value: any): table
local function fieldsOf(value)
    if type(value) ~= "function" then return type(value) == "table" and value or {} end
    local upvalues = {}
    for index = 1, 255 do
        local name, upvalue = debug.getupvalue(value, index)
        if not name then break end
        upvalues[name] = upvalue
    end
    return upvalues
end

---@type fun(path: Path): any
function objects.follow(path)
    local value = _G
    for _, key in ipairs(path) do value = rawget(fieldsOf(value), key) end
    return value
end

---Each table and body that the game can reach, with its shortest path, in the same order in every run.
---@type fun(): {value: any, path: Path}[]
function objects.everything()
    local found, seen, index = {{value = _G, path = {}}}, {[_G] = true}, 1
    bumpWorlds = {}
    while found[index] and #found < 100000 do
        local fields, keys = fieldsOf(found[index].value), {}
        if rawget(fields, "nonEmptyCells") and rawget(fields, "rects") then bumpWorlds[#bumpWorlds + 1] = fields end
        for key, value in next, fields do
            local isOwn = type(value) == "function" and debug.getinfo(value, "S").source:find("tilestep_love", 1, true)
            if (type(key) == "string" and not key:find("^tilestep_love") or type(key) == "number") and not isOwn
                and not seen[value] and (type(value) == "table" or type(value) == "function" or isBody(value)) then
                keys[#keys + 1] = key
            end
        end
        table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
        for _, key in ipairs(keys) do
            local value, path = rawget(fields, key), {unpack(found[index].path)}
            path[#path + 1] = key
            found[#found + 1], seen[value] = not seen[value] and {value = value, path = path} or nil, true
        end
        index = index + 1
    end
    return found
end

---@type fun(body: any): number[]?, string?
local function boxOfBody(body)
    local left, top, right, bottom, shape = math.huge, math.huge, -math.huge, -math.huge, nil
    for _, fixture in ipairs(body:isDestroyed() and {} or body:getFixtures()) do
        local own = fixture:getShape()
        if not fixture:isSensor() then
            local isRound = own:getType() == "circle"
            local points = {body:getWorldPoints(own[isRound and "getPoint" or "getPoints"](own))}
            local radius = isRound and own:getRadius() or 0
            for at = 1, #points, 2 do
                left, right = math.min(left, points[at] - radius), math.max(right, points[at] + radius)
                top, bottom = math.min(top, points[at + 1] - radius), math.max(bottom, points[at + 1] + radius)
            end
            local isBox = #points == 8 and body:isFixedRotation() and (points[1] == points[3] or points[2] == points[4])
            shape = shape and "other" or isRound and "circle" or isBox and "box" or "other"
        end
    end
    return shape and {left, top, right - left, bottom - top}, shape
end

---The box of a table or a body, its shape, and the library that moves it. `size` stands in for an unknown one.
---@type fun(value: any, size: number[]): number[]?, string?, string?
function objects.boxOf(value, size)
    if isBody(value) then
        local box, shape = boxOfBody(value)
        return box, shape, "box2d"
    end
    if type(value) ~= "table" then return nil end
    for _, world in ipairs(bumpWorlds) do
        local rect = world.rects[value]
        if rect then return {rect.x, rect.y, rect.w, rect.h}, "box", "bump" end
    end
    local at = rawget(value, "x") and value or rawget(value, "pos") or rawget(value, "position")
    if type(at) ~= "table" or type(rawget(at, "x")) ~= "number" or type(rawget(at, "y")) ~= "number" then return nil end
    local width = tonumber(value.w or value.width or value.size)
    local height = tonumber(value.h or value.height or value.size)
    return {at.x, at.y, width or size[1], height or size[2]}, "box"
end

---Whether the library that moves the hero has anything else at a point.
---@type fun(hero: any, x: number, y: number): boolean
function objects.hasWallAt(hero, x, y)
    local found = false
    if isBody(hero) then
        hero:getWorld():queryBoundingBox(x, y, x + 0.1, y + 0.1, function(fixture)
            found = fixture:getBody() ~= hero and not fixture:isSensor()
            return not found
        end)
    end
    for _, world in ipairs(bumpWorlds) do
        found = found or world.rects[hero] and #world:queryPoint(x, y, function(item) return item ~= hero end) > 0
    end
    return found or false
end

return objects
