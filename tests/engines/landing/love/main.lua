-- love . MAP DROPS bump|box2d draws the map, and prints the height at which each box comes to rest.
local json, loaders = require("dkjson"), require("load_map")

---@type table<string, fun(path: string, x: number, y: number, w: number, h: number, speed: number): number>
local drop = {}

function drop.bump(path, x, y, w, h, speed)
    local world = require("bump").newWorld()
    local map, filter = loaders.bump(path, world)
    map:draw()
    local hero = world:add({}, x, y, w, h)
    for frame = 1, 120 do x, y = world:move(hero, x, y + (speed + 10 * frame) / 60, filter) end
    return y
end

function drop.box2d(path, x, y, w, h, speed)
    local world = love.physics.newWorld(0, 600)
    loaders.box2d(path, world)
    local body = love.physics.newBody(world, x + w / 2, y + h / 2, "dynamic")
    love.physics.newFixture(body, love.physics.newRectangleShape(w, h))
    -- It is held on a rail, as it would otherwise slide down a slope.
    local rail = love.physics.newBody(world)
    love.physics.newPrismaticJoint(rail, body, x + w / 2, y + h / 2, 0, 1):setLimitsEnabled(false)
    body:setLinearVelocity(0, speed)
    for _ = 1, 120 do world:update(1 / 60) end
    return body:getY() - h / 2
end

function love.run()
    local path, drops, library = unpack(love.arg.parseGameArguments(arg))
    local heights = {}
    for index, start in ipairs(json.decode(drops)) do heights[index] = drop[library](path, unpack(start)) end
    print(json.encode(heights))
    return function() return 0 end
end

---@param message string
function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end
