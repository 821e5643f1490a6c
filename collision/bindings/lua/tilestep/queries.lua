-- What a ray or a moving box would meet, and what lies in an area.
local ffi = require("ffi")
local library = require((...):match("^(.*)%.") .. ".library")
local C, new, check, handleOf = library.C, library.new, library.check, library.handleOf

---@class tilestep.Filter What a query takes into account.
---@field map? boolean true by default, as is `entities`
---@field entities? boolean
---@field dropThrough? boolean leaves out all that is one-way
---@field solidOnly? boolean leaves out the entities that are not, and in an area all that a box may overlap
---@field masksAsBoxes? boolean as "smooth" has it; masks otherwise count pixel by pixel
---@field group? string what blocks only other groups is left out
---@field asker? string an entity that is left out, and whose group is the default

---@class tilestep.Target Something that a query found.
---@field kind "tile"|"shape"|"edge"|"entity"
---@field name string
---@field col? integer from 0; with `row` and `id`, a tile's, or that of the tile that a shape belongs to
---@field row? integer
---@field id? integer
---@field shape? integer its place, from 0, among its tile's shapes or else the map's
---@field side? string of the map

---@class tilestep.Hit
---@field time number the share of the way that is free
---@field x number the point that the ray meets, or the top-left corner of the box when it touches
---@field y number
---@field normalX number
---@field normalY number
---@field inside boolean it starts in the target, so the time and the normal are zero
---@field target tilestep.Target

local KINDS, SIDES = {"tile", "shape", "edge", "entity"}, {"left", "right", [4] = "up", [8] = "down"}

local from, to, box, hit = new("TilestepVec"), new("TilestepVec"), new("TilestepBox"), new("TilestepHit")
local settings, targets, count = new("TilestepFilter"), new("const TilestepTarget*[1]"), new("size_t[1]")

---@param filter? tilestep.Filter
---@return any
local function cFilter(filter)
    if filter == nil then return nil end
    settings.flags = (filter.map == false and 1 or 0) + (filter.entities == false and 2 or 0)
        + (filter.dropThrough and 4 or 0) + (filter.solidOnly and 8 or 0) + (filter.masksAsBoxes and 16 or 0)
    settings.group = filter.group and library.text(filter.group)
    settings.asker = filter.asker and library.text(filter.asker)
    return settings
end

---@param found any
---@return tilestep.Target
local function targetOf(found)
    local target = {kind = KINDS[found.kind], name = ffi.string(found.name), side = SIDES[found.side]}
    if found.has_cell ~= 0 then target.col, target.row, target.id = found.col, found.row, found.id end
    if target.kind == "shape" then target.shape = found.index end
    return target
end

---@return tilestep.Hit?
local function lastHit()
    if hit.target.kind == C.TILESTEP_TARGET_NONE then return nil end
    return {time = hit.time, x = hit.at.x, y = hit.at.y, normalX = hit.normal.x, normalY = hit.normal.y,
            inside = hit.inside ~= 0, target = targetOf(hit.target)}
end

---The class of a level, whose queries meet its map, or of a simulation, whose queries meet its entities too.
---@param kind string
---@return any
return function(kind)
    ---@class tilestep.Queries: tilestep.Closable
    ---@field close fun(self: tilestep.Queries)
    local Queries = library.class(kind)
    local prefix = "tilestep_" .. kind
    local raycast, sweep, area = C[prefix .. "_raycast"], C[prefix .. "_sweep"], C[prefix .. "_area"]

    ---The first thing on the straight way between two points.
    ---@param x1 number
    ---@param y1 number
    ---@param x2 number
    ---@param y2 number
    ---@param filter? tilestep.Filter
    ---@return tilestep.Hit?
    function Queries:raycast(x1, y1, x2, y2, filter)
        from.x, from.y, to.x, to.y = x1, y1, x2, y2
        check(raycast(handleOf(self, kind), from, to, cFilter(filter), hit))
        return lastHit()
    end

    ---The first thing that a box would run into on a straight move. Touching is no hit.
    ---@param x number
    ---@param y number
    ---@param w number
    ---@param h number
    ---@param dx number
    ---@param dy number
    ---@param filter? tilestep.Filter
    ---@return tilestep.Hit?
    function Queries:sweep(x, y, w, h, dx, dy, filter)
        box.x, box.y, box.w, box.h, to.x, to.y = x, y, w, h, dx, dy
        check(sweep(handleOf(self, kind), box, to, cFilter(filter), hit))
        return lastHit()
    end

    ---All that overlaps a box: tiles row by row, then shapes, edges and entities.
    ---@param x number
    ---@param y number
    ---@param w number
    ---@param h number
    ---@param filter? tilestep.Filter
    ---@return tilestep.Target[]
    function Queries:inArea(x, y, w, h, filter)
        box.x, box.y, box.w, box.h = x, y, w, h
        check(area(handleOf(self, kind), box, cFilter(filter), targets, count))
        local found = {}
        for index = 1, tonumber(count[0]) do found[index] = targetOf(targets[0][index - 1]) end
        return found
    end

    return Queries
end
