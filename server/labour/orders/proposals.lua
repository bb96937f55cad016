---Proposals: orders that wait for a manager. Planners make them, and so can the director and other mods.
local proposals = {}
labour.proposals = proposals

local S, P = fortress.S, fortress.P
local grid, members = fortress.grid, fortress.members

---What a mod proposes.
---@class Suggestion
---@field topic string? A fortress has one proposal for each.
---@field need string? Once a topic's proposal is answered, it is not made again for the same need.
---@field author string
---@field title string
---@field reason string?
---@field orders OrderRequest[]

local LIMIT, OWN_LIMIT, REQUEST_LIMIT, TEXT_LIMIT = 64, 16, 32, 400
local NO_PROPOSAL = S("There is no such proposal")

---@param fort Fortress
---@param test fun(proposal: Order): any
local function remove_where(fort, test)
	local board = labour.board(fort)
	for i = #board.proposals, 1, -1 do
		if test(board.proposals[i]) then
			table.remove(board.proposals, i):delete()
			board.preview_revision = board.preview_revision + 1
		end
	end
end

---@param proposal Order
local function save(proposal)
	local board = labour.board(proposal.fort)
	board.preview_revision = board.preview_revision + 1
	proposal:save()
end

---Those that are waiting, the oldest first.
---@param fort Fortress
---@return Order[]
function proposals.list(fort)
	local list = {}
	for _, proposal in ipairs(labour.board(fort).proposals) do
		if not proposal.answered then
			table.insert(list, proposal)
		end
	end
	return list
end

---Whether a topic has been proposed for this need.
---@param fort Fortress
---@param topic string
---@param need string?
---@return boolean
function labour.is_proposed(fort, topic, need)
	for _, proposal in ipairs(labour.board(fort).proposals) do
		if proposal.topic == topic and proposal.need == need then
			return true
		end
	end
	return false
end

