---The Plans list of one player: pages, whatever waits for them to confirm it, and plans. An id says which of these its
---entry is.
local plan_list = {}
overseer.plan_list = plan_list

local S, P = fortress.S, fortress.P
local members, pages = fortress.members, fortress.pages
local proposals = labour.proposals

local PAGE = "^page:(.*)$"
local PROPOSAL = "^q%d+$"
local PROJECT = "^s%d+$"
-- An adoption has an id of its own, so that a press meant for the plan, as its player leaves, cannot adopt it.
local ADOPTION = "^a(%d+)$"
local HANDOVER = "handover"
-- The wire has a state in English, since clients act on it, and they translate it themselves.
local STATE_TITLES = {
	Proposed = S("Proposed"),
	Saved = S("Saved"),
	Queued = S("Queued"),
	["In progress"] = S("In progress"),
	Blocked = S("Blocked"),
	Paused = S("Paused"),
	Done = S("Done"),
}

---Describes a page as the wire does.
---@param page Page
---@param player_name string
---@return table
function plan_list.page(page, player_name)
	return {
		id = pages.id(page),
		level = page.level,
		state = page.seen[player_name] and "seen" or "new",
		from = page.from,
		text = page.text,
		count = page.count,
		pos = page.pos,
	}
end

---@param page Page
---@param player_name string
---@param is_manager boolean
---@return table
local function page_entry(page, player_name, is_manager)
	local remedy
	if is_manager then
		remedy = pages.remedies[page.topic]
	end
	return {
		id = "page:" .. pages.id(page),
		kind = "page",
		state = page.seen[player_name] and "Seen" or "New",
		level = page.level,
		title = page.from,
		by = page.from,
		author = page.from,
		reason = page.text,
		total = page.count,
		done = 0,
		pos = page.pos,
		can_cancel = is_manager,
		can_act = remedy ~= nil,
		act_title = remedy and remedy.title,
	}
end

---@param fort Fortress
---@param proposal Order
---@param player_name string
---@param is_manager boolean
---@return table
local function proposal_entry(fort, proposal, player_name, is_manager)
	local first = proposal.requests[1]
	local tool = labour.tools_by_id[first.tool]
	local reason = proposal.reason
	-- The map shows only the corners of such a box.
	if tool and (tool.large or first.a.y ~= first.b.y) and (reason or "") == "" then
		local low, high = vector.sort(first.a, first.b)
		reason =
			S("All in a box of @1 by @2, on levels @3 to @4", high.x - low.x + 1, high.z - low.z + 1, low.y, high.y)
	end
	return {
		id = proposal:id(),
		kind = first.tool,
		state = "Proposed",
		title = first.name ~= "" and ("%s: %s"):format(proposal.name, first.name) or proposal.name,
		by = is_manager and player_name or fort.owner,
		author = proposal.author,
		reason = reason,
		total = proposals.count_cells(proposal),
		done = 0,
		pos = first.a,
		can_cancel = is_manager or proposal.by == player_name,
		can_act = is_manager,
		confirm = true,
	}
end

---@param project Order
---@param player_name string
---@param is_manager boolean
---@return table
local function project_entry(project, player_name, is_manager)
	return {
		id = project:id(),
		kind = "project",
		state = "Saved",
		title = project.name,
		by = project.by,
		author = project.by,
		reason = labour.cells_text(project.total),
		total = project.total,
		done = 0,
		pos = project.pos,
		can_cancel = is_manager or project.by == player_name,
		can_act = is_manager,
		act_title = S("Start"),
		confirm = true,
	}
end

---@param fort Fortress
---@param player_name string
---@return table
local function handover_entry(fort, player_name)
	return {
		id = HANDOVER,
		kind = "handover",
		state = "Waiting",
		title = S("Hand-over"),
		by = fort.heir,
		author = fort.owner,
		reason = S("@1 becomes the owner, and workers then do their chores with @2's rights.", fort.heir, fort.heir),
		total = 0,
		done = 0,
		can_cancel = true,
		can_act = fort.heir == player_name,
		act_title = S("Accept"),
		confirm = true,
	}
end

---@param plan table It is a halted plan's entry.
---@return table
local function adoption_entry(plan)
	return {
		id = "a" .. plan.id:sub(2),
		kind = plan.kind,
		state = "Halted",
		title = plan.title or plan.kind,
		by = plan.by,
		author = plan.by,
		reason = S(
			"@1 left to do. If you adopt it, it is worked with your rights, on your protected land too.",
			labour.cells_text(plan.total - plan.done)
		),
		total = plan.total,
		done = plan.done,
		pos = plan.pos,
		can_cancel = true,
		can_act = true,
		act_title = S("Adopt"),
		confirm = true,
	}
