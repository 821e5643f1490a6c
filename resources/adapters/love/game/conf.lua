---@param settings table
function love.conf(settings)
    for name in ("audio graphics joystick keyboard mouse sound touch video window"):gmatch("%a+") do
        settings.modules[name] = false
    end
end
