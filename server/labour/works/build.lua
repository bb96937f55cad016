---Building: taking a carried item and placing it as a player would.
local build = {}
labour.build = build

local S = fortress.S
local dig, grid, roster, terrain = labour.dig, fortress.grid, fortress.roster, fortress.terrain
local shapes = fortress.shapes

build.SECONDS = 0.5
local UP = vector.new(0, 1, 0)

---What any material of a kind is like to walk on or through.
---@type table<string, Node>
local LIKE = {}
build.LIKE = LIKE
for kind, fields in pairs({
	block = { floor = true, solid = true },
	ladder = { passable = true, clear = true, climb = true },
	ornament = { passable = true, clear = true },
	door = { passable = true, door = true },
}) do
	LIKE[kind] = { code = 0, name = kind, param2 = 0, title = kind, top = 0.5 }
	for field, value in pairs(fields) do
		LIKE[kind][field] = value
	end
end

---The face at which a placer points: that of `under` which lies towards `above`.
---@alias Pointing {under: Pos, above: Pos}

---Places one carried item through its `on_place`, pointing in one way after another until the game takes it.
---@param act Act
---@param item string
---@param facing integer
---@param pointings Pointing[]
---@return string? problem
function build.place_pointing(act, item, facing, pointings)
	local pos, before = act.pos, core.get_node(act.pos).name
	-- Games take the facing from where the placer stands and looks.
	local player =
		fortress.fake_player(act.planner, vector.subtract(pos, vector.multiply(grid.FACINGS[facing], 2)), pos)
	for _, pointing in ipairs(pointings) do
		local pointed = { type = "node", under = vector.copy(pointing.under), above = vector.copy(pointing.above) }
		local above = core.get_node(pointing.above).name
		player.wielded = ItemStack(item)
		roster.take(act.record, item, 1)
		local ok, left = dig.call(act, core.registered_items[item].on_place, ItemStack(item), player, pointed)
		left = ItemStack(left or item)
		if core.get_node(pos).name ~= before then
			if left:get_name() ~= item then
				roster.give(act.record, left)
			end
			return nil
		elseif core.get_node(pointing.above).name ~= above then
			-- The game has put it in the wrong cell, from which it is taken back.
			dig.clear({ fort = act.fort, record = act.record, planner = act.planner, pos = pointing.above })
			break
		end
		roster.give(act.record, left)
		if not ok then
			return dig.FAILED
		elseif left:get_name() ~= item then
			break
		end
	end
	return S("@1 cannot be placed there", fortress.nodes.label(item))
end

---Places one carried item on a floor or a wall.
---@param act Act
---@param item string
---@param facing integer
---@param against Pos? The node that it is placed on, if not the floor. Its own cell stands for a missing wall.
---@return string? problem
function build.place(act, item, facing, against)
	local pos = act.pos
	local under, above = against or vector.subtract(pos, UP), pos
	if not against and not terrain.exact(under.x, under.y, under.z).solid then
		-- Pointing at the top of the empty cell itself, as one does at grass, keeps stairs upright.
		under, above = pos, vector.add(pos, UP)
	elseif against and vector.equals(against, pos) then
		under, above = pos, vector.subtract(pos, grid.FACINGS[facing])
	end
	return build.place_pointing(act, item, facing, { { under = under, above = above } })
end

---@param node Node
---@return boolean
local function must_be_dug(node)
	return not node.replaceable
end

---Whether something other than the work's own result is there, which would be lost by digging it.
---@param node Node
---@return boolean?
local function is_fixture(node)
	local is_wild = node.unknown or node.natural or node.foliage
	return not (is_wild or node.replaceable or (node.clear and not node.climb))
end

---@param job Job
---@param act Act
---@return string? problem
local function place_material(job, act)
	return build.place(act, job.item, job.facing)
end

---Turns a block, a stair or a ladder that has just been placed. Games differ in which way theirs point when unturned,
---and some lay them on their side for a placer who sneaks.
---@param pos Pos
---@param item string
---@param facing integer
local function align(pos, item, facing)
	local node, def = core.get_node(pos), core.registered_items[item]
	if node.name == item and shapes.has_facing(def) then
		core.swap_node(pos, { name = item, param1 = node.param1, param2 = shapes.param2_for(def, facing) })
	end
end

---@param job Job
---@param act Act
---@return string? problem
local function place_upright(job, act)
	return place_material(job, act) or align(act.pos, job.item, job.facing)
end

---@class Structure
---@field like Node
---@field is_done fun(job: Job, node: Node): any
---@field second (fun(pos: Pos, facing: integer): Pos)? The other cell that it fills.
---@field replaces boolean? Whatever is there is dug, as long as it can be.
---@field on_floor boolean? Its lowest cells need something under them.
---@field place (fun(job: Job, act: Act): string?)? It is called instead of placing the job's material.

