-- Levels and projects, and moving a box through them.
local ffi = require("ffi")
local prefix = (...):match("^(.*)%.")
local json, library = require(prefix .. ".json"), require(prefix .. ".library")
local C, new, check, handleOf, CONTACTS = library.C, library.new, library.check, library.handleOf, library.CONTACTS
local levels = {}

---@class tilestep.Resolver: tilestep.Closable
---@field close fun(self: tilestep.Resolver)
local Resolver = library.class("resolver")

---A collision model with its options: newResolver("smooth", {options = {step_up = 4}}).
---@param name string
---@param settings? {options: table?, mask: string[]?, group: string?} as in the query protocol
---@return tilestep.Resolver
function levels.newResolver(name, settings)
    local all = {resolver = library.text(name)}
    for key, value in pairs(settings or {}) do all[key] = value end
    return library.create(Resolver, function(place) return C.tilestep_resolver_create(json.encode(all), place) end)
end

local namedResolvers = setmetatable({}, {__index = function(known, name)
    known[name] = levels.newResolver(name)
    return known[name]
end})

---@class tilestep.Level: tilestep.Queries A level, or one room of a project. It never changes.
---@field cols integer
---@field rows integer
---@field tileWidth integer
---@field tileHeight integer
---@field name string of the room; empty for a level that is in no project
local Level = require(prefix .. ".queries")("level")

local info, point, tile = new("TilestepLevelInfo"), new("TilestepVec"), new("TilestepTile")
local move, moveEnd, obstacles, obstacleRoom = new("TilestepMove"), new("TilestepMoveEnd"), nil, 0

---The level whose handle `make` puts into its argument, or nil and a message.
---@param make fun(place: any): integer
---@return tilestep.Level?, string?
function levels.attempt(make)
    local level, message = library.attempt(Level, make)
    if not level then return nil, message end
    check(C.tilestep_level_info(level.handle, info))
    level.cols, level.rows, level.name = info.cols, info.rows, ffi.string(info.room)
    level.tileWidth, level.tileHeight = info.tile_width, info.tile_height
    return level
end

