---Adds workers' changes to the engine's rollback, under the name of the player whose work they were. The engine
---names only a player whose packet it is handling, so these are kept in a journal of our own.
local rollback = {}
fortress.rollback = rollback

local S = fortress.S
local expect, store = fortress.expect, fortress.store

local IS_ON = core.settings:get_bool("enable_rollback_recording", false)
-- The journal is saved in pages, each closed when it holds this many changes or this much metadata.
local PAGE_CHANGES, PAGE_BYTES = 256, 64 * 1024
local KEEP_SECONDS, PURGE_INTERVAL = 30 * 24 * 3600, 3600
-- Loose ground that a job brings down is followed this far up.
local LOOSE_LIMIT = 16
-- The engine counts it as a failure when the player has done nothing by hand.
local ENGINE_HAS_NONE = "Nothing to do."

---One node's change, in the form that `core.rollback_get_node_actions` gives.
---@class NodeAction
---@field actor string
---@field pos Pos
---@field time integer
---@field oldnode {name: string, param2: integer}
---@field newnode {name: string, param2: integer}
---@field meta string? The old node's, serialized and in Base64, since it can hold any bytes.

---@type {key: string, actions: NodeAction[], bytes: integer}?
local open_page
---@type fun(player_name: string)[]
local listeners = {}

---@param listener fun(player_name: string) Called when a player's actions are rolled back.
function rollback.register_on_revert(listener)
	table.insert(listeners, listener)
end

---@return {name: string, param2: integer}
local function decode_node(data)
	return { name = expect.text(data.name), param2 = expect.count(data.param2) }
end

---@return NodeAction[]
local function decode(data)
	return expect.list(data.actions, function(action)
		return {
			actor = expect.text(action.actor),
			pos = expect.position(action.pos),
			time = expect.count(action.time),
			oldnode = decode_node(action.oldnode),
			newnode = decode_node(action.newnode),
			meta = action.meta and expect.text(action.meta),
		}
	end)
end

store.define("rollback", decode)

---@param action NodeAction
local function add(action)
	if not open_page or #open_page.actions >= PAGE_CHANGES or open_page.bytes >= PAGE_BYTES then
		open_page = { key = ("rollback:p%010d"):format(store.next_number("rollback")), actions = {}, bytes = 0 }
	end
	local actions = open_page.actions
	table.insert(actions, action)
	open_page.bytes = open_page.bytes + #(action.meta or "")
	store.save(open_page.key, function()
		return { actions = actions }
	end)
end

---@param pos Pos
---@return string
local function encode_meta(pos)
	local meta = core.get_meta(pos):to_table()
	for _, list in pairs(meta.inventory) do
		for slot, stack in ipairs(list) do
			list[slot] = stack:to_string()
		end
	end
	return core.encode_base64(core.serialize(meta))
end

---The cells that work on one can change: those around it, and the loose ground above.
---@param pos Pos
---@return {pos: Pos, node: table, meta: string?}[]
local function snapshot(pos)
	local cells, has_meta = {}, {}
	for _, place in ipairs(core.find_nodes_with_meta(vector.subtract(pos, 1), vector.add(pos, 1))) do
		has_meta[fortress.grid.key_of(place)] = true
	end
	local function note(place)
		local cell = { pos = place, node = core.get_node(place) }
		if has_meta[fortress.grid.key_of(place)] then
			cell.meta = encode_meta(place)
		end
		table.insert(cells, cell)
	end
	for y = -1, 1 do
		for z = -1, 1 do
			for x = -1, 1 do
				note(vector.offset(pos, x, y, z))
			end
		end
	end
	for y = 2, LOOSE_LIMIT do
		if core.get_item_group(core.get_node(vector.offset(pos, 0, y - 1, 0)).name, "falling_node") == 0 then
			break
		end
		note(vector.offset(pos, 0, y, 0))
	end
	return cells
end

---Does some work at a position, and notes what it changes if the server records rollbacks.
---@generic T
---@param player_name string
---@param pos Pos
---@param work fun(): T
---@return T
function rollback.record(player_name, pos, work)
	if not IS_ON then
		return work()
	end
	local before = snapshot(pos)
	local result = work()
	for _, old in ipairs(before) do
		local node = core.get_node(old.pos)
		if node.name ~= old.node.name or node.param2 ~= old.node.param2 then
			local actor = "player:" .. player_name
			add({ actor = actor, pos = old.pos, time = os.time(), oldnode = old.node, newnode = node, meta = old.meta })
		end
	end
	return result
end

if not IS_ON then
	return
end

