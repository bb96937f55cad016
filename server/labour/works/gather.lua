---Felling trees and harvesting.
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
	verb = "Felling",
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
	verb = "Harvesting",
	seconds = 0.5,
	is_done = function(_, node)
		return not node.unknown and not fortress.game.crop(node.name)
	end,
	result = dig.result,
	perform = function(_, act)
		local crop = assert(fortress.game.crop(core.get_node(act.pos).name), "the crop was ripe a moment ago")
		local gather = crop.picked and pick or dig.clear
		local problem = gather(act)
		if not problem and crop.seed and act.record.items[crop.seed] then
			labour.build.place(act, crop.seed, 0)
		end
		return problem
	end,
}