---@param boxes table[]
local function putObstacles(boxes)
    if not obstacles or #boxes > obstacleRoom then
        obstacles, obstacleRoom = new("TilestepBox[?]", 2 * #boxes), 2 * #boxes
    end
    for index, given in ipairs(boxes) do
        local box = obstacles[index - 1]
        box.x, box.y, box.w, box.h = given.x or given[1], given.y or given[2], given.w or given[3], given.h or given[4]
    end
    move.obstacles, move.obstacle_count = obstacles, #boxes
end

---@class tilestep.MoveOptions
---@field resolver? tilestep.Resolver|string "smooth" by default
---@field grounded? boolean pass it while the box stands, to follow the ground down a slope
---@field dropThrough? boolean ignores all that is one-way
---@field obstacles? table[] solid boxes besides the map, each a list of x, y, w and h or a table with those fields

---Moves a box through the map. The level's entities take no part. The last three results are the pixel resolver's.
---@param x number
---@param y number
---@param w number
---@param h number
---@param dx number
---@param dy number
---@param options? tilestep.MoveOptions
---@return number x, number y, tilestep.Contacts contacts, number ground, number wall, number grip
function Level:move(x, y, w, h, dx, dy, options)
    local box, delta, resolver = move.box, move.delta, nil
    box.x, box.y, box.w, box.h, delta.x, delta.y = x, y, w, h, dx, dy
    move.flags, move.obstacle_count = 0, 0
    if options then
        local given = options.resolver
        resolver = given and handleOf(type(given) == "string" and namedResolvers[given] or given, "resolver")
        move.flags = (options.grounded and 1 or 0) + (options.dropThrough and 2 or 0)
        if options.obstacles then putObstacles(options.obstacles) end
    end
    check(C.tilestep_move(handleOf(self, "level"), resolver, move, moveEnd))
    return moveEnd.x, moveEnd.y, CONTACTS[moveEnd.contacts], tonumber(moveEnd.ground) or 0, tonumber(moveEnd.wall) or 0,
        moveEnd.grip
end

---The cell under a pixel. Columns and rows count from 0, and the id is -1 outside the map.
---@param x number
---@param y number
---@return integer id, boolean solid, integer col, integer row
function Level:tileAt(x, y)
    point.x, point.y = x, y
    check(C.tilestep_level_tile(handleOf(self, "level"), point, tile))
    return tile.id, tile.solid ~= 0, tile.col, tile.row
end

---Another room of the same project.
---@param name string
---@return tilestep.Level
function Level:room(name)
    local handle = handleOf(self, "level")
    local room, message = levels.attempt(function(place)
        return C.tilestep_level_room(handle, library.text(name), place)
    end)
    return room or library.fail(message)
end

---Those of its project.
---@return {name: string, file: string, at: number[]?}[]
function Level:rooms()
    return json.decode(library.textFrom(C.tilestep_level_summary, handleOf(self, "level"))).rooms
end

---Sentences about what was loaded, such as a key that looks misspelt.
---@return string[]
function Level:warnings()
    return json.decode(library.textFrom(C.tilestep_level_summary, handleOf(self, "level"))).warnings
end

---The level as its file would have it, art included, with all that its project shares.
---@return table
function Level:describe()
    return json.decode(library.textFrom(C.tilestep_level_json, handleOf(self, "level")))
end

---@param files string[][] a name and a text for each
---@return any
local function cFiles(files)
    local list = new("TilestepFile[?]", #files)
    for index, file in ipairs(files) do
        if type(file[2]) ~= "string" then library.fail("expected a string, found " .. tostring(file[2])) end
        list[index - 1].name, list[index - 1].text, list[index - 1].size = library.text(file[1]), file[2], #file[2]
    end
    return list
end

---@param files string[][]
---@return tilestep.Level?, string?
local function levelFrom(files)
    return levels.attempt(function(place) return C.tilestep_level_parse(cFiles(files), #files, place) end)
end

---Reads the text of a level or, with the texts of its `rooms` by the names of their files, of a project.
---@param text string
---@param rooms? table<string, string>
---@return tilestep.Level? level, string? message
function levels.parse(text, rooms)
    local files = {{rooms and "project.tilestep" or "level.json", text}}
    for name, content in pairs(rooms or {}) do files[#files + 1] = {name, content} end
    return levelFrom(files)
end

---LÖVE reads from within a packed game too, but refuses a path that has "." or ".." in it.
---@param path string
---@return tilestep.Level?, string?
local function loadFromGame(path)
    local files, names = {{path, love.filesystem.read(path)}}, new("const char*[1]")
    if C.tilestep_level_files(cFiles(files), names) ~= 0 then return nil, library.message() end
    for _, name in ipairs(json.decode(ffi.string(names[0]))) do
        local parts = {}
        for part in (path:gsub("[^/]*$", "") .. name):gmatch("[^/]+") do
            if part == ".." and #parts > 0 then
                parts[#parts] = nil
            elseif part ~= "." then
                parts[#parts + 1] = part
            end
        end
        local text, message = love.filesystem.read(table.concat(parts, "/"))
        if not text then return nil, message end
        files[#files + 1] = {name, text}
    end
    return levelFrom(files)
end

---Reads a level in Tilestep's JSON. A name that ends in ".tilestep" is a project's, and gives its start room. As with
---io.open(), a failure gives nil and a message. In LÖVE, the game's own files come before those of the disk.
---@param path string
---@return tilestep.Level? level, string? message
function levels.load(path)
    library.text(path)
    if love and love.filesystem and love.filesystem.getInfo(path, "file") then return loadFromGame(path) end
    return levels.attempt(function(place) return C.tilestep_level_load(path, place) end)
end

return levels
