-- The LÖVE that a game sees: no window and no sound, a fake clock and keyboard, and saves that stay in memory.
for _, name in ipairs({"data", "filesystem", "image", "math", "physics", "system"}) do require("love." .. name) end

local machine = {frame = 0, held = {}, hasQuit = false, pointer = {0, 0, false}}
local DT = 1 / 60

local function nothing() end

---A table on which a method that it lacks does nothing.
---@type fun(methods: table?): table
local function lenient(methods)
    return setmetatable(methods or {}, {__index = function(_, name)
        return type(name) == "string" and name:match("^%l+%u") and nothing or ({
            play = nothing, stop = nothing, pause = nothing, send = nothing, set = nothing, clear = nothing,
            release = nothing, flush = nothing, update = nothing, emit = nothing, start = nothing, seek = nothing,
            reset = nothing, draw = nothing, print = nothing, push = nothing, pop = nothing, origin = nothing})[name]
    end})
end

---@type fun(...: any): function
local function always(...)
    local values = {...}
    return function() return unpack(values) end
end

---@type fun(width: number, height: number, more: table?): table
local function sized(width, height, more)
    local object = lenient(more)
    object.getWidth, object.getHeight, object.getDimensions = always(width), always(height), always(width, height)
    return object
end

---@type fun(source: any): table
local function newImage(source)
    local head = type(source) == "string" and love.filesystem.read(source, 24)
    if head and head:sub(2, 4) == "PNG" then
        local width, height = love.data.unpack(">I4I4", head, 17)
        return sized(width, height)
    end
    local pixels = type(source) == "string" and love.image.newImageData(source) or source
    return sized(pixels:getWidth(), pixels:getHeight())
end

---@type fun(window: table)
local function fakeDevices(window)
    local font = lenient({getHeight = always(12), getWidth = function(_, text) return 8 * #tostring(text) end,
                          getWrap = function(_, text, limit) return limit, {text} end})
    local function newSource() return lenient({clone = function(self) return self end, getVolume = always(1)}) end
    love.graphics = setmetatable({
        newImage = newImage, newFont = always(font), newImageFont = always(font), getFont = always(font),
        newCanvas = function(width, height) return sized(width or window.width, height or window.height) end,
        newQuad = function(x, y, width, height) return lenient({getViewport = always(x, y, width, height)}) end,
        getWidth = function() return window.width end, getHeight = function() return window.height end,
        getDimensions = function() return window.width, window.height end, getColor = always(1, 1, 1, 1),
        isCreated = always(true), getDPIScale = always(1),
    }, {__index = function(_, name)
        return name:match("^new") and function() return sized(0, 0, {add = always(1)}) end or nothing
    end})
    love.window = lenient({
        setMode = function(width, height) window.width, window.height = width, height return true end,
        getMode = function() return window.width, window.height, {} end, hasFocus = always(true),
        getDesktopDimensions = always(1920, 1080), getDPIScale = always(1),
    })
    love.audio, love.sound = lenient({newSource = newSource}), lenient({newSoundData = newSource})
    love.joystick = lenient({getJoysticks = always({}), getJoystickCount = always(0)})
    love.touch = lenient({getTouches = always({})})
    love.event = lenient({quit = function() machine.hasQuit = true end,
                          push = function(name) machine.hasQuit = machine.hasQuit or name == "quit" end})
    local pointer = machine.pointer
    love.mouse = lenient({getX = function() return pointer[1] end, getY = function() return pointer[2] end,
                          getPosition = function() return pointer[1], pointer[2] end,
                          isDown = function() return pointer[3] end})
    local function isDown(...)
        for _, key in ipairs(type(...) == "table" and ... or {...}) do
            if machine.held[key] then return true end
        end
        return false
    end
    love.keyboard = lenient({isDown = isDown, isScancodeDown = isDown, getKeyFromScancode = tostring,
                             getScancodeFromKey = tostring})
end

