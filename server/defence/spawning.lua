---Brings crawlers out of the dark, on ground that workers can walk.

local IS_ENABLED = core.settings:get_bool("enable_damage", true)
	and core.settings:get_bool("defence_crawlers", not fortress.game.has_hostiles)
local SPAWN_INTERVAL = fortress.setting("defence_crawler_interval", 300, 1, 86400)
local MAX_CRAWLERS = 2
local MAX_LIGHT = 5
local TRIES = 24
-- A crawler appears between these distances from the workers.
local MIN_DISTANCE, MAX_DISTANCE = 12, 28

---@param fort Fortress
---@param pos Pos
---@return boolean
local function can_spawn_at(fort, pos)
	local light = core.get_node_light(pos)
	if not light or light > MAX_LIGHT or not fortress.terrain.exact(pos.x, pos.y, pos.z).clear then
		return false
	end
	local _, distance = defence.nearest_worker(fort, pos)
	return distance >= MIN_DISTANCE
end

---@param fort Fortress
local function try_to_spawn(fort)
	local workers = labour.live_workers(fort)
	if #workers == 0 or defence.count_crawlers(fort) >= MAX_CRAWLERS then
		return
	end
	for _ = 1, TRIES do
		local centre = workers[math.random(#workers)].record.pos
		local x = centre.x + math.random(-MAX_DISTANCE, MAX_DISTANCE)
		local z = centre.z + math.random(-MAX_DISTANCE, MAX_DISTANCE)
		for _, pos in ipairs(labour.standing_cells(fort, x, z)) do
			if can_spawn_at(fort, pos) then
				defence.spawn_crawler(fort, pos)
				return
			end
		end
	end
end

if IS_ENABLED then
	labour.register_periodic(SPAWN_INTERVAL, function(fort)
		if fortress.members.any_online(fort) then
			fortress.budget.call(try_to_spawn, fort)
		end
	end)
end
