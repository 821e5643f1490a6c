-- A game with one fault: S dashes by setting the position. It uses bump.lua if USE_BUMP is set, and else love.physics.
local level = require("dkjson").decode((love.filesystem.read("level.json")))
local bump = os.getenv("USE_BUMP") and require("bump")
local world = bump and bump.newWorld() or love.physics.newWorld(0, 1000)
local player, moth = {fall = 0}, {x = 100, y = 40}

---@type fun(x: number, y: number)
local function place(x, y)
    if bump then world:update(player, x, y) else player.body:setPosition(x + 6, y + 7) end
end

---@type fun(): number, number
local function corner()
    if bump then return world:getRect(player) end
    return player.body:getX() - 6, player.body:getY() - 7
end

function love.load()
    print('{"a print": "that looks like an answer"}')
    assert(not love.filesystem.getInfo("saved.txt") and love.filesystem.write("saved.txt", "1"))
    player.picture = love.graphics.newImage("hero.png")
    local width, height = player.picture:getDimensions()
    for row, ids in ipairs(level.grid) do
        for col, id in ipairs(ids) do
            if id == 1 and bump then world:add(row * 100 + col, col * 16 - 16, row * 16 - 16, 16, 16) end
            if id == 1 and not bump then
                local body = love.physics.newBody(world, col * 16 - 8, row * 16 - 8)
                love.physics.newFixture(body, love.physics.newRectangleShape(16, 16))
            end
        end
    end
    if bump then return world:add(player, 32, 114, width, height) end
    player.body = love.physics.newBody(world, 38, 120, "dynamic")
    love.physics.newFixture(player.body, love.physics.newCircleShape(6))
end

---@param key string
function love.keypressed(key)
    local x, y = corner()
    if key == "s" and x > 200 and x < 212 then place(x + 40, y) end
end

---@param dt number
function love.update(dt)
    moth.x = moth.x + love.math.random(-1, 1) + math.random(-1, 1)
    local speed = (love.keyboard.isDown("d") and 120 or 0) - (love.keyboard.isDown("a") and 120 or 0)
    local x, y = corner()
    local fall = bump and player.fall + 1000 * dt or select(2, player.body:getLinearVelocity())
    player.fall = love.keyboard.isDown("z") and y > 113 and y < 116 and -330 or fall
    if bump then
        local _, reached = world:move(player, x + speed * dt, y + player.fall * dt)
        player.fall = reached == y + player.fall * dt and player.fall or 0
    else
        player.body:setLinearVelocity(speed, player.fall)
        world:update(dt)
    end
    if y > 160 then place(32, 114) end
end
