---Saved state: small versioned records in mod storage, written a few seconds after they change.
local store = {}
fortress.store = store

local budget, journal = fortress.budget, fortress.journal

local VERSION = "1"
-- Changed records are written this many seconds apart. Tiles wait longer, since they cost far more than the others.
local SAVE_INTERVAL, TILE_INTERVAL, LAZY_INTERVAL = 3, 15, 60
local RECORD_LIMIT = 16 * 1024 * 1024
local KEPT, RESTORE = "^kept:(.*):%d+$", "restore:"

-- These are large and change all the time, and the loss of their last seconds does no harm.
local UNJOURNALED = { tile = true, traffic = true, trails = true, rollback = true }

local storage = core.get_mod_storage()
---@type table<string, fun(): table>
local unsaved = {}
---@type table<string, fun(): table>
local postponed = {}
---@type string[]? The keys that have been saved inside `together`.
local batch
---@type table<string, fun(data: table): any> By the first word of a key.
local decoders = {}
---@type table<integer, boolean> Fortresses whose records have been deleted. Their coroutines may still try to save.
local deleted = {}

---@type fun()[]
local closers = {}

---Whether the last run ended without saving, so that the records and the map may disagree.
store.interrupted = journal.start(function(key, text)
	storage:set_string(key, text)
end) or storage:contains("running")
storage:set_int("running", 1)

---@param key string
---@return string
local function kind_of(key)
	return key:match("^[^:]*")
end

---@param key string
---@param text string Empty to delete it.
local function put(key, text)
	if not UNJOURNALED[kind_of(key)] then
		journal.append(key, text)
	end
	storage:set_string(key, text)
end

