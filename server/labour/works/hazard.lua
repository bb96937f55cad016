---What makes it unwise to change a cell: liquid behind it, loose ground on it, or a player in the way.
local hazard = {}
labour.hazard = hazard

local S = fortress.S
local grid, sight, terrain = fortress.grid, fortress.sight, fortress.terrain
local FACES = grid.FACES

-- Loose ground is followed this far up, and its fall this far down.
local LOOSE_LIMIT = 16

---A known liquid that would run into a cell if it were opened.
---@param knowledge Terrain
---@return Node?
function hazard.liquid_beside(knowledge, x, y, z)
	for face = 1, 5 do
		local node = knowledge:node(x + FACES[face][1], y + FACES[face][2], z + FACES[face][3])
		if node.liquid then
			return node
		end
	end
end

---Why work stops short of a cell, judging only by what the fortress knows.
---@param knowledge Terrain
---@param job Job
---@param pos Pos
---@param node Node What is to be dug there.
---@return string? reason
---@return boolean? loose It is the cell above that is the danger.
function hazard.known(knowledge, job, pos, node)
	if node.passable or job.plan.anyway then
		return nil
	end
	local seals = job.work.seals or (job.wanted and job.wanted.solid)
	local liquid = not seals and hazard.liquid_beside(knowledge, pos.x, pos.y, pos.z)
	if liquid then
		return S("@1 would flow in", liquid.title)
	end
	local above = knowledge:node(pos.x, pos.y + 1, pos.z)
	-- A way in must get through the sand that covers whole deserts, so it digs out whatever falls.
	if above.falls and not job.way then
		return S("@1 would fall in", above.title), true
	end
end

---What a worker finds out as it finishes digging. Liquid or loose ground against the cell becomes known.
---@param fort Fortress
---@param pos Pos
---@return Node? liquid One that loose ground above would let in by falling.
function hazard.probe(fort, pos)
	for y = pos.y, pos.y + LOOSE_LIMIT do
		if y > pos.y then
			if not terrain.exact(pos.x, y, pos.z).falls then
				return nil
			elseif y == pos.y + 1 then
				sight.discover(fort, pos.x, y, pos.z)
			end
		end
		for face = 1, 5 do
			local x, level, z = pos.x + FACES[face][1], y + FACES[face][2], pos.z + FACES[face][3]
			local node = terrain.exact(x, level, z)
			if node.liquid and y > pos.y then
				return node
			elseif node.liquid then
				sight.discover(fort, x, level, z)
			end
		end
	end
end

---Adds what else would change if a cell were dug: the other half of a bed, a ladder that hangs on it, and the cells
---that known loose ground would leave, fall through or land in.
---@param knowledge Knowledge
---@param pos Pos
---@param changes Change[]
function hazard.add_aftermath(knowledge, pos, changes)
	local x, z = pos.x, pos.z
	for i = 1, 4 do
		local side = grid.SIDES[i]
		local node = knowledge:node(x + side[1], pos.y, z + side[2])
		if (node.floor or node.climb) and node.hinge and node.hinge.x == -side[1] and node.hinge.z == -side[2] then
			table.insert(changes, { x = x + side[1], y = pos.y, z = z + side[2], node = fortress.nodes.AIR })
		end
	end
	if not knowledge:node(x, pos.y + 1, z).falls then
		return
	end
	local top, bottom = pos.y + 1, pos.y
	for y = top + 1, top + LOOSE_LIMIT do
		local node = knowledge:node(x, y, z)
		if node.falls then
			top = y
		elseif not node.unknown then
			break
		end
	end
	while bottom > pos.y - LOOSE_LIMIT and labour.reach.passes(knowledge:node(x, bottom - 1, z)) do
		bottom = bottom - 1
	end
	for y = bottom, top do
		table.insert(changes, { x = x, y = y, z = z, node = labour.NavMap.CLOSED })
	end
end

---@type Pos[]
local player_positions = {}
local positions_time

---Players do not move within a step, and every job asks where they are.
---@return Pos[]
local function list_player_positions()
	if positions_time ~= fortress.budget.now() then
		positions_time = fortress.budget.now()
		player_positions = {}
		for i, player in ipairs(core.get_connected_players()) do
			player_positions[i] = player:get_pos()
		end
	end
	return player_positions
end

---@param change Change
---@param pos Pos A player's.
---@return boolean?
local function touches(change, pos)
	local height = change.y - pos.y
	if math.abs(pos.x - change.x) >= 0.8 or math.abs(pos.z - change.z) >= 0.8 or height <= -0.8 or height >= 2.25 then
		return false
	elseif height <= -0.2 then
		return not change.node.floor
	end
	return change.node.door or not change.node.passable
end

---Whether a change would take a player's floor, or fill the space that their body is in.
---@param changes Change[]
---@return boolean
function hazard.touches_player(changes)
	for _, pos in ipairs(list_player_positions()) do
		for i = 1, #changes do
			if touches(changes[i], pos) then
				return true
			end
		end
	end
	return false
end