end

---Lists the entries in the wire's order. It may pause.
---@param fort Fortress
---@param player_name string
---@return table[]
function plan_list.entries(fort, player_name)
	local is_manager = members.with_right(player_name, "manager") ~= nil
	local list = {}
	for _, page in ipairs(pages.list(fort)) do
		table.insert(list, page_entry(page, player_name, is_manager))
	end
	if fort.heir and (fort.heir == player_name or fort.owner == player_name) then
		table.insert(list, handover_entry(fort, player_name))
	end
	for _, proposal in ipairs(proposals.list(fort)) do
		table.insert(list, proposal_entry(fort, proposal, player_name, is_manager))
		fortress.budget.pause()
	end
	for _, project in ipairs(labour.projects.list(fort)) do
		table.insert(list, project_entry(project, player_name, is_manager))
	end
	local plans = labour.plans(fort)
	if is_manager then
		for _, plan in ipairs(plans) do
			if plan.halted then
				table.insert(list, adoption_entry(plan))
			end
		end
	else
		local is_planner = members.with_right(player_name, "planner") ~= nil
		for _, plan in ipairs(plans) do
			plan.can_cancel = plan.can_cancel and is_planner and plan.by == player_name
			plan.can_act = nil
		end
	end
	table.insert_all(list, plans)
	return list
end

---@param entry table
---@return string
local function page_heading(entry)
	local is_new = entry.state == "New"
	if entry.total > 1 and is_new then
		return P("New from @1, @2 time:", "New from @1, @2 times:", entry.by, entry.total)
	elseif entry.total > 1 then
		return P("From @1, @2 time:", "From @1, @2 times:", entry.by, entry.total)
	end
	return is_new and S("New from @1:", entry.by) or S("From @1:", entry.by)
end

---Describes an entry in one line, for chat and for the form.
---@param entry table
---@return string
function plan_list.heading(entry)
	if entry.kind == "page" then
		return page_heading(entry)
	elseif entry.id == HANDOVER then
		return S("@1 offers the fortress to @2.", entry.author, entry.by)
	elseif entry.id:match(ADOPTION) then
		return S("@1, ordered by @2, can be adopted.", entry.title, entry.author)
	elseif entry.confirm then
		return S("@1: @2 by @3.", entry.title, STATE_TITLES[entry.state], entry.author)
	end
	return S(
		"@1: @2, @3 of @4. Priority @5. By @6.",
		entry.title or entry.kind,
		STATE_TITLES[entry.state],
		entry.done,
		entry.total,
		entry.priority,
		entry.author
	)
end

---Gives an entry's reason with the number of cells that it holds for, for chat and for the form.
---@param entry table
---@return string
function plan_list.reason_text(entry)
	if not entry.reason then
		return ""
	elseif entry.reason_cells then
		return ("%s (%s)"):format(entry.reason, labour.cells_text(entry.reason_cells))
	end
	return entry.reason
end

---@param player_name string
---@param id any
function plan_list.mark_seen(player_name, id)
	pages.see(player_name, tostring(id):match(PAGE))
end

---Cancels a plan or a hand-over, or drops a page, a proposal or a project.
---@param player_name string
---@param id any
---@return boolean ok
---@return string reason
function plan_list.cancel(player_name, id)
	local text = tostring(id)
	if text:match(PAGE) then
		return pages.drop(player_name, text:match(PAGE))
	elseif text:match(ADOPTION) then
		return labour.cancel(player_name, "o" .. text:match(ADOPTION))
	elseif id == HANDOVER then
		return members.decline_fortress(player_name)
	elseif text:match(PROPOSAL) then
		return proposals.drop(player_name, id)
	elseif text:match(PROJECT) then
		return labour.projects.drop(player_name, id)
	end
	return labour.cancel(player_name, id)
end

---Acts on a page, confirms a proposal, starts a project, accepts a hand-over, adopts a plan, or has one go ahead
---anyway.
---@param player_name string
---@param id any
---@param reply Reply
function plan_list.act(player_name, id, reply)
	local text = tostring(id)
	if text:match(PAGE) then
		pages.act(player_name, text:match(PAGE), reply)
	elseif text:match(ADOPTION) then
		reply(labour.adopt(player_name, "o" .. text:match(ADOPTION)))
	elseif id == HANDOVER then
		reply(members.accept_fortress(player_name))
	elseif text:match(PROPOSAL) then
		proposals.confirm(player_name, id, reply)
	elseif text:match(PROJECT) then
		labour.projects.release(player_name, id, reply)
	else
		reply(labour.adjust(player_name, id, { anyway = true }))
	end
end
