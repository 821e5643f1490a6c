---@param settings table
function love.conf(settings)
    settings.window.title = "Find the exit"
    settings.modules.audio, settings.modules.sound = false, false
end
