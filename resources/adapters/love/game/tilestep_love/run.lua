-- One run of the game, on a thread: either to find its hero, or to play until the next restart.
local task, results = ...
local json, answers = require("dkjson"), io.stdout
local machine = require("tilestep_love.machine")
local findHero, watcher = require("tilestep_love.guessing"), require("tilestep_love.watcher")

machine.start()
machine.perform(task.opening)
if not task.guess then
    local guess = findHero(task)
    if guess then
        guess.isAstray = watcher.isAstray(task, guess.path)
        results:push(guess)
    end
    return
end

answers:write(watcher.firstLine(task), "\n")
answers:flush()
for line in io.stdin:lines() do
    local request = json.decode(line)
    if type(request) ~= "table" or request.op ~= "tick" then
        results:push(line)
        return
    end
    local actions, keys = request.keys or {}, {}
    for _, action in ipairs(actions) do
        local key = task.guess.keys[action] or action
        keys[#keys + 1] = key ~= "" and key or nil
    end
    local actionsText = json.encode(actions)
    for _ = 1, request.frames or 1 do
        machine.hold(keys, 1)
        answers:write(watcher.line(actions, actionsText), "\n")
    end
    answers:flush()
end
