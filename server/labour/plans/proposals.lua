---Proposals: orders that wait for a manager. Planners make them, and so can the director and other mods.
local proposals = {}
labour.proposals = proposals

local expect, grid, members, store = fortress.expect, fortress.grid, fortress.members, fortress.store

---What a mod proposes.
---@class Suggestion
---@field topic string? A fortress has one proposal for each.
---@field need string? Once a topic's proposal is answered, it is not made again for the same need.
---@field author string
---@field title string
---@field reason string?
---@field orders Order[]

---@class Proposal: Suggestion
---@field number integer
---@field by string? The player who made it.
---@field answered boolean? Kept only so that it is not made again.
local Proposal = {}
Proposal.__index = Proposal

local LIMIT, OWN_LIMIT, ORDER_LIMIT, TEXT_LIMIT = 64, 16, 32, 400
local NO_PROPOSAL = "There is no such proposal"

---@type table<Proposal, Mark[]>
local previews = setmetatable({}, { __mode = "k" })

---@return string
function Proposal:id()
	return "q" .. self.number
end

---An order without whatever else came with it.
---@return Order
local function clean_order(order)
	return {
		tool = expect.text(order.tool),
		a = expect.position(order.a),
		b = expect.position(order.b),
		name = assert(fortress.typed_name(order.tool:match("^room:") and order.name or "")),
		node = labour.tools_by_id[order.tool] and not labour.tools_by_id[order.tool].material and "" or order.node,
		facing = order.facing and expect.count(order.facing),
		priority = order.priority and expect.count(order.priority),
		way_in = order.way_in == true,
	}
end

---@return Proposal
local function decode(data)
	local proposal = {
		number = expect.count(data.number),
		author = expect.text(data.author),
		title = expect.text(data.title),
		orders = expect.list(data.orders, clean_order),
		topic = data.topic and expect.text(data.topic),
		need = data.need and expect.text(data.need),
		reason = data.reason and expect.text(data.reason),
		by = data.by and expect.text(data.by),
		answered = data.answered == true,
	}
	assert(proposal.orders[1], "it has no orders")
	return setmetatable(proposal, Proposal)
end

local held, save = store.ledger("proposals", decode)

---@param fort Fortress
local function changed(fort)
	local board = labour.board(fort)
	board.revision = board.revision + 1
	save(fort)
end

---@param fort Fortress
---@param test fun(proposal: Proposal): any
local function remove_where(fort, test)
	local list = held(fort)
	for i = #list, 1, -1 do
		if test(list[i]) then
			table.remove(list, i)
			changed(fort)
		end
	end
end