---The journal's actions of the last seconds that pass a test, the newest first.
---@param seconds number
---@param test fun(action: NodeAction): boolean
---@return NodeAction[]
local function find_actions(seconds, test)
	store.flush()
	local keys = store.keys("rollback:")
	local since = os.time() - seconds
	local found = {}
	for i = #keys, 1, -1 do
		local actions = store.read(keys[i], decode) or {}
		for j = #actions, 1, -1 do
			if actions[j].time < since then
				return found
			elseif test(actions[j]) then
				table.insert(found, actions[j])
			end
		end
	end
	return found
end

---The engine guesses who made a change from who was last near it, so it may have the same one under any name.
---@param guess NodeAction
---@param action NodeAction
---@return boolean
local function is_same_change(guess, action)
	return vector.equals(guess.pos, action.pos)
		and math.abs(guess.time - action.time) <= 1
		and guess.oldnode.name == action.oldnode.name
		and guess.newnode.name == action.newnode.name
end

local get_node_actions = core.rollback_get_node_actions

---@param pos Pos
---@param range integer
---@param seconds number
---@param limit integer
---@return NodeAction[]
function core.rollback_get_node_actions(pos, range, seconds, limit)
	local min, max = vector.subtract(pos, range), vector.add(pos, range)
	local ours = find_actions(seconds, function(action)
		return vector.in_area(action.pos, min, max)
	end)
	local actions = {}
	for _, guess in ipairs(get_node_actions(pos, range, seconds, limit) or {}) do
		local is_ours = false
		for _, action in ipairs(ours) do
			is_ours = is_ours or is_same_change(guess, action)
		end
		if not is_ours then
			table.insert(actions, guess)
		end
	end
	table.insert_all(actions, ours)
	local order = table.key_value_swap(actions)
	table.sort(actions, function(a, b)
		if a.time ~= b.time then
			return a.time > b.time
		end
		return order[a] < order[b]
	end)
	for i = #actions, limit + 1, -1 do
		actions[i] = nil
	end
	return actions
end

---@param action NodeAction
---@param seconds number
---@return boolean
local function is_known_to_engine(action, seconds)
	for _, guess in ipairs(get_node_actions(action.pos, 0, seconds, 100) or {}) do
		if guess.actor == action.actor and is_same_change(guess, action) then
			return true
		end
	end
	return false
end

---@param pos Pos
---@return boolean
local function holds_items(pos)
	local inventory = core.get_meta(pos):get_inventory()
	for list in pairs(inventory:get_lists()) do
		if not inventory:is_empty(list) then
			return true
		end
	end
	return false
end

---Puts the old node back, with no callbacks, unless someone has since built there or put things in it.
---@param action NodeAction
---@return boolean is_undone
local function undo(action)
	core.load_area(action.pos)
	local name = core.get_node(action.pos).name
	local def = core.registered_nodes[name] or { groups = {} }
	local has_filled_hole = action.newnode.name == "air" and (def.buildable_to or def.groups.falling_node)
	if (name ~= action.newnode.name and not has_filled_hole) or not core.registered_nodes[action.oldnode.name] then
		return name == action.oldnode.name
	elseif holds_items(action.pos) then
		return false
	end
	core.swap_node(action.pos, action.oldnode)
	core.get_meta(action.pos):from_table(action.meta and core.deserialize(core.decode_base64(action.meta), true))
	return true
end

local revert_actions_by = core.rollback_revert_actions_by

---@param actor string
---@param seconds number
---@return boolean ok
---@return string[] log
function core.rollback_revert_actions_by(actor, seconds)
	local ours = find_actions(seconds, function(action)
		return action.actor == actor
	end)
	-- What the player did by hand may lie over the workers' changes, so those that fail get a second try after it.
	local left = {}
	for _, action in ipairs(ours) do
		if is_known_to_engine(action, seconds) or not undo(action) then
			table.insert(left, action)
		end
	end
	local ok, log = revert_actions_by(actor, seconds)
	if #ours == 0 then
		return ok, log
	elseif log[0] == ENGINE_HAS_NONE or log[1] == ENGINE_HAS_NONE then
		ok = true
		log = {}
	end
	local failures = 0
	for _, action in ipairs(left) do
		if not is_known_to_engine(action, seconds) and not undo(action) then
			failures = failures + 1
		end
	end
	for _, listener in ipairs(listeners) do
		listener(actor:match("^player:(.*)$"))
	end
	table.insert(log, S("Undid @1 of @2 changes by workers, and paused the player's plans.", #ours - failures, #ours))
	return ok and failures == 0, log
end

fortress.budget.every(PURGE_INTERVAL, function()
	for _, key in ipairs(store.keys("rollback:")) do
		local actions = store.read(key, decode) or {}
		if #actions > 0 and actions[#actions].time > os.time() - KEEP_SECONDS then
			return
		end
		store.delete(key)
	end
end)