---@param prefix string
---@return string[]
function store.keys(prefix)
	local found = {}
	for _, key in ipairs(storage:get_keys()) do
		if key:sub(1, #prefix) == prefix then
			table.insert(found, key)
		end
	end
	table.sort(found)
	return found
end

---Says how a kind of record is read, so that each can be checked before it is written or brought back.
---@param kind string How its keys begin.
---@param decode fun(data: table): any It throws on a bad record, and changes nothing.
function store.define(kind, decode)
	decoders[kind_of(kind)] = decode
end

---The fortress that a record belongs to. Its number is the first in the key.
---@param key string
---@return number?
local function fortress_id(key)
	local record = key:match("kept:(.*):%d+$") or key
	return tonumber((record .. ":"):match(":(%d+):"))
end

---@param key string
---@param text string
---@param why string
local function keep_aside(key, text, why)
	local copy = 1
	while storage:contains(("kept:%s:%d"):format(key, copy)) do
		copy = copy + 1
	end
	local kept = ("kept:%s:%d"):format(key, copy)
	put(kept, text)
	put(key, "")
	table.insert(store.kept, kept)
	core.log("warning", ("[fortress] Saved record %s is kept aside as %s: %s"):format(key, kept, why))
end

---@param text string
---@param decode fun(data: table): any
local function parse(text, decode)
	assert(#text <= RECORD_LIMIT, "it is too large")
	local version, json = text:match("^(%d+) (.*)$")
	assert(version == VERSION, "its format is not version " .. VERSION)
	local data, problem = core.parse_json(json, nil, true)
	assert(type(data) == "table", problem or "it is not an object")
	return decode(data)
end

---Why some text could not be read as the record of a key.
---@param key string
---@param text string
---@return string? problem
local function check(key, text)
	local ok, problem = pcall(parse, text, decoders[kind_of(key)] or type)
	if not ok then
		-- The place in our code would mean nothing to a host.
		return (tostring(problem):gsub("^.-%.lua:%d+: ", ""))
	end
end

---Writes a changed record. If it could not be read back, the last good one stays.
---@param key string
local function write(key)
	local encode = unsaved[key]
	unsaved[key] = nil
	if not encode or deleted[fortress_id(key)] then
		return
	end
	local json, problem = core.write_json(encode())
	local text = VERSION .. " " .. (json or "")
	problem = problem or check(key, text)
	if problem then
		core.log("error", ("[fortress] Record %s was not saved, as it could not be read back: %s"):format(key, problem))
	else
		put(key, text)
	end
end

---Reads a record. One that is unreadable, or that `decode` throws on, is moved aside and reported.
---@generic T
---@param key string
---@param decode fun(data: table): T
---@return T?
function store.read(key, decode)
	write(key)
	local text = storage:get(key)
	if not text then
		return nil
	end
	local ok, result = pcall(parse, text, decode)
	if ok then
		return result
	end
	keep_aside(key, text, tostring(result))
	return nil
end

---Marks a record as changed. `encode` is called when it is written.
---@param key string
---@param encode fun(): table
function store.save(key, encode)
	unsaved[key] = encode
	if batch then
		table.insert(batch, key)
	end
end

---Makes a change and writes what it saves at once. The engine commits between steps, so a killed server has all of
---it or none. Nothing pauses meanwhile.
---@param change fun()
function store.together(change)
	budget.call(function()
		batch = {}
		change()
		for _, key in ipairs(batch) do
			write(key)
		end
		batch = nil
	end)
end

---@param test fun(key: string): boolean
local function write_where(test)
	local keys = {}
	for key in pairs(unsaved) do
		if test(key) then
			table.insert(keys, key)
		end
	end
	for _, key in ipairs(keys) do
		write(key)
		budget.pause()
	end
end

---Writes the changes that a player is about to be told are accepted, so that they outlive a killed server.
function store.commit()
	write_where(function(key)
		local kind = kind_of(key)
		return not UNJOURNALED[kind] and kind ~= "worker" and kind ~= "positions"
	end)
end

---Like `save`, for what changes all the time and matters little. It is written within a minute, and at shutdown.
---@param key string
---@param encode fun(): table
function store.save_lazily(key, encode)
	postponed[key] = encode
end

---A saved list for each fortress, which is read when it is first needed.
---@generic T
---@param kind string
---@param decode fun(data: any): T Checks one entry.
---@return fun(fort: Fortress): T[] held
---@return fun(fort: Fortress) save Call after changing it.
function store.ledger(kind, decode)
	local lists = {}
	local function decode_all(data)
		return fortress.expect.list(data.list, decode)
	end
	store.define(kind, decode_all)
	local function held(fort)
		if not lists[fort] then
			lists[fort] = store.read(kind .. ":" .. fort.id, decode_all) or {}
		end
		return lists[fort]
	end
	local function save(fort)
		local record = { list = held(fort) }
		store.save(kind .. ":" .. fort.id, function()
			return record
		end)
	end
	return held, save
end

---@param key string
function store.delete(key)
	unsaved[key] = nil
	postponed[key] = nil
	put(key, "")
end

---@param close fun() Called at a clean stop, before the last records are written.
function store.register_on_close(close)
	table.insert(closers, close)
end

---Deletes every record of a fortress, for good.
---@param id integer
function store.delete_fortress(id)
	deleted[id] = true
	for _, key in ipairs(storage:get_keys()) do
		if fortress_id(key) == id then
			store.delete(key)
		end
	end
	store.kept = store.keys("kept:")
end

---Why a record that is kept aside still cannot be read.
---@param kept string One of `store.kept`.
---@return string? problem
function store.check_kept(kept)
	return check(kept:match(KEPT), storage:get_string(kept))
end

---Has a kept record brought back at the next start, when nothing has been worked out without it yet.
---@param kept string One of `store.kept`.
function store.restore(kept)
	put(RESTORE .. kept, "1")
end

---@param kept string One of `store.kept`.
---@return boolean
function store.is_restoring(kept)
	return storage:contains(RESTORE .. kept)
end

---@param kept string One of `store.kept`.
function store.discard(kept)
	store.delete(kept)
	store.delete(RESTORE .. kept)
	store.kept = store.keys("kept:")
end

---@param counter string
---@return integer number The last that `next_number` gave, or 0.
function store.last_number(counter)
	return storage:get_int("count:" .. counter)
end

---Counts up from 1 and never repeats, even when the counted record is lost.
---@param counter string
---@return integer
function store.next_number(counter)
	local number = store.last_number(counter) + 1
	put("count:" .. counter, ("%d"):format(number))
	return number
end

---Writes every changed record now.
function store.flush()
	write_where(function()
		return true
	end)
end

local function stop_postponing()
	for key, encode in pairs(postponed) do
		unsaved[key] = encode
		postponed[key] = nil
	end
end

---@type string[] Keys under which unreadable records are kept.
store.kept = store.keys("kept:")

for _, request in ipairs(store.keys(RESTORE)) do
	local kept = request:sub(#RESTORE + 1)
	local key = kept:match(KEPT)
	local text = storage:get(kept)
	if text then
		if storage:contains(key) then
			keep_aside(key, storage:get_string(key), kept .. " has been brought back in its place")
		end
		put(key, text)
	end
	store.discard(kept)
end

budget.every(LAZY_INTERVAL, stop_postponing)
budget.spawn(function()
	budget.enter("saving")
	local tiles_due = TILE_INTERVAL
	while true do
		budget.sleep(SAVE_INTERVAL)
		if budget.now() >= tiles_due then
			tiles_due = budget.now() + TILE_INTERVAL
			store.flush()
		else
			write_where(function(key)
				return kind_of(key) ~= "tile"
			end)
		end
	end
end)
core.register_on_shutdown(function()
	for _, close in ipairs(closers) do
		close()
	end
	stop_postponing()
	store.flush()
	storage:set_string("running", "")
	journal.finish()
end)