---Those that are waiting, the oldest first.
---@param fort Fortress
---@return Proposal[]
function proposals.list(fort)
	local list = {}
	for _, proposal in ipairs(held(fort)) do
		list[#list + 1] = not proposal.answered and proposal or nil
	end
	return list
end

---Whether a topic has been proposed for this need.
---@param fort Fortress
---@param topic string
---@param need string?
---@return boolean
function proposals.is_made(fort, topic, need)
	for _, proposal in ipairs(held(fort)) do
		if proposal.topic == topic and proposal.need == need then
			return true
		end
	end
	return false
end

---Takes back a topic's proposal, since the need has passed.
---@param fort Fortress
---@param topic string
function labour.withdraw(fort, topic)
	remove_where(fort, function(proposal)
		return proposal.topic == topic
	end)
end

---@param fort Fortress
---@param suggestion Suggestion
---@param by string?
---@return Marked[]? checked Each of its orders.
---@return string? problem
local function check(fort, suggestion, by)
	local own, others = 0, 0
	for _, proposal in ipairs(held(fort)) do
		own = own + (by and proposal.by == by and 1 or 0)
		others = others + (suggestion.topic and proposal.topic == suggestion.topic and 0 or 1)
	end
	if suggestion.topic and proposals.is_made(fort, suggestion.topic, suggestion.need) then
		return nil, "That has been proposed already"
	elseif own >= OWN_LIMIT or others >= LIMIT then
		return nil, ("A fortress may have %d proposals waiting, and a planner %d"):format(LIMIT, OWN_LIMIT)
	elseif #suggestion.orders < 1 or #suggestion.orders > ORDER_LIMIT then
		return nil, ("A proposal has 1 to %d orders"):format(ORDER_LIMIT)
	elseif #suggestion.author + #suggestion.title + #(suggestion.reason or "") > TEXT_LIMIT then
		return nil, ("A proposal's text may be %d bytes"):format(TEXT_LIMIT)
	end
	local checked = {}
	for i, order in ipairs(suggestion.orders) do
		local marked, problem = labour.mark(fort, by or fort.owner, order)
		if not marked then
			return nil, problem
		end
		checked[i] = marked
	end
	return checked
end

---@param marked Marked
---@return Pos[]
local function places_of(marked)
	local work, places = labour.works[marked.tool.work], {}
	if work then
		for _, pos in ipairs(assert(marked.cells)) do
			table.insert_all(places, labour.places_of(work, marked, pos))
		end
		return places
	elseif marked.tool.ends or marked.tool.large then
		return { marked.a, marked.b }
	end
	return labour.matching_cells(marked, function()
		return true
	end)
end

---@param proposal Proposal
---@param checked Marked[]
---@return Mark[]
local function marks_of(proposal, checked)
	local marks, reason = {}, "Proposed by " .. proposal.author
	for _, marked in ipairs(checked) do
		for _, pos in ipairs(places_of(marked)) do
			marks[#marks + 1] = { places = { pos }, kind = marked.tool.id, state = "proposed", reason = reason }
		end
	end
	return marks
end

---@param fort Fortress
---@param suggestion Suggestion
---@param by string? The player who makes it, as whom its work is then done.
---@return Proposal? proposal
---@return string? problem
function labour.propose(fort, suggestion, by)
	local checked, problem = check(fort, suggestion, by)
	if not checked then
		return nil, problem
	elseif suggestion.topic then
		labour.withdraw(fort, suggestion.topic)
	end
	local fields = { number = store.next_number("proposal:" .. fort.id), by = by }
	local proposal = decode(setmetatable(fields, { __index = suggestion }))
	table.insert(held(fort), proposal)
	previews[proposal] = marks_of(proposal, checked)
	changed(fort)
	return proposal
end

---A proposal's cells, as they were when it was made or loaded.
---@param fort Fortress
---@param proposal Proposal
---@return Mark[]
function proposals.preview(fort, proposal)
	if not previews[proposal] then
		local checked = {}
		for _, order in ipairs(proposal.orders) do
			checked[#checked + 1] = labour.mark(fort, fort.owner, order)
		end
		previews[proposal] = marks_of(proposal, checked)
	end
	return previews[proposal]
end

---Adds the proposed cells of one level of a rectangle, where there is no other mark. Runs as a task, or all at once.
---@param fort Fortress
---@param y integer
---@param rect Rect
---@param marks Mark[]
---@param taken table<number, boolean> The positions that have been given one.
function proposals.add_marks(fort, y, rect, marks, taken)
	local board = labour.board(fort)
	for _, proposal in ipairs(proposals.list(fort)) do
		for _, mark in ipairs(proposals.preview(fort, proposal)) do
			local pos = mark.places[1]
			local key = pos.y == y and grid.in_rect(rect, pos.x, pos.z) and grid.key_of(pos)
			if key and not taken[key] and not board:pending(key) then
				taken[key], marks[#marks + 1] = true, mark
			end
		end
		fortress.budget.pause()
	end
end

---@param fort Fortress
---@param id any
---@return Proposal?
local function find(fort, id)
	for _, proposal in ipairs(proposals.list(fort)) do
		if proposal:id() == id then
			return proposal
		end
	end
end

---@param fort Fortress
---@param proposal Proposal
local function answer(fort, proposal)
	proposal.answered = true
	if not proposal.topic then
		table.remove(held(fort), table.indexof(held(fort), proposal))
	end
	changed(fort)
end

---Gives a proposal's orders. It stays if none of them can be given.
---@param player_name string
---@param id string
---@param reply Reply
function proposals.confirm(player_name, id, reply)
	local fort, problem = members.with_right(player_name, "manager")
	local proposal = fort and find(fort, id)
	if not fort or not proposal then
		return reply(false, fort and NO_PROPOSAL or problem)
	end
	local barred = proposal.by and fortress.rights.problem(fort, proposal.by)
	if barred then
		return reply(false, barred)
	end
	local refused, awaited = 0, 1
	local function conclude()
		awaited = awaited - 1
		if awaited == 0 and refused == #proposal.orders then
			reply(false, problem)
		elseif awaited == 0 then
			if find(fort, id) then
				answer(fort, proposal)
			end
			reply(
				true,
				refused == 0 and "Proposal confirmed" or ("Confirmed, but for %d parts: %s"):format(refused, problem)
			)
		end
	end
	for _, order in ipairs(proposal.orders) do
		-- Any other order is answered later only if it is accepted.
		local is_large = (labour.tools_by_id[order.tool] or {}).large
		awaited = awaited + (is_large and 1 or 0)
		labour.give(fort, proposal.by or player_name, order, function(ok, reason)
			if not ok then
				refused, problem = refused + 1, reason
			end
			if is_large then
				conclude()
			end
		end, proposal.author)
	end
	conclude()
end

---@param player_name string A manager, or whoever made it.
---@param id string
---@return boolean ok
---@return string reason
function proposals.drop(player_name, id)
	local fort = fortress.of(player_name)
	local proposal = fort and find(fort, id)
	local allowed, problem =
		members.with_right(player_name, proposal and proposal.by == player_name and "planner" or "manager")
	if not allowed or not proposal then
		return false, allowed and NO_PROPOSAL or problem
	end
	answer(allowed, proposal)
	return true, "Proposal dropped"
end

members.register_on_change(function(fort, player_name)
	if not members.has_role(fort, player_name, "planner") then
		remove_where(fort, function(proposal)
			return proposal.by == player_name
		end)
	end
end)
