---Finds free floor for what the director proposes. These functions run in a coroutine.
local sites = {}
officers.sites = sites

local budget, grid = fortress.budget, fortress.grid

-- Open ground is looked for this many levels above and below home.
local CAMP_LEVELS = 2

---Whether workers can walk to a cell, which holds nothing and is not planned or beside a door.
---@param fort Fortress
---@param pos Pos
---@return boolean
local function is_free(fort, pos)
	local knowledge = fort.knowledge
	if not labour.has_way_home(fort, pos) or not knowledge:node(pos.x, pos.y, pos.z).replaceable then
		return false
	end
	for dy = -1, 1 do
		if labour.is_planned(fort, vector.offset(pos, 0, dy, 0)) then
			return false
		end
	end
	for _, side in ipairs(grid.SIDES) do
		if knowledge:node(pos.x + side[1], pos.y, pos.z + side[2]).door then
			return false
		end
	end
	local below = knowledge:node(pos.x, pos.y - 1, pos.z)
	return below.top >= 0.5 and not fortress.game.is_chest(below.name)
end

---@param fort Fortress
---@param corner Pos
---@param size Pos
---@return boolean
local function fits(fort, corner, size)
	for dx = 0, size.x - 1 do
		for dz = 0, size.z - 1 do
			if not is_free(fort, vector.offset(corner, dx, 0, dz)) then
				return false
			end
		end
	end
	return true
end

---Lists the corners of free patches in a room, with a cell between each patch and the next.
---@param fort Fortress
---@param zone Zone
---@param size Pos
---@return Pos[]
function sites.in_room(fort, zone, size)
	local corners = {}
	for z = zone.rect.z0, zone.rect.z1 - size.z + 1, size.z + 1 do
		for x = zone.rect.x0, zone.rect.x1 - size.x + 1, size.x + 1 do
			local corner = vector.new(x, zone.y, z)
			if fits(fort, corner, size) then
				table.insert(corners, corner)
			end
			budget.pause()
		end
	end
	return corners
end

---Lists the corners of free patches between two distances from home, the nearest first.
---@param fort Fortress
---@param size Pos
---@param min_distance integer
---@param max_distance integer
---@return Pos[]
function sites.near_home(fort, size, min_distance, max_distance)
	local home = fort.home
	local corners = {}
	for dz = -max_distance, max_distance, size.z + 1 do
		for dx = -max_distance, max_distance, size.x + 1 do
			if math.max(math.abs(dx), math.abs(dz)) >= min_distance then
				for dy = -CAMP_LEVELS, CAMP_LEVELS do
					local corner = vector.offset(home, dx, dy, dz)
					if fits(fort, corner, size) then
						table.insert(corners, corner)
					end
				end
			end
			budget.pause()
		end
	end
	table.sort(corners, function(a, b)
		local a_distance, b_distance = vector.distance(a, home), vector.distance(b, home)
		if a_distance ~= b_distance then
			return a_distance < b_distance
		end
		return grid.key_of(a) < grid.key_of(b)
	end)
	return corners
end

---The nearest free cell to the camp that has open ground all round, and so is in nobody's way.
---@param fort Fortress
---@param is_ruled_out table<number, boolean> By position.
---@return Pos?
function sites.open_cell(fort, is_ruled_out)
	for _, pos in ipairs(sites.near_home(fort, vector.new(1, 1, 1), 3, 12)) do
		local is_open = not is_ruled_out[grid.key_of(pos)]
		for _, side in ipairs(grid.SIDES) do
			is_open = is_open and labour.has_way_home(fort, vector.offset(pos, side[1], 0, side[2]))
		end
		if is_open then
			return pos
		end
	end
end
