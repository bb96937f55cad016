---The ground that workers dig only when it is ordered: that of rooms, fields, walls and passages, and what lies under
---chests and players. Ways in and veins keep out of it.
---@class OffLimits
---@field forecast Forecast
---@field rooms Box[] They include their walls, floors and ceilings.
---@field foundations table<number, boolean>
local OffLimits = {}
OffLimits.__index = OffLimits
labour.OffLimits = OffLimits

local grid = fortress.grid
local key_of, FACES = grid.key, grid.FACES

-- Ground this deep beneath a chest or a player is left alone.
local FOUNDATION = 4
local ROOM_HEIGHT = 3

---@param fort Fortress
---@return table<number, boolean>
local function list_foundations(fort)
	local spared, cells = {}, {}
	for i, chest in ipairs(fort.chests) do
		spared[i] = chest.pos
	end
	for _, player in ipairs(core.get_connected_players()) do
		table.insert(spared, grid.feet(player:get_pos()))
	end
	for _, pos in ipairs(spared) do
		for x = pos.x - 1, pos.x + 1 do
			for z = pos.z - 1, pos.z + 1 do
				for y = pos.y - FOUNDATION, pos.y - 1 do
					cells[key_of(x, y, z)] = true
				end
			end
		end
	end
	return cells
end

---The room that a way to some cells may break into. There is none if it can lead to a cell outside every room.
---@param floors RoomFloor[]
---@param cells Pos[]
---@return RoomFloor?
local function find_entered(floors, cells)
	local first
	for _, pos in ipairs(cells) do
		local holder
		for _, floor in ipairs(floors) do
			local rect = floor.rect
			-- A doorway is in the room's wall.
			local is_near = pos.x >= rect.x0 - 1
				and pos.x <= rect.x1 + 1
				and pos.z >= rect.z0 - 1
				and pos.z <= rect.z1 + 1
			if is_near and math.abs(pos.y - floor.y) <= 1 and (not holder or grid.in_rect(rect, pos.x, pos.z)) then
				holder = floor
			end
		end
		if not holder then
			return nil
		end
		first = first or holder
		fortress.budget.pause()
	end
	return first
end

---@param forecast Forecast
---@param goal Goal? With one, it may pause.
---@return OffLimits
function OffLimits.new(forecast, goal)
	local fort, rooms = forecast.board.fort, {}
	---@type RoomFloor[]
	local floors = labour.zones.list_rooms(fort)
	table.insert_all(floors, goal and goal.rooms or {})
	local entered = goal and find_entered(floors, goal.cells)
	for _, zone in ipairs(floors) do
		local rect = zone.rect
		if zone ~= entered then
			local min = vector.new(rect.x0 - 1, zone.y - 1, rect.z0 - 1)
			table.insert(rooms, { min = min, max = vector.new(rect.x1 + 1, zone.y + ROOM_HEIGHT, rect.z1 + 1) })
		end
	end
	return setmetatable({ forecast = forecast, rooms = rooms, foundations = list_foundations(fort) }, OffLimits)
end

---@type table<Node, boolean>
local farmed = {}

---Whether a node is tilled soil or a crop. Games rate plain soil 1, and tilled soil higher.
---@param node Node
---@return boolean
local function is_farmed(node)
	if farmed[node] == nil then
		local def = core.registered_nodes[node.name] or {}
		farmed[node] = core.get_item_group(node.name, "field") > 0
			or core.get_item_group(node.name, "soil") > 1
			or def.next_plant ~= nil
			or fortress.game.crop(node.name) ~= nil
	end
	return farmed[node]
end

---@return boolean
function OffLimits:is_in_room(x, y, z)
	for _, room in ipairs(self.rooms) do
		if grid.contains(room, x, y, z) then
			return true
		end
	end
	return false
end

---Whether a cell bears a field or borders on one, or something hangs on it.
---@return boolean
function OffLimits:is_in_use(x, y, z)
	local forecast = self.forecast
	for face = 1, 6 do
		local dx, dy, dz = FACES[face][1], FACES[face][2], FACES[face][3]
		local node = forecast:node(x + dx, y + dy, z + dz)
		local hinge = node.hinge
		if is_farmed(node) or (hinge and hinge.x == -dx and hinge.y == -dy and hinge.z == -dz) then
			return true
		end
	end
	local above = forecast:node(x, y + 1, z)
	return not (above.unknown or above.natural or above.replaceable)
end

---A wall may be built of natural stone, but the land seldom leaves one that is a single cell thick and two high.
---@return boolean?
function OffLimits:is_wall(x, y, z)
	local knowledge = self.forecast.board.fort.knowledge
	local function is_thin(level)
		return not knowledge:node(x, level, z).passable
			and (
				(knowledge:node(x - 1, level, z).passable and knowledge:node(x + 1, level, z).passable)
				or (knowledge:node(x, level, z - 1).passable and knowledge:node(x, level, z + 1).passable)
			)
	end
	return is_thin(y) and (is_thin(y + 1) or is_thin(y - 1))
end

---Whether a cell carries a passage, a room or a stair, dug or planned, rather than open ground.
---@return boolean?
function OffLimits:carries_passage(x, y, z)
	local forecast = self.forecast
	if forecast:is_to_be_dug(x, y + 1, z) then
		return true
	end
	local node = forecast.board.graph and forecast.board.graph:get(x, y + 1, z)
	return node and (#node.links <= 2 or forecast:node(x, y + 3, z).natural or forecast:node(x, y + 4, z).natural)
end

---Whether a cell is part of a room, a field or something built.
---@return boolean?
function OffLimits:is_kept(x, y, z)
	return self:is_in_room(x, y, z) or self:is_in_use(x, y, z) or self:is_wall(x, y, z)
end

---Whether a way in must keep out of a cell.
---@return boolean?
function OffLimits:bars_way(x, y, z)
	local node = self.forecast:node(x, y, z)
	return not (node.unknown or node.natural)
		or is_farmed(node)
		or self.foundations[key_of(x, y, z)]
		or self:is_kept(x, y, z)
		or self:carries_passage(x, y, z)
end
