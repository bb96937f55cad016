---A write-ahead log of saved records. The engine commits mod storage only every few seconds, while a line written
---here outlives a killed server at once.
local journal = {}
fortress.journal = journal

local NEWER = core.get_worldpath() .. "/fortress_journal.txt"
local OLDER = core.get_worldpath() .. "/fortress_journal_older.txt"
local VERSION = "1"

---Seconds within which the engine has saved a change to the map, with room to spare.
journal.MAP_SECONDS = 2 * (tonumber(core.settings:get("server_map_save_interval")) or 5.3) + 2
-- Mod storage is first committed ten seconds after the start, and then as often as the map.
local ROTATION_SECONDS = math.max(60, 2 * journal.MAP_SECONDS)

---@type file*?
local file
local opened = 0

---@param path string
---@param apply fun(key: string, text: string)
---@return boolean exists
local function replay(path, apply)
	local old = io.open(path, "rb")
	if not old then
		return false
	end
	-- A line that the kill cut short lacks its closing tab.
	for line in old:lines() do
		local version, key, text = line:match("^(%d+)\t([^\t]+)\t([^\t]*)\t$")
		if version == VERSION then
			apply(key, text)
		end
	end
	old:close()
	return true
end

local function open()
	file = assert(io.open(NEWER, "ab"))
	opened = fortress.budget.now()
	-- This ends any line that was cut short.
	file:write("\n")
	file:flush()
end

---Goes through what the last run wrote, if that did not stop cleanly, and starts this run's journal.
---@param apply fun(key: string, text: string) The text is empty for a deletion.
---@return boolean was_interrupted
function journal.start(apply)
	local has_older = replay(OLDER, apply)
	local has_newer = replay(NEWER, apply)
	open()
	return has_older or has_newer
end

---@param key string
---@param text string It is empty for a deletion.
function journal.append(key, text)
	if file then
		-- Our own JSON has no tab or line end, and in a record that a host has edited they are only spacing.
		file:write(VERSION, "\t", key, "\t", (text:gsub("[\t\r\n]", " ")), "\t\n")
		file:flush()
	end
end

---Removes the journal, as the engine is about to commit everything.
function journal.finish()
	assert(file):close()
	file = nil
	os.remove(OLDER)
	os.remove(NEWER)
end

fortress.budget.every(1, function()
	if file and fortress.budget.now() - opened >= ROTATION_SECONDS then
		file:close()
		os.remove(OLDER)
		os.rename(NEWER, OLDER)
		open()
	end
end, "saving")
