-- The C interface, <tilestep/c/tilestep.h>, as LuaJIT sees it.
local ffi = require("ffi")
local prefix = (...):match("^(.*)%.")

ffi.cdef(require(prefix .. ".header"))

---The compiled library is beside this file, beside a packed game, or where the system keeps libraries.
---@return any
local function open()
    local name = ffi.os == "Windows" and "libtilestep.dll" or "libtilestep.so"
    local own = debug.getinfo(1, "S").source:match("^@(.-)[^/\\]*$") or ""
    local paths = {own .. name, "./" .. own .. name, "tilestep"}
    if love and love.filesystem then
        table.insert(paths, 1, love.filesystem.getSource() .. "/" .. own .. name)
        table.insert(paths, 2, love.filesystem.getSourceBaseDirectory() .. "/" .. name)
    end
    local reasons = {}
    for _, path in ipairs(paths) do
        local opened, result = pcall(ffi.load, path)
        if opened then return result end
        reasons[#reasons + 1] = result
    end
    error("tilestep: its library cannot be loaded:\n\t" .. table.concat(reasons, "\n\t"), 0)
end

local C = open()
local library = {C = C}

---@type fun(type: string, size?: integer): any
library.new = ffi.new

---Raises an error at the line of the game that called into this package.
---@param message string
function library.fail(message)
    local folder, level = debug.getinfo(1, "S").source:match("^(.-)[^/\\]*$"), 2
    while debug.getinfo(level, "S") and debug.getinfo(level, "S").source:match("^(.-)[^/\\]*$") == folder do
        level = level + 1
    end
    error(message, level)
end

---@return string
function library.message()
    return ffi.string(C.tilestep_error())
end

---@param status integer
function library.check(status)
    if status ~= 0 then library.fail(library.message()) end
end

---@param text any
---@return string
function library.text(text)
    if type(text) ~= "string" or text:find("\0", 1, true) then
        library.fail("expected a string with no zero in it, found " .. tostring(text))
    end
    return text
end

local text = ffi.new("const char*[1]")

---Calls a function whose last argument is the place for a text, and returns that text.
---@param call function
---@param first any
---@param second? integer
---@return string
function library.textFrom(call, first, second)
    library.check(second and call(first, second, text) or call(first, text))
    return ffi.string(text[0])
end

---@class tilestep.Closable Its memory is freed when it is collected, or sooner by close().
---@field kind string
---@field handle any

---A class for one kind of handle, which has close().
---@param kind string
---@return any
function library.class(kind)
    local class = {kind = kind}
    class.__index = class
    ---@param self tilestep.Closable
    function class.close(self)
        if self.handle then C["tilestep_" .. kind .. "_free"](ffi.gc(self.handle, nil)) end
        self.handle = nil
    end
    return class
end

local places = {level = ffi.typeof("TilestepLevel*[1]"), resolver = ffi.typeof("TilestepResolver*[1]"),
                simulation = ffi.typeof("TilestepSimulation*[1]"), state = ffi.typeof("TilestepState*[1]")}

---An object with the handle that `make` puts into its argument, or nil and a message.
---@param class any
---@param make fun(place: any): integer
---@return any, string?
function library.attempt(class, make)
    local place = ffi.new(places[class.kind])
    if make(place) ~= 0 then return nil, library.message() end
    return (setmetatable({handle = ffi.gc(place[0], C["tilestep_" .. class.kind .. "_free"])}, class))
end

---The same, for what fails only by the caller's mistake.
---@param class any
---@param make fun(place: any): integer
---@return any
function library.create(class, make)
    local object, message = library.attempt(class, make)
    if message then library.fail(message) end
    return object
end

---@param object any
---@param kind string
---@return any
function library.handleOf(object, kind)
    if type(object) ~= "table" or object.kind ~= kind then
        library.fail(("expected a %s, found %s"):format(kind, tostring(object)))
    end
    return object.handle or library.fail(("the %s is closed"):format(kind))
end

---@alias tilestep.Contacts {left: boolean?, right: boolean?, up: boolean?, down: boolean?}

---By their bits. All results share these tables.
---@type table<integer, tilestep.Contacts>
library.CONTACTS = {}
local READ_ONLY = {__newindex = function() library.fail("contacts are read-only") end}
for bits = 0, 15 do
    local contacts = {}
    for place, side in ipairs({"left", "right", "up", "down"}) do
        contacts[side] = math.floor(bits / 2 ^ (place - 1)) % 2 == 1 or nil
    end
    library.CONTACTS[bits] = setmetatable(contacts, READ_ONLY)
end

return library
