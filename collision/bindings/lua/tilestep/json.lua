-- The JSON that passes between this package and its library. LuaJIT and LÖVE have none of their own.
local library = require((...):match("^(.*)%.") .. ".library")
local json = {}

---@param value any
---@return string
function json.encode(value)
    if type(value) == "string" then
        return '"' .. value:gsub('[%c"\\]', function(letter) return ("\\u%04x"):format(letter:byte()) end) .. '"'
    elseif type(value) == "number" and value - value == 0 then
        return ("%.17g"):format(value)
    elseif type(value) == "boolean" then
        return tostring(value)
    elseif type(value) ~= "table" then
        library.fail("expected a finite number, a string, a boolean or a table, found " .. tostring(value))
    end
    local parts, isList = {}, #value > 0
    for key, member in (isList and ipairs or pairs)(value) do
        parts[#parts + 1] = (isList and "" or json.encode(tostring(key)) .. ":") .. json.encode(member)
    end
    return (isList and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

local ESCAPES, WORDS = {b = "\b", f = "\f", n = "\n", r = "\r", t = "\t"}, {["true"] = true, ["false"] = false}

---The library writes \u only for control characters.
---@type fun(text: string, at: integer): string, integer
local function readString(text, at)
    local parts = {}
    while true do
        local plain, mark, after = text:match('^([^"\\]*)(.)()', at)
        parts[#parts + 1] = plain
        if mark == '"' then return table.concat(parts), after end
        local letter = text:sub(after, after)
        local code = letter == "u" and tonumber(text:sub(after + 1, after + 4), 16)
        parts[#parts + 1], at = code and string.char(code) or ESCAPES[letter] or letter, after + (code and 5 or 1)
    end
end

---The value at a place in the text, and the place after it. Commas and colons count as spaces.
---@param text string
---@param at integer
---@return any, integer
local function readValue(text, at)
    local first, after = text:match("^[%s,:]*(.)()", at)
    if first == '"' then return readString(text, after) end
    if first ~= "{" and first ~= "[" then
        local word, finish = text:match("^([%w.+-]+)()", after - 1)
        return tonumber(word) or WORDS[word], finish
    end
    local result, count = {}, 0
    while not text:match("^%s*[]}]", after) do
        count = count + 1
        ---@type any
        local key = count
        if first == "{" then key, after = readValue(text, after) end
        result[key], after = readValue(text, after)
    end
    return result, text:match("^%s*.()", after)
end

---Reads what the library has written, which is always valid. A null is nil.
---@param text string
---@return any
function json.decode(text)
    return (readValue(text, 1))
end

return json
