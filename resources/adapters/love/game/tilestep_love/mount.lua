-- love.filesystem refuses to mount a folder outside its own, but takes an archive in memory.

---@type fun(path: string): string?
local function contentOf(path)
    local file = io.open(path, "rb")
    local content = file and file:read("*a")
    if file then file:close() end
    return content
end

---An uncompressed zip archive. Sounds are left empty, as none is played. Nothing checks the checksums.
---@type fun(folder: string): string
local function archiveOf(folder)
    local command = "cd -- '%s' && find -L . -name .git -prune -o -type f -print0"
    local listing = assert(io.popen(command:format((folder:gsub("'", [['\'']])))))
    local files, index, offset = {}, {}, 0
    for name in listing:read("*a"):gmatch("%./(%Z+)") do
        local isSound = ({ogg = true, ogv = true, mp3 = true, wav = true, flac = true})[name:match("%w*$"):lower()]
        local content = not isSound and contentOf(folder .. "/" .. name) or ""
        local header = love.data.pack("string", "<HHHHHI4I4I4HH", 10, 0, 0, 0, 33, 0, #content, #content, #name, 0)
        index[#index + 1] = "PK\1\2\10\0" .. header .. love.data.pack("string", "<HHHI4I4", 0, 0, 0, 0, offset) .. name
        files[#files + 1] = "PK\3\4" .. header .. name .. content
        offset = offset + #files[#files]
    end
    listing:close()
    local directory = table.concat(index)
    return table.concat(files) .. directory .. "PK\5\6"
        .. love.data.pack("string", "<HHHHI4I4H", 0, 0, #index, #index, #directory, offset, 0)
end

---Puts a game's files, from a folder or a .love file, in front of the adapter's own.
---@param game string
return function(game)
    local archive = contentOf(game .. "/main.lua") and archiveOf(game) or contentOf(game)
    if archive and #archive > 0 then love.filesystem.mount(love.filesystem.newFileData(archive, "game.zip"), "/") end
    if love.filesystem.getRealDirectory("main.lua") ~= "game.zip" then
        error(("%s is not a folder or a .love file with a main.lua"):format(game), 0)
    end
end