---The topics that have been proposed and not withdrawn.
---@param fort Fortress
---@return string[]
function labour.list_topics(fort)
	local topics = {}
	for _, proposal in ipairs(labour.board(fort).proposals) do
		topics[#topics + 1] = proposal.topic
	end
	return topics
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
---@return string? problem
local function check_limits(fort, suggestion, by)
	local topic, own, kept = suggestion.topic, 0, 0
	for _, proposal in ipairs(labour.board(fort).proposals) do
		if by and proposal.by == by then
			own = own + 1
		end
		if not topic or proposal.topic ~= topic then
			kept = kept + 1
		end
	end
	if topic and labour.is_proposed(fort, topic, suggestion.need) then
		return S("That has been proposed already")
	elseif own >= OWN_LIMIT or kept >= LIMIT then
		return S("A fortress may have @1 proposals waiting, and a planner @2", LIMIT, OWN_LIMIT)
	elseif #suggestion.orders < 1 or #suggestion.orders > REQUEST_LIMIT then
		return S("A proposal has 1 to @1 orders", REQUEST_LIMIT)
	elseif not fortress.text_fits(suggestion.author .. suggestion.title .. (suggestion.reason or ""), TEXT_LIMIT) then
		return S("A proposal's text may be @1 bytes", TEXT_LIMIT)
	end
end

---The cells that stand for an order which has no work of its own in each.
---@param marked Marked
---@return Pos[]
local function places_of(marked)
	if marked.tool.ends or marked.tool.large or marked.strokes then
		return { marked.a, marked.b }
	end
	return labour.matching_cells(marked, function()
		return true
	end)
end

---@param marks Mark[] They are added to this.
---@param marked Marked
---@param author string
local function add_preview(marks, marked, author)
	local reason = S("Proposed by @1", author)
	local work = not marked.strokes and labour.works[marked.tool.work] or nil
	local kind, nodes = marked.tool.id, work and labour.nodes_of(work, marked)
	for _, pos in ipairs(work and marked.cells or places_of(marked)) do
		local places = work and labour.places_of(work, marked, pos) or { pos }
		table.insert(marks, { places = places, nodes = nodes, kind = kind, state = "proposed", reason = reason })
	end
end

---A request without whatever else came with it.
---@param request OrderRequest
---@param marked Marked It is the request, checked.
---@return OrderRequest
local function clean_request(request, marked)
	return {
		tool = marked.tool.id,
		a = marked.a,
		b = marked.b,
		name = marked.tool.id:match("^room:") and marked.name or "",
		node = marked.wanted and marked.wanted.name or marked.item or "",
		param2 = marked.wanted and marked.wanted.param2,
		facing = marked.facing,
		priority = request.priority,
		way_in = request.way_in == true,
	}
end

---@param fort Fortress
---@param suggestion Suggestion
---@param by string? The player who makes it, as whom its work is then done.
---@return Order? proposal
---@return string? problem
function labour.propose(fort, suggestion, by)
	local refusal = check_limits(fort, suggestion, by)
	if refusal then
		return nil, refusal
	end
	local requests, preview = {}, {}
	for i, request in ipairs(suggestion.orders) do
		local marked, problem = labour.mark(fort, by or fort.owner, request)
		if not marked then
			return nil, problem
		end
		requests[i] = clean_request(request, marked)
		add_preview(preview, marked, suggestion.author)
	end
	if suggestion.topic then
		labour.withdraw(fort, suggestion.topic)
	end
	local proposal = labour.Order.new(fort, {
		state = "proposed",
		name = suggestion.title,
		author = suggestion.author,
		by = by,
		requests = requests,
		topic = suggestion.topic,
		need = suggestion.need,
		reason = suggestion.reason,
		preview = preview,
	})
	-- This throws at a mod that has given something other than text.
	labour.records.decode(proposal:encode())
	table.insert(labour.board(fort).proposals, proposal)
	save(proposal)
	return proposal
end

---A proposal's cells, as they were when it was made or loaded.
---@param proposal Order
---@return Mark[]
function proposals.preview(proposal)
	if not proposal.preview then
		local marks = {}
		for _, request in ipairs(proposal.requests) do
			local marked = labour.mark(proposal.fort, proposal.fort.owner, request)
			if marked then
				add_preview(marks, marked, proposal.author)
			end
		end
		proposal.preview = marks
	end
	return proposal.preview
end

---@param proposal Order
---@return integer
function proposals.count_cells(proposal)
	local count = 0
	for _, mark in ipairs(proposals.preview(proposal)) do
		count = count + #mark.places
	end
	return count
end

---Calls `visit` with the mark of each proposed cell on one level of a rectangle. It may pause.
---@param fort Fortress
---@param y integer
---@param rect Rect
---@param visit fun(mark: Mark)
function proposals.each_mark(fort, y, rect, visit)
	for _, proposal in ipairs(proposals.list(fort)) do
		for _, mark in ipairs(proposals.preview(proposal)) do
			local pos = mark.places[1]
			if pos.y == y and grid.in_rect(rect, pos.x, pos.z) then
				visit(mark)
			end
		end
		fortress.budget.pause()
	end
end

---@param fort Fortress?
---@param id any
---@return Order?
local function find(fort, id)
	if not fort then
		return nil
	end
	for _, proposal in ipairs(proposals.list(fort)) do
		if proposal:id() == id then
			return proposal
		end
	end
end

---@param proposal Order
local function answer(proposal)
	if proposal.topic then
		proposal.answered = true
		save(proposal)
	else
		remove_where(proposal.fort, function(other)
			return other == proposal
		end)
	end
end

---Gives each of a proposal's requests, and tells `done` how many were refused, and why the last was.
---@param proposal Order
---@param by string
---@param done fun(refused: integer, problem: string)
local function give_all(proposal, by, done)
	local refused, problem, awaited = 0, "", 1
	local function count_down()
		awaited = awaited - 1
		if awaited == 0 then
			done(refused, problem)
		end
	end
	for _, request in ipairs(proposal.requests) do
		-- Any other request is answered later only if it is accepted, and so is not waited for.
		local tool = labour.tools_by_id[request.tool]
		local is_large = tool and (tool.large or tool.strokes)
		if is_large then
			awaited = awaited + 1
		end
		labour.give(proposal.fort, by, request, function(ok, reason)
			if not ok then
				refused = refused + 1
				problem = reason
			end
			if is_large then
				count_down()
			end
		end, proposal.author)
	end
	count_down()
end

---Gives a proposal's orders. It stays if none of them can be given.
---@param player_name string
---@param id string
---@param reply Reply
function proposals.confirm(player_name, id, reply)
	local fort, refusal = members.with_right(player_name, "manager")
	local proposal = find(fort, id)
	if not fort or not proposal then
		reply(false, fort and NO_PROPOSAL or refusal)
		return
	end
	local barred = proposal.by and fortress.rights.problem(fort, proposal.by)
	if barred then
		reply(false, barred)
		return
	end
	give_all(proposal, proposal.by or player_name, function(refused, problem)
		if refused == #proposal.requests then
			reply(false, problem)
			return
		end
		answer(proposal)
		if refused > 0 then
			reply(true, P("Confirmed, but for @1 part: @2", "Confirmed, but for @1 parts: @2", refused, problem))
		else
			reply(true, S("Proposal confirmed"))
		end
	end)
end

---@param player_name string A manager, or whoever made it.
---@param id string
---@return boolean ok
---@return string reason
function proposals.drop(player_name, id)
	local proposal = find(fortress.of(player_name), id)
	local is_own = proposal ~= nil and proposal.by == player_name
	local fort, problem = members.with_right(player_name, is_own and "planner" or "manager")
	if not fort then
		return false, problem
	elseif not proposal then
		return false, NO_PROPOSAL
	end
	answer(proposal)
	return true, is_own and S("Proposal withdrawn") or S("Proposal rejected")
end

members.register_on_change(function(fort, player_name)
	if not members.has_role(fort, player_name, "planner") then
		remove_where(fort, function(proposal)
			return proposal.by == player_name
		end)
	end
end)
