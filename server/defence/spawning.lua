---Brings crawlers out of the dark, on ground that workers can walk.

defence.HAS_CRAWLERS = core.settings:get_bool("enable_damage", true)
	and core.settings:get_bool("defence_crawlers", not core.settings:get_bool("only_peaceful_mobs", false))
-- In a game with hostiles of its own, only wealth draws crawlers, unless the host has asked for them.
local LEAST_PACK = core.settings:get_bool("defence_crawlers", not fortress.game.has_hostiles) and 1 or 0
local SPAWN_INTERVAL = fortress.setting("defence_crawler_interval", 300, 1, 86400)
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
---@param most integer No more than this many may be about at once.
local function try_to_spawn(fort, most)
	local workers = labour.live_workers(fort)
	if #workers == 0 or defence.count_crawlers(fort) >= most or not fortress.members.any_online(fort) then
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

---How many crawlers may come together.
---@param menace integer
---@return integer
function defence.pack_size(menace)
	return LEAST_PACK + menace
end

if defence.HAS_CRAWLERS then
	labour.register_periodic(SPAWN_INTERVAL, function(fort)
		local size = defence.pack_size(defence.menace_of(fort))
		for _ = 1, size do
			fortress.budget.call(try_to_spawn, fort, size + 1)
			fortress.budget.pause()
		end
	end)
end
