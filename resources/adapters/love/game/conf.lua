---@param settings table
function love.conf(settings)
    for _, name in ipairs({"audio", "graphics", "joystick", "keyboard", "mouse", "sound", "touch", "video", "window"}) do
        settings.modules[name] = false
    end
end
