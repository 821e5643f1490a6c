-- Playing a level or a project, going back in it, and writing it down for the debugger.
local bit, ffi = require("bit"), require("ffi")
local prefix = (...):match("^(.*)%.")
local json, levels, library = require(prefix .. ".json"), require(prefix .. ".level"), require(prefix .. ".library")
local C, new, check = library.C, library.new, library.check

local KEYS = {left = 1, right = 2, up = 4, down = 8, jump = 16, dash = 32}
local axis, frame, entity, item = new("TilestepVec"), new("TilestepFrame"), new("TilestepEntity"), new("TilestepItem")
local found, hash = new("int32_t[1]"), new("uint64_t[1]")
local events, count = new("const TilestepEvent*[1]"), new("size_t[1]")

---@class tilestep.Entity An entity as it was in one frame. Draw it if it is both alive and present.
---@field name string
---@field type string
---@field group string
---@field x number
---@field y number
---@field w number
---@field h number
---@field vx number
---@field vy number
---@field drawOffsetX number from the box to where it is drawn, while it glides between cells
---@field drawOffsetY number
---@field contacts tilestep.Contacts
---@field alive boolean
---@field present boolean
---@field facesLeft boolean
---@field solid boolean

---@class tilestep.State: tilestep.Closable A frame that Simulation:save() has kept.
---@field close fun(self: tilestep.State)
local State = library.class("state")

---@class tilestep.Simulation: tilestep.Queries A level or a project being played.
local Simulation = require(prefix .. ".queries")("simulation")

---@param game tilestep.Simulation
---@return any
local function handleOf(game)
    return library.handleOf(game, "simulation")
end

---@param game tilestep.Simulation
---@return any
local function frameOf(game)
    check(C.tilestep_simulation_frame(handleOf(game), frame))
    return frame
end

---@type fun(game: tilestep.Simulation, name: string): integer
local function indexOf(game, name)
    check(C.tilestep_simulation_find(handleOf(game), library.text(name), found))
    return found[0]
end

---@type fun(game: tilestep.Simulation, index: integer): tilestep.Entity
local function entityAt(game, index)
    check(C.tilestep_simulation_entity(handleOf(game), index, entity))
    local box, flags = entity.box, entity.flags
    return {
        name = ffi.string(entity.name), type = ffi.string(entity.type), group = ffi.string(entity.group),
        x = box.x, y = box.y, w = box.w, h = box.h, vx = entity.velocity.x, vy = entity.velocity.y,
        drawOffsetX = entity.draw_offset.x, drawOffsetY = entity.draw_offset.y,
        contacts = library.CONTACTS[entity.contacts],
        alive = bit.band(flags, C.TILESTEP_ALIVE) ~= 0, present = bit.band(flags, C.TILESTEP_PRESENT) ~= 0,
        facesLeft = bit.band(flags, C.TILESTEP_FACES_LEFT) ~= 0, solid = bit.band(flags, C.TILESTEP_SOLID) ~= 0,
    }
end

---Plays a frame with some of left, right, up, down, jump and dash held.
---@param keys? table a list of their names, or a table such as {left = true, jump = false}
---@param axisX? number with `axisY`, analog input, which replaces the four directions
---@param axisY? number
function Simulation:step(keys, axisX, axisY)
    if keys ~= nil and type(keys) ~= "table" then library.fail("keys: expected a table, found " .. tostring(keys)) end
    local held = 0
    for key, value in pairs(keys or {}) do
        local name = type(key) == "number" and value or key
        if not KEYS[name] then
            library.fail("keys: expected one of left, right, up, down, jump, dash, found " .. tostring(name))
        end
        if value then held = bit.bor(held, KEYS[name]) end
    end
    axis.x, axis.y = axisX or 0, axisY or 0
    check(C.tilestep_simulation_step(handleOf(self), held, (axisX or axisY) and axis))
end

---@return integer
function Simulation:frame()
    return frameOf(self).number
end

---The name of the room that the player is in. It is empty for a level that is in no project.
---@return string
function Simulation:room()
    return ffi.string(frameOf(self).room)
