-- Takes the place of main.lua, which becomes game.lua. Runs it with the keys of a line of standard input held in each
-- frame, then presses R and writes screenshot.png.
require("game")

function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end

function love.run()
    love.load({})
    for line in io.lines() do
        love.keyboard.isDown = function(key) return line:gsub("jump", "space"):find("%f[%a]" .. key) ~= nil end
        love.update(1 / 60)
    end
    love.graphics.clear(love.graphics.getBackgroundColor())
    love.draw()
    love.graphics.captureScreenshot(function(image)
        local file = assert(io.open("screenshot.png", "wb"))
        file:write(image:encode("png"):getString())
        file:close()
    end)
    love.graphics.present()
    love.keypressed("r")
    return function() return 0 end
end
