---Levers. A thrown one keeps its doors shut and locked.

local S, P = fortress.S, fortress.P
local expect, grid = fortress.expect, fortress.grid

local RESTING, THROWN = "devices:lever", "devices:lever_thrown"
local LINK_LIMIT = 128
local PULL_SECONDS = 1

---@alias Link {lever: Pos, door: Pos, number: integer} Links of one lever share their number.

---@return Link
local function decode(data)
	return { lever = expect.position(data.lever), door = expect.position(data.door), number = expect.count(data.number) }
end

local links, save_links = fortress.store.ledger("links", decode)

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
			if is_thrown then
				devices.lock(fort, link.door, by)
			else
				devices.unlock(fort, link.door)
			end
		end
	end
end

---@param lean integer The handle leans towards this sign of z.
---@return number[][]
local function lever_boxes(lean)
	local boxes = { { -5 / 16, -0.5, -6 / 16, 5 / 16, -5 / 16, 6 / 16 } }
	for step = 0, 3 do
		local y = (step * 2.5 - 5) / 16
		local z = lean * step * 1.5 / 16
		-- The last box is the knob, which is wider.
		local half_width = (step == 3 and 2 or 1) / 16
		table.insert(boxes, { -half_width, y, z - half_width, half_width, y + 3.5 / 16, z + half_width })
	end
	return boxes
end

local function on_rightclick(pos, _, clicker, stack)
	local player_name = clicker and clicker:get_player_name() or ""
	local fort = fortress.members.with_right(player_name, "manager")
	if fort and grid.contains(fort.claim, pos.x, pos.y, pos.z) then
		pull(fort, pos, player_name)
	else
		core.chat_send_player(player_name, S("Only a manager of its fortress may pull this lever."))
	end
	return stack
end

---@param name string
---@param description string
---@param lean integer
---@param knob_colour string
local function register_lever(name, description, lean, knob_colour)
	local top = "[fill:16x16:#3a3d42^[fill:8x10:4,3:#8b9097^[fill:2x6:7,5:#7a5230^[fill:4x5:6,%d:%s"
	fortress.made_nodes.register(name, {
		description = description,
		drawtype = "nodebox",
		node_box = { type = "fixed", fixed = lever_boxes(lean) },
		tiles = {
			top:format(lean > 0 and 1 or 10, knob_colour),
			"[fill:16x16:#3a3d42",
			"[fill:16x16:#7a5230^[fill:16x6:0,0:" .. knob_colour .. "^[fill:16x3:0,13:#8b9097",
		},
		paramtype = "light",
		sunlight_propagates = true,
		walkable = false,
		on_rightclick = on_rightclick,
	})
end

register_lever(RESTING, S("Lever"), -1, "#3fae4a")
register_lever(THROWN, S("Lever, Thrown"), 1, "#d8362b")

labour.register_building("lever", {
	shape = "ornament",
	ghost = RESTING,
	on_floor = true,
	is_done = function(_, node)
		return is_lever(node)
	end,
	place = function(cell, act)
		fortress.made_nodes.place(act.pos, RESTING, cell.item, act.planner)
	end,
})

labour.register_tool({
	id = "lever",
	title = S("Lever"),
	family = "Devices",
	help = S("Mark one cell. A lever is made there from one block."),
	material = "block",
	single = true,
	way_in = true,
	work = "lever",
	noun = S("Construction"),
	cells = labour.building_cells("lever"),
})

---@param fort Fortress
---@param test fun(link: Link): any
---@return boolean any_removed
local function remove_links(fort, test)
	local list = links(fort)
	local count = #list
	for i = count, 1, -1 do
		if test(list[i]) then
			table.remove(list, i)
			save_links(fort)
		end
	end
	return #list < count
end

---Finds the number that a lever's links have, or gives it a new one.
---@param fort Fortress
---@param lever Pos
---@return integer
local function lever_number(fort, lever)
	for _, link in ipairs(links(fort)) do
		if link.lever == lever then
			return link.number
		end
	end
	return fortress.store.next_number("lever:" .. fort.id)
end

---@param fort Fortress
---@param lever Pos
---@param door Pos
---@return boolean ok
---@return string reason
local function toggle_link(fort, lever, door)
	local was_linked = remove_links(fort, function(link)
		return link.lever == lever and link.door == door
	end)
	if was_linked then
		return true, S("Door unlinked")
	elseif #links(fort) >= LINK_LIMIT then
		return false, P("A fortress may have @1 link", "A fortress may have @1 links", LINK_LIMIT)
	end
	local number = lever_number(fort, lever)
	table.insert(links(fort), { lever = lever, door = door, number = number })
	save_links(fort)
	return true, S("Door linked to lever @1", number)
end

---@param knowledge Knowledge
---@param pos Pos
---@return boolean
local function is_lever_known(knowledge, pos)
	return is_lever(knowledge:node(pos.x, pos.y, pos.z))
end

labour.register_tool({
	id = "link",
	title = S("Link"),
	family = "Devices",
	help = S("Mark a lever as one corner and a door as the other. Do so again to unlink them."),
	ends = true,
	apply = function(marked)
		local fort = marked.fort
		local lever, other = marked.a, marked.b
		if not is_lever_known(fort.knowledge, lever) then
			lever, other = other, lever
		end
		local door = devices.door_at(fort, other)
		if not door or not is_lever_known(fort.knowledge, lever) then
			return false, S("One corner must be a lever, and the other a door")
		end
		return toggle_link(fort, lever, door)
	end,
})

labour.register_work("pull", {
	verb = S("Pulling a lever"),
	seconds = PULL_SECONDS,
	from_within = true,
	is_done = function(cell)
		return cell.done
	end,
	obstacle = function(cell, knowledge)
		if not is_lever_known(knowledge, cell.pos) then
			return S("There is no lever there")
		end
	end,
	perform = function(_, act)
		pull(act.fort, act.pos, act.planner)
	end,
})

labour.register_tool({
	id = "pull",
	title = S("Pull lever"),
	family = "Devices",
	help = S("Mark a lever. A worker pulls it, which locks its doors or unlocks them."),
	single = true,
	work = "pull",
	noun = S("Lever pulling"),
	cells = function(marked)
		return labour.matching_cells(marked, is_lever), S("No lever is known there")
	end,
})

fortress.register_sheet("lever", {
	rank = 10,
	describe = function(fort, pos, player_name)
		local node = fort.knowledge:node(pos.x, pos.y, pos.z)
		if is_lever(node) then
			local action = labour.order_action(player_name, S("Pull lever"), "pull", pos)
			return { title = node.title, item = node.name, actions = { action } }
		end
	end,
})

fortress.Knowledge.listen(function(node)
	return node.door or is_lever(node)
end, function(fort, pos, node)
	remove_links(fort, function(link)
		return (link.lever == pos and not is_lever(node)) or (link.door == pos and not node.door)
	end)
end)

fortress.register_overlay("links", function(fort, y, rect)
	local entries = {}
	local function add(pos, number)
		if pos.y == y and grid.in_rect(rect, pos.x, pos.z) then
			table.insert(entries, { x = pos.x, z = pos.z, lever = number })
		end
	end
	local is_lever_listed = {}
	for _, link in ipairs(links(fort)) do
		add(link.door, link.number)
		if not is_lever_listed[link.number] then
			is_lever_listed[link.number] = true
			add(link.lever, link.number)
		end
	end
	return entries
end)
