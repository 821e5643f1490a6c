-- Loaders for a map from: tilestep convert LEVEL map.lua --for love. Each returns the map, to draw.
local sti, loaders = require("sti"), {}

---For bump.lua. Pass the second result to world:move() as its filter.
---@type fun(path: string, world: table): table, function
function loaders.bump(path, world)
    local map = sti(path, {"bump"})
    map:bump_init(world)
    return map, function(item, other)
        local _, y, _, height = world:getRect(item)
        local isPlank = other.properties and other.properties.one_way
        return (not isPlank or y + height <= other.y + 1e-6) and "slide" or nil
    end
end

---For love.physics.
---@type fun(path: string, world: table): table
function loaders.box2d(path, world)
    local map = sti(path, {"box2d"})
    map:box2d_init(world)
    world:setCallbacks(nil, nil, function(a, b, contact)
        for plank, other in pairs({[a] = b, [b] = a}) do
            local data, bottom = plank:getUserData(), select(4, other:getBoundingBox())
            local isPlank = type(data) == "table" and data.properties and data.properties.one_way
            local fall = math.max(select(2, other:getBody():getLinearVelocity()), 0) / 30
            if isPlank and bottom - fall > data.object.y + 2 then contact:setEnabled(false) end
        end
    end)
    return map
end

return loaders