---@param structure Structure
---@return Work
function build.work(structure)
	---@return Pos[]
	local function cells_of(job, pos)
		return { pos, structure.second and structure.second(pos, job.facing) }
	end
	return {
		verb = S("Building"),
		sign = "build",
		category = "build",
		seconds = build.SECONDS,
		builds = true,
		replaces = structure.replaces,
		seals = structure.like.solid,
		needs_support = not structure.on_floor,
		is_done = structure.is_done,
		digs = must_be_dug,
		supports = structure.on_floor and function(job)
			local below = {}
			for _, pos in ipairs(cells_of(job, job.pos)) do
				if pos.y == job.pos.y then
					table.insert(below, vector.subtract(pos, UP))
				end
			end
			return below
		end or nil,
		result = function(job, pos)
			local changes = {}
			for i, part in ipairs(cells_of(job, pos)) do
				changes[i] = { x = part.x, y = part.y, z = part.z, node = structure.like }
			end
			return changes
		end,
		obstacle = function(job, knowledge)
			for i, pos in ipairs(cells_of(job, job.pos)) do
				local node, below = knowledge:node(pos.x, pos.y, pos.z), knowledge:node(pos.x, pos.y - 1, pos.z)
				if i == 1 and not structure.replaces and is_fixture(node) then
					return S("@1 is in the way", node.title), pos
				elseif i == 2 and not (node.replaceable or node.unknown) then
					return S("@1 is in the way", node.title), pos
				elseif structure.on_floor and pos.y == job.pos.y and not (below.solid or below.unknown) then
					return S("It needs a floor"), vector.subtract(pos, UP)
				end
			end
		end,
		perform = function(job, act)
			local node = terrain.exact(act.pos.x, act.pos.y, act.pos.z)
			if must_be_dug(node) then
				local problem = dig.clear(act)
				if problem then
					return problem
				end
			end
			local place = structure.place or place_material
			return place(job, act)
		end,
	}
end

---@param job Job
---@param node Node
---@return boolean
local function is_material(job, node)
	return node.name == job.item
end

local works, building = labour.works, build.work

works.wall = building({
	like = LIKE.block,
	is_done = function(_, node)
		return node.floor and node.top >= 0.5
	end,
	place = place_upright,
})

works.floor = building({ like = LIKE.block, is_done = is_material, replaces = true, place = place_upright })
works.floor.raised = true

works.stairs = building({
	like = LIKE.block,
	is_done = function(job, node)
		local def = core.registered_nodes[node.name]
		return def and is_material(job, node) and node.param2 == shapes.param2_for(def, job.facing)
	end,
	place = place_upright,
})

works.door = building({
	like = LIKE.door,
	on_floor = true,
	is_done = function(_, node)
		return node.door or core.get_item_group(node.name, "door") > 0
	end,
	second = function(pos)
		return vector.add(pos, UP)
	end,
})

works.bed = building({
	like = LIKE.block,
	on_floor = true,
	is_done = is_material,
	second = function(pos, facing)
		return vector.add(pos, grid.FACINGS[facing])
	end,
})
works.bed.seals = false

works.chest = building({
	like = LIKE.block,
	on_floor = true,
	is_done = function(_, node)
		return fortress.game.is_chest(node.name)
	end,
	place = function(job, act)
		return place_material(job, act) or fortress.stock.add(act.fort, act.pos, act.planner)
	end,
})

---The wall that a ladder hangs on: the one it faces, or else any other. With none, it can hang from another ladder.
---@param map Terrain
---@param pos Pos
---@param facing integer
---@return integer? facing
---@return boolean? hangs
local function ladder_wall(map, pos, facing)
	for turn = 0, 3 do
		local side = grid.FACINGS[(facing + turn) % 4]
		local node = map:node(pos.x + side.x, pos.y, pos.z + side.z)
		if node.unknown or (node.floor and node.top >= 0.5) then
			return (facing + turn) % 4
		end
	end
	for _, face in ipairs(grid.FACES) do
		if map:node(pos.x + face[1], pos.y + face[2], pos.z + face[3]).climb then
			return facing, true
		end
	end
end

local NO_WALL = S("It needs a wall beside it")

works.ladder = building({
	like = LIKE.ladder,
	is_done = function(_, node)
		return node.climb
	end,
})
works.ladder.from_within = true
works.ladder.needs_support = false

function works.ladder.obstacle(job, knowledge)
	local pos = job.pos
	local node = knowledge:node(pos.x, pos.y, pos.z)
	if is_fixture(node) then
		return S("@1 is in the way", node.title), pos
	elseif not ladder_wall(knowledge, pos, job.facing) then
		return NO_WALL, vector.add(pos, grid.FACINGS[job.facing])
	end
end

function works.ladder.perform(job, act)
	local pos = act.pos
	local problem = must_be_dug(terrain.exact(pos.x, pos.y, pos.z)) and dig.clear(act)
	local facing, hangs = ladder_wall(labour.footing.FELT, pos, job.facing)
	if problem or not facing then
		return problem or NO_WALL
	end
	local against = hangs and pos or vector.add(pos, grid.FACINGS[facing])
	return build.place(act, job.item, facing, against) or align(pos, job.item, facing)
end
