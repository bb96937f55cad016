---Levers. A thrown one keeps its doors shut and locked.

local expect, grid = fortress.expect, fortress.grid

local RESTING, THROWN = "devices:lever", "devices:lever_thrown"
local LINK_LIMIT, PULL_SECONDS = 128, 1

---@alias Link {lever: Pos, door: Pos, number: integer} Links of one lever share their number.

---@return Link
local function decode(data)
	return { lever = expect.position(data.lever), door = expect.position(data.door), number = expect.count(data.number) }
end

local links, save = fortress.store.ledger("links", decode)

---@param node Node|table
---@return boolean
local function is_lever(node)
	return node.name == RESTING or node.name == THROWN
end

---@param fort Fortress
---@param pos Pos
---@param by string
local function pull(fort, pos, by)
	local is_thrown = core.get_node(pos).name == RESTING
	core.swap_node(pos, { name = is_thrown and THROWN or RESTING })
	for _, link in ipairs(links(fort)) do
		if vector.equals(link.lever, pos) then
			devices.set_lock(fort, link.door, is_thrown, by)
		end
	end
end

for name, lean in pairs({ [RESTING] = -1, [THROWN] = 1 }) do
	local boxes = { { -5 / 16, -0.5, -6 / 16, 5 / 16, -5 / 16, 6 / 16 } }
	for step = 0, 3 do
		local z, y, half = lean * step * 1.5 / 16, (step * 2.5 - 5) / 16, (step == 3 and 2 or 1) / 16
		boxes[#boxes + 1] = { -half, y, z - half, half, y + 3.5 / 16, z + half }
	end
	local knob = name == THROWN and "#d8362b" or "#3fae4a"
	local top = "[fill:16x16:#3a3d42^[fill:8x10:4,3:#8b9097^[fill:2x6:7,5:#7a5230^[fill:4x5:6,%d:%s"
	core.register_node(name, {
		description = name == THROWN and "Lever, Thrown" or "Lever",
		drawtype = "nodebox",
		node_box = { type = "fixed", fixed = boxes },
		tiles = {
			top:format(lean > 0 and 1 or 10, knob),
			"[fill:16x16:#3a3d42",
			"[fill:16x16:#7a5230^[fill:16x6:0,0:" .. knob .. "^[fill:16x3:0,13:#8b9097",
		},
		paramtype = "light",
		sunlight_propagates = true,
		walkable = false,
		is_ground_content = false,
		groups = { dig_immediate = 2, not_in_creative_inventory = 1 },
		drop = "",
		after_dig_node = function(pos, _, meta, digger)
			core.handle_node_drops(pos, { meta.fields.made_of }, digger)
		end,
		on_rightclick = function(pos, _, clicker, stack)
			local player_name = clicker and clicker:get_player_name() or ""
			local fort = fortress.members.with_right(player_name, "manager")
			if fort and grid.contains(fort.claim, pos.x, pos.y, pos.z) then
				pull(fort, pos, player_name)
			else
				core.chat_send_player(player_name, "Only a manager of its fortress may pull this lever.")
			end
			return stack
		end,
	})
	fortress.remove_on_disband(name, function(pos)
		core.add_item(pos, core.get_meta(pos):get_string("made_of"))
		core.remove_node(pos)
	end)
end

labour.register_work(
	"lever",
	labour.build.work({
		like = labour.build.LIKE.ornament,
		on_floor = true,
		is_done = function(_, node)
			return is_lever(node)
		end,
		place = function(cell, act)
			fortress.roster.take(act.record, cell.plan.item, 1)
			core.log("action", ("%s places node %s at %s"):format(act.planner, RESTING, core.pos_to_string(act.pos)))
			core.set_node(act.pos, { name = RESTING })
			core.get_meta(act.pos):set_string("made_of", cell.plan.item)
		end,
	})
)

labour.register_tool({
	id = "lever",
	title = "Lever",
	family = "Devices",
	help = "Mark one cell. A lever is made there from one block.",
	material = "block",
	single = true,
	work = "lever",
	noun = "Construction",
	cells = labour.building_cells("lever"),
})

---@param fort Fortress
---@param test fun(link: Link): any
---@return boolean any_removed
local function unlink(fort, test)
	local list, count = links(fort), #links(fort)
	for i = count, 1, -1 do
		if test(list[i]) then
			table.remove(list, i)
			save(fort)
		end
	end
	return #list < count
end

labour.register_tool({
	id = "link",
	title = "Link",
	family = "Devices",
	help = "Mark a lever as one corner and a door as the other. Do so again to unlink them.",
	ends = true,
	apply = function(marked)
		local fort, a, b = marked.fort, marked.a, marked.b
		local lever = is_lever(fort.knowledge:node(a.x, a.y, a.z)) and a or b
		local door, number = devices.door_at(fort, lever == a and b or a), nil
		if not door or not is_lever(fort.knowledge:node(lever.x, lever.y, lever.z)) then
			return false, "One corner must be a lever, and the other a door"
		elseif unlink(fort, function(link)
			return link.lever == lever and link.door == door
		end) then
			return true, "Door unlinked"
		elseif #links(fort) >= LINK_LIMIT then
			return false, ("A fortress may have %d links"):format(LINK_LIMIT)
		end
		for _, link in ipairs(links(fort)) do
			number = link.lever == lever and link.number or number
		end
		number = number or fortress.store.next_number("lever:" .. fort.id)
		table.insert(links(fort), { lever = lever, door = door, number = number })
		save(fort)
		return true, ("Door linked to lever %d"):format(number)
	end,
})

labour.register_work("pull", {
	verb = "Pulling a lever",
	seconds = PULL_SECONDS,
	from_within = true,
	is_done = function(cell)
		return cell.done
	end,
	obstacle = function(cell)
		return not is_lever(cell.node) and "There is no lever there" or nil
	end,
	perform = function(_, act)
		pull(act.fort, act.pos, act.planner)
	end,
})

labour.register_tool({
	id = "pull",
	title = "Pull lever",
	family = "Devices",
	help = "Mark a lever. A worker pulls it, which locks its doors or unlocks them.",
	single = true,
	work = "pull",
	noun = "Lever pulling",
	cells = function(marked)
		return labour.matching_cells(marked, is_lever), "No lever is known there"
	end,
})

fortress.Knowledge.listen(function(node)
	return node.door or is_lever(node)
end, function(fort, pos, node)
	unlink(fort, function(link)
		return (link.lever == pos and not is_lever(node)) or (link.door == pos and not node.door)
	end)
end)

fortress.register_overlay("links", function(fort, y, rect)
	local entries, listed = {}, {}
	for _, link in ipairs(links(fort)) do
		for _, pos in ipairs({ link.door, not listed[link.number] and link.lever or nil }) do
			if pos.y == y and grid.in_rect(rect, pos.x, pos.z) then
				entries[#entries + 1] = { x = pos.x, z = pos.z, lever = link.number }
			end
		end
		listed[link.number] = true
	end
	return entries
end)
