---Work on plants: felling and harvesting for plans, and what mods have a worker do in a duty.
local gather = {}
labour.gather = gather

local S = fortress.S
local dig, grid, terrain = labour.dig, fortress.grid, fortress.terrain

local TRUNK_LIMIT, BRANCH_LENGTH = 128, 5

---@param node Node
---@return boolean
function labour.is_trunk(node)
	return core.get_item_group(node.name, "tree") > 0
end

---Whether a log's column stands on the ground, as a trunk does and a branch does not.
---@param name string
---@return boolean?
local function is_rooted(name, x, y, z)
	while terrain.exact(x, y, z).name == name do
		y = y - 1
	end
	return terrain.exact(x, y, z).floor
end

---The logs of the tree that stands on a cell, the lowest first. Other trunks that touch it are left out.
---@param foot Pos
---@return Pos[]
local function find_logs(foot)
	local name = terrain.exact(foot.x, foot.y, foot.z).name
	local logs, tried = { foot }, { [grid.key_of(foot)] = true }
	local function try(x, y, z)
		local key, aside = grid.key(x, y, z), math.max(math.abs(x - foot.x), math.abs(z - foot.z))
		local is_log = not tried[key] and aside <= BRANCH_LENGTH and terrain.exact(x, y, z).name == name
		if is_log and (aside <= 1 or not is_rooted(name, x, y, z)) then
			table.insert(logs, vector.new(x, y, z))
		end
		tried[key] = true
	end
	for _, log in ipairs(logs) do
		if #logs >= TRUNK_LIMIT then
			break
		end
		for y = log.y, log.y + 1 do
			for z = log.z - 1, log.z + 1 do
				for x = log.x - 1, log.x + 1 do
					try(x, y, z)
				end
			end
		end
	end
	return logs
end

---A tree comes down log by log from the top, all from its foot. Its leaves are left to the game.
labour.works.chop = {
	verb = S("Felling"),
	sign = "chop",
	category = "gather",
	is_done = function(_, node)
		return not node.unknown and not labour.is_trunk(node)
	end,
	digs = labour.is_trunk,
	result = dig.result,
	target = function(job, fort)
		job.logs = job.logs or find_logs(job.pos)
		while #job.logs > 1 do
			local log = job.logs[#job.logs]
			local stands = labour.is_trunk(terrain.exact(log.x, log.y, log.z))
			if
				stands
				and grid.contains(fort.claim, log.x, log.y, log.z)
				and not fortress.is_protected(log, job.plan.by)
			then
				return log
			end
			table.remove(job.logs)
		end
		return job.pos
	end,
	perform = function(_, act)
		return dig.clear(act)
	end,
}

---@param act Act
---@return string? problem
local function pick(act)
	local node = core.get_node(act.pos)
	local player = fortress.fake_player(act.planner, act.record.pos, act.pos)
	local pointed = { type = "node", under = vector.copy(act.pos), above = vector.offset(act.pos, 0, 1, 0) }
	local on_rightclick = core.registered_nodes[node.name].on_rightclick
	dig.call(act, on_rightclick, vector.copy(act.pos), node, player, ItemStack(), pointed)
	if core.get_node(act.pos).name == node.name then
		return dig.FAILED
	end
end

labour.works.harvest = {
	verb = S("Harvesting"),
	sign = "farm",
	category = "gather",
	seconds = 0.5,
	is_done = function(_, node)
		return not node.unknown and not fortress.game.crop(node.name)
	end,
	result = dig.result,
	perform = function(_, act)
		local crop = assert(fortress.game.crop(core.get_node(act.pos).name), "the crop was ripe a moment ago")
		local take = crop.picked and pick or dig.clear
		local problem = take(act)
		if not problem and crop.seed and act.record.items[crop.seed] then
			labour.build.place(act, crop.seed, 0)
		end
		return problem
	end,
}

---Has a worker change one cell outside any plan, with a player's rights.
---@param worker Worker
---@param pos Pos
---@param player_name string
---@param perform fun(act: Act): string?
---@return string? problem
local function act_on(worker, pos, player_name, perform)
	local fort = worker.fort
	local problem = fortress.rights.problem(fort, player_name) or fortress.claims.check(fort, pos.x, pos.y, pos.z)
	if problem then
		return problem
	elseif fortress.is_protected(pos, player_name) then
		return S("This place is protected")
	end
	problem = fortress.rollback.record(player_name, pos, function()
		return perform({ fort = fort, record = worker.record, planner = player_name, pos = vector.copy(pos) })
	end)
	fortress.recovery.save_load(fort, worker.record)
	worker:sense(pos.x, pos.y, pos.z)
	return problem
end

---Digs a node. The worker keeps its drops.
---@param worker Worker
---@param pos Pos
---@param player_name string
---@return string? problem
function gather.clear(worker, pos, player_name)
	return act_on(worker, pos, player_name, dig.clear)
end

---Places a carried item on the ground under a cell.
---@param worker Worker
---@param pos Pos
---@param item string
---@param player_name string
---@return string? problem
function gather.plant(worker, pos, item, player_name)
	assert(worker.record.items[item], "a worker can plant only what it carries")
	return act_on(worker, pos, player_name, function(act)
		return labour.build.place(act, item, 0)
	end)
end

---Uses a carried hoe on the top of a node.
---@param worker Worker
---@param pos Pos
---@param hoe string A key of `record.items`.
---@param player_name string
---@return string? problem
function gather.till(worker, pos, hoe, player_name)
	assert(worker.record.items[hoe], "a worker can till only with a hoe that it carries")
	return act_on(worker, pos, player_name, function(act)
		local before, def = core.get_node(pos).name, ItemStack(hoe):get_definition()
		local player = fortress.fake_player(player_name, act.record.pos, pos)
		local pointed = { type = "node", under = vector.copy(pos), above = vector.offset(pos, 0, 1, 0) }
		player.wielded = ItemStack(hoe)
		-- Games differ in which button tills.
		local ok, left = dig.call(act, def.on_use or def.on_place, ItemStack(hoe), player, pointed)
		if dig.WEARS then
			fortress.roster.take(act.record, hoe, 1)
			fortress.roster.give(act.record, ItemStack(left or player.wielded))
		end
		if core.get_node(pos).name == before then
			return ok and S("@1 cannot be tilled", fortress.nodes.label(before)) or dig.FAILED
		end
	end)
end

---Picks up the items around a cell that pass a test, unless a stranger dropped them or they lie out of bounds.
---@param worker Worker
---@param pos Pos
---@param radius number
---@param test fun(item: string): any
---@param player_name string
function gather.pick_up(worker, pos, radius, test, player_name)
	dig.pick_up(worker.record, pos, radius, function(object, entity)
		local place = object:get_pos()
		return test(ItemStack(entity.itemstring):get_name())
			and labour.belongings.whose(worker.fort, entity) ~= "stranger's"
			and terrain.is_clear_between(pos, place)
			and not fortress.is_protected(vector.round(place), player_name)
	end)
	fortress.recovery.save_load(worker.fort, worker.record)
end
