-- Find the key, and reach the exit. Usage: love . [LEVEL], with the level and the folder tilestep/ in this one.
-- The arrows move and Space jumps. Hold Backspace to rewind. R writes game.jsonl, for
-- `tilestep LEVEL --recording game.jsonl`.
local tilestep = require("tilestep")

local ZOOM, BAR, FRAME = 3, 40, 1 / 60
---@type tilestep.Simulation, string
local game, folder
local past, owed, pictures, arts = {}, 0, {}, {}

---@param arguments string[]
function love.load(arguments)
    local path = arguments[1] or "examples/vault.json"
    local level = assert(tilestep.load(path))
    game, folder = tilestep.newSimulation(level), path:match("^(.-)[^/]*$")
    love.window.setMode(level.cols * level.tileWidth * ZOOM, level.rows * level.tileHeight * ZOOM + BAR)
    love.graphics.setDefaultFilter("nearest")
    love.graphics.setBackgroundColor(0.125, 0.094, 0.157)
    love.graphics.setNewFont(20)
end

---@param key string
function love.keypressed(key)
    if key == "r" then assert(game:writeRecording("game.jsonl")) end
end

local function advance()
    local isDown = love.keyboard.isDown
    if not isDown("backspace") then
        table.insert(past, game:save(#past == 600 and table.remove(past, 1) or nil))
        game:step({left = isDown("left"), right = isDown("right"), up = isDown("up"), down = isDown("down"),
                   jump = isDown("space")})
    elseif #past > 0 then
        game:restore(table.remove(past))
    end
end

---@param seconds number
function love.update(seconds)
    owed = math.min(owed + seconds, 0.25)
    while owed >= FRAME do
        owed = owed - FRAME
        advance()
    end
end

---@type fun(name: string, rect: number[], x: number, y: number, flipped?: boolean)
local function drawPicture(name, rect, x, y, flipped)
    if not pictures[name] then
        local image = love.graphics.newImage(((folder .. name):gsub("[^/]+/%.%./", "")))
        pictures[name] = {image = image, quad = love.graphics.newQuad(0, 0, 1, 1, image:getDimensions())}
    end
    pictures[name].quad:setViewport(unpack(rect))
    love.graphics.draw(pictures[name].image, pictures[name].quad, math.floor(x + 0.5) + (flipped and rect[3] or 0),
        math.floor(y + 0.5), 0, flipped and -1 or 1, 1)
end

---@param art table
local function drawScenery(art)
    for _, layer in ipairs(art.layers or {}) do
        for _, sheet in ipairs(art.tilesets) do
            local w, h = sheet.tile_width, sheet.tile_height
            for row, cells in ipairs(layer.cells) do
                for col, number in ipairs(cells) do
                    local tile = number - sheet.first_number
                    if tile >= 0 and tile < sheet.tile_count then
                        local rect = {tile % sheet.columns * w, math.floor(tile / sheet.columns) * h, w, h}
                        drawPicture(sheet.image, rect, (col - 1) * w, (row - 1) * h)
                    end
                end
            end
        end
    end
end

---@param hero tilestep.Entity
local function drawEntities(hero)
    local x, y = hero.x + hero.w / 2, hero.y + hero.h
    local ground = game:raycast(x, y, x, y + 100, {solidOnly = true, asker = hero.name})
    love.graphics.setColor(0, 0, 0, 0.6)
    if ground then love.graphics.ellipse("fill", ground.x, ground.y, 5, 1.5) end
    love.graphics.setColor(1, 1, 1)
    local entities = game:entities()
    for index = #entities, 1, -1 do
        local entity = entities[index]
        local sprite = entity.alive and entity.present and game:describe(entity.name).sprite
        if sprite then
            local dx, dy = unpack(sprite.offset or {0, 0})
            drawPicture(sprite.image, sprite.rect or {0, 0, entity.w, entity.h}, entity.x + dx, entity.y + dy,
                entity.facesLeft)
        end
    end
end

---@param hero tilestep.Entity
---@return string
local function status(hero)
    local parts, goal = {}, "Find the exit. Backspace rewinds."
    for name, count in pairs(game:items()) do parts[#parts + 1] = name .. ": " .. count end
    table.sort(parts)
    for _, target in ipairs(game:inArea(hero.x, hero.y, hero.w, hero.h, {map = false})) do
        if target.name == "exit" then goal = "You are out!" end
    end
    parts[#parts + 1] = goal
    return table.concat(parts, "    ")
end

function love.draw()
    local hero, room = game:entity("hero"), game:room()
    arts[room] = arts[room] or game:level():describe()
    love.graphics.print(status(hero), 12, 8)
    love.graphics.translate(0, BAR)
    love.graphics.scale(ZOOM)
    drawScenery(arts[room])
    drawEntities(hero)
end