local function fakeTimeAndChance()
    local function now() return machine.frame * DT end
    local time = os.time
    love.timer = lenient({getTime = now, getDelta = always(DT), getAverageDelta = always(DT), getFPS = always(60),
                          step = always(DT), sleep = nothing})
    rawset(os, "clock", now)
    rawset(os, "time", function(date) return date and time(date) or 1700000000 + math.floor(now()) end)
    rawset(os, "exit", love.event.quit)
    math.randomseed(1)
    love.math.setRandomSeed(1)
end

local function keepSavesInMemory()
    local files, real = {}, {}
    for name, original in pairs(love.filesystem) do real[name] = original end
    local function write(path, data)
        files[path] = type(data) == "string" and data or data:getString()
        return true
    end
    for name, kept in pairs({
        read = function(path) return files[path], #files[path] end,
        getInfo = function(path) return {type = "file", size = #files[path]} end,
        load = function(path) return loadstring(files[path], "@" .. path) end,
        lines = function(path) return files[path]:gmatch("[^\r\n]+") end,
    }) do
        love.filesystem[name] = function(path, ...)
            if files[path] then return kept(path) end
            return real[name](path, ...)
        end
    end
    love.filesystem.write, love.filesystem.setIdentity = write, nothing
    love.filesystem.createDirectory = always(true)
    love.filesystem.append = function(path, data) return write(path, (love.filesystem.read(path) or "") .. data) end
    love.filesystem.remove = function(path) files[path] = nil return true end
end

---@type fun(name: string, ...: any)
local function call(name, ...)
    if love[name] then love[name](...) end
end

---Loads the game. What it prints goes to standard error.
function machine.start()
    io.output(io.stderr)
    rawset(io, "stdout", io.stderr)
    rawset(_G, "arg", {})
    rawset(_G, "print", function(...)
        for index = 1, select("#", ...) do io.write(index > 1 and "\t" or "", tostring((select(index, ...)))) end
        io.write("\n")
    end)
    local settings = {window = {width = 800, height = 600}, modules = {}, audio = {}}
    love.filesystem.load("conf.lua")()
    call("conf", settings)
    love.handlers = {} -- libraries of game states learn the names of the callbacks from it
    for name in ("keypressed keyreleased mousepressed mousereleased"):gmatch("%a+") do
        love.handlers[name] = function(...) call(name, ...) end
    end
    fakeDevices(settings.window or {width = 800, height = 600})
    fakeTimeAndChance()
    keepSavesInMemory()
    assert(love.filesystem.load("main.lua"))()
    call("load", {}, {})
end

---Runs frames with some keys held.
---@type fun(keys: string[], frames: integer)
function machine.hold(keys, frames)
    local before, held = machine.held, {}
    for _, key in ipairs(keys) do held[key], held[#held + 1] = true, not held[key] and key or nil end
    machine.held = held
    for _, key in ipairs(before) do
        if not held[key] then call("keyreleased", key, key) end
    end
    for _, key in ipairs(held) do
        if not before[key] then call("keypressed", key, key, false) end
    end
    for _ = 1, machine.hasQuit and 0 or frames do
        machine.frame = machine.frame + 1
        call("update", DT)
    end
end

---Gets past a title screen.
---@type fun(opening: string)
function machine.perform(opening)
    if opening == "a click" then
        local pointer = machine.pointer
        pointer[1], pointer[2] = love.graphics.getWidth() / 2, love.graphics.getHeight() / 2
        for _, event in ipairs({"mousepressed", "mousereleased"}) do
            pointer[3] = event == "mousepressed"
            call(event, pointer[1], pointer[2], 1, false, 1)
            machine.hold({}, 2)
        end
    elseif opening ~= "" and opening ~= "a wait" then
        for key in opening:gmatch("[^ ,]+") do
            machine.hold({key}, 2)
            machine.hold({}, 60)
        end
    end
    machine.hold({}, opening == "a wait" and 300 or opening == "a click" and 60 or 0)
end

return machine