end

---The level, or the room that the player is in.
---@return tilestep.Level
function Simulation:level()
    local level, message = levels.attempt(function(place) return C.tilestep_simulation_level(handleOf(self), place) end)
    return level or library.fail(message)
end

---The entity that input drives.
---@return tilestep.Entity?
function Simulation:player()
    local index = frameOf(self).player
    return index >= 0 and entityAt(self, index) or nil
end

---Those of the player's room, with any solid ones just beyond its seams, which are named "room/name".
---@return tilestep.Entity[]
function Simulation:entities()
    local list = {}
    for index = 1, frameOf(self).entity_count do list[index] = entityAt(self, index - 1) end
    return list
end

---@param name string
---@return tilestep.Entity
function Simulation:entity(name)
    return entityAt(self, indexOf(self, name))
end

---An entity as its level has it, with its type's values filled in: its sprite and properties, for example.
---@param name string
---@return table
function Simulation:describe(name)
    return json.decode(library.textFrom(C.tilestep_simulation_entity_json, handleOf(self), indexOf(self, name)))
end

---The count of every item that a rule names.
---@return table<string, integer>
function Simulation:items()
    local counts = {}
    for index = 0, frameOf(self).item_count - 1 do
        check(C.tilestep_simulation_item(handleOf(self), index, item))
        counts[ffi.string(item.name)] = item.count
    end
    return counts
end

---What happened in the last step, as `tilestep run` prints it.
---@return table[]
function Simulation:events()
    check(C.tilestep_simulation_events(handleOf(self), events, count))
    local list = {}
    for index = 1, tonumber(count[0]) do list[index] = json.decode(ffi.string(events[0][index - 1].json)) end
    return list
end

---Sixteen hexadecimal digits that cover every bit of the frame, and are the same on every machine.
---@return string
function Simulation:hash()
    check(C.tilestep_simulation_hash(handleOf(self), hash))
    return bit.tohex(hash[0], 16)
end

---Keeps the present frame in a new state, or in one whose memory is to be used again.
---@param into? tilestep.State
---@return tilestep.State
function Simulation:save(into)
    local state = into or library.create(State, C.tilestep_state_create)
    check(C.tilestep_simulation_save(handleOf(self), library.handleOf(state, "state")))
    return state
end

---Goes to a state that any simulation of the same loaded level has saved.
---@param state tilestep.State
function Simulation:restore(state)
    check(C.tilestep_simulation_restore(handleOf(self), library.handleOf(state, "state")))
end

---The run up to the present frame, for `tilestep LEVEL --recording FILE`.
---@return string
function Simulation:recording()
    return library.textFrom(C.tilestep_simulation_export, handleOf(self), C.TILESTEP_RECORDING)
end

---The run's inputs and where they end, for File > Open Replay and for tests.
---@return string
function Simulation:replay()
    return library.textFrom(C.tilestep_simulation_export, handleOf(self), C.TILESTEP_REPLAY)
end

---@type fun(game: tilestep.Simulation, format: integer, path: string): boolean?, string?
local function write(game, format, path)
    if C.tilestep_simulation_write(handleOf(game), format, library.text(path)) == 0 then return true end
    return nil, library.message()
end

---The path is the disk's. As with io.open(), a failure gives nil and a message.
---@param path string
---@return boolean? written, string? message
function Simulation:writeRecording(path)
    return write(self, C.TILESTEP_RECORDING, path)
end

---@param path string
---@return boolean? written, string? message
function Simulation:writeReplay(path)
    return write(self, C.TILESTEP_REPLAY, path)
end

---Begins at frame 0.
---@param level tilestep.Level
---@param options? {fps: number?, start: table?} 60 frames a second by default; `start` is as in a replay
---@return tilestep.Simulation
return function(level, options)
    local handle, fps, start = library.handleOf(level, "level"), options and options.fps, options and options.start
    return library.create(Simulation, function(place)
        return C.tilestep_simulation_create(handle, fps or 60, start and json.encode(start), place)
    end)
end
