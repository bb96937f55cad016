---Brings crawlers out of the dark, on ground that workers can walk.

local budget = fortress.budget

local IS_WANTED = core.settings:get_bool("enable_damage", true)
	and core.settings:get_bool("defence_crawlers", not fortress.game.has_hostiles)
local SPAWN_INTERVAL = fortress.setting("defence_crawler_interval", 300, 1, 86400)
local CROWD, DARK, TRIES = 2, 5, 24
-- From workers.
local NEAREST, FARTHEST = 12, 28

---@param board Board
local function try_to_spawn(board)
	for _ = 1, defence.count_crawlers(board) < CROWD and board.workers[1] and TRIES or 0 do
		local near = board.workers[math.random(#board.workers)].record.pos
		local x, z = near.x + math.random(-FARTHEST, FARTHEST), near.z + math.random(-FARTHEST, FARTHEST)
		for _, place in ipairs(board.field.columns:get(x, z)) do
			local pos = vector.new(x, place.y, z)
			local is_dark = (core.get_node_light(pos) or math.huge) <= DARK
				and fortress.terrain.exact(x, place.y, z).clear
			if is_dark and place.region == 0 and select(2, defence.nearest_worker(board, pos)) >= NEAREST then
				return defence.spawn_crawler(board, pos)
			end
		end
	end
end

if IS_WANTED then
	labour.each_awake(SPAWN_INTERVAL, function(board)
		if fortress.members.any_online(board.fort) then
			budget.call(try_to_spawn, board)
		end
	end)
end
