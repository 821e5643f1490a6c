-- Tilestep's collision library, for LuaJIT and LÖVE. A game that uses it gets the same bits as the debugger.
-- Units are pixels and seconds, and y grows downward.
local prefix = (...):gsub("%.init$", "")
local levels = require(prefix .. ".level")

---@class tilestep
---@field load fun(path: string): tilestep.Level?, string?
---@field parse fun(text: string, rooms?: table<string, string>): tilestep.Level?, string?
---@field newResolver fun(name: string, settings?: table): tilestep.Resolver
---@field newSimulation fun(level: tilestep.Level, options?: {fps: number?, start: table?}): tilestep.Simulation
local tilestep = {
    _VERSION = require("ffi").string(require(prefix .. ".library").C.tilestep_version()),
    load = levels.load,
    parse = levels.parse,
    newResolver = levels.newResolver,
    newSimulation = require(prefix .. ".simulation"),
}

return tilestep
