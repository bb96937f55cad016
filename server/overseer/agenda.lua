---What the Plans list holds for one player: pages, what waits for their word, and plans. Its ids say which is which.
local agenda = {}
overseer.agenda = agenda

local members, pages, proposals = fortress.members, fortress.pages, labour.proposals

local PAGE, PROPOSAL, PROJECT = "^page:(.*)$", "^q%d+$", "^s%d+$"
-- An adoption has an id of its own, so that a press meant for the plan, as its player leaves, cannot adopt it.
local ADOPTION, HANDOVER = "^a(%d+)$", "handover"

---A page as the wire describes it.
---@param page Page
---@param player_name string
---@return table
function agenda.page(page, player_name)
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
	local remedy = is_manager and pages.remedies[page.topic] or nil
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
---@param proposal Proposal
---@param player_name string
---@param is_manager boolean
---@return table
local function proposal_entry(fort, proposal, player_name, is_manager)
	local first, reason = proposal.orders[1], proposal.reason
	-- The map shows only the corners of such a box.
	if (labour.tools_by_id[first.tool] or {}).large and (reason or "") == "" then
		local low, high = vector.sort(first.a, first.b)
		local text = "All in a box of %d by %d, on levels %d to %d"
		reason = text:format(high.x - low.x + 1, high.z - low.z + 1, low.y, high.y)
	end
	return {
		id = proposal:id(),
		kind = first.tool,
		state = "Proposed",
		title = first.name ~= "" and ("%s: %s"):format(proposal.title, first.name) or proposal.title,
		by = is_manager and player_name or fort.owner,
		author = proposal.author,
		reason = reason,
		total = #proposals.preview(fort, proposal),
		done = 0,
		pos = first.a,
		can_cancel = is_manager or proposal.by == player_name,
		can_act = is_manager,
		confirm = true,
	}
end

---@param project Project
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
		act_title = "Release",
		confirm = true,
	}
end

---@param fort Fortress
---@param player_name string
---@return table
local function handover_entry(fort, player_name)
	local reason = "%s becomes the owner, and workers then do their chores with %s's rights."
	return {
		id = HANDOVER,
		kind = "handover",
		state = "Waiting",
		title = "Hand-over",
		by = fort.heir,
		author = fort.owner,
		reason = reason:format(fort.heir, fort.heir),
		total = 0,
		done = 0,
		can_cancel = true,
		can_act = fort.heir == player_name,
		act_title = "Accept",
		confirm = true,
	}
end

---@param plan table A halted plan's entry.
---@return table
local function adoption_entry(plan)
	local reason = "%s left to do. If you adopt it, it is worked with your rights, on your protected land too."
	return {
		id = "a" .. plan.id:sub(2),
		kind = plan.kind,
		state = "Halted",
		title = plan.title or plan.kind,
		by = plan.by,
		author = plan.by,
		reason = reason:format(labour.cells_text(plan.total - plan.done)),
		total = plan.total,
		done = plan.done,
		pos = plan.pos,
		can_cancel = true,
		can_act = true,
		act_title = "Adopt",
		confirm = true,
	}
end

---Runs as a task, or all at once.
---@param fort Fortress
---@param player_name string
---@return table[]
function agenda.list(fort, player_name)
	local list, is_manager = {}, members.with_right(player_name, "manager") ~= nil
	for i, page in ipairs(pages.list(fort)) do
		list[i] = page_entry(page, player_name, is_manager)
	end
	if fort.heir and (fort.heir == player_name or fort.owner == player_name) then
		list[#list + 1] = handover_entry(fort, player_name)
	end
	for _, proposal in ipairs(proposals.list(fort)) do
		list[#list + 1] = proposal_entry(fort, proposal, player_name, is_manager)
		fortress.budget.pause()
	end
	for _, project in ipairs(labour.projects.list(fort)) do
		list[#list + 1] = project_entry(project, player_name, is_manager)
	end
	local plans = labour.plans(fort)
	for _, entry in ipairs(plans) do
		if entry.halted and is_manager then
			list[#list + 1] = adoption_entry(entry)
		end
	end
	for _, entry in ipairs(plans) do
		local is_own = entry.by == player_name and members.with_right(player_name, "planner") ~= nil
		entry.can_cancel, entry.can_act =
			entry.can_cancel and (is_manager or is_own), is_manager and entry.can_act or nil
		list[#list + 1] = entry
	end
	return list
end

---One line on an entry, for chat and for the form.
---@param entry table
---@return string
function agenda.heading(entry)
	if entry.kind == "page" then
		return ("%s%s%s:"):format(
			entry.state == "New" and "New from " or "From ",
			entry.by,
			entry.total > 1 and (", %d times"):format(entry.total) or ""
		)
	elseif entry.id == HANDOVER then
		return ("%s offers the fortress to %s."):format(entry.author, entry.by)
	elseif entry.id:match(ADOPTION) then
		return ("%s, ordered by %s, can be adopted."):format(entry.title, entry.author)
	elseif entry.confirm then
		return ("%s: %s by %s."):format(entry.title, entry.state, entry.author)
	end
	local text = "%s: %s, %d of %d. Priority %d. By %s."
	return text:format(entry.title or entry.kind, entry.state, entry.done, entry.total, entry.priority, entry.author)
end

---@param player_name string
---@param id any
function agenda.see(player_name, id)
	pages.see(player_name, tostring(id):match(PAGE))
end

---Cancels a plan or a hand-over, or drops a page, a proposal or a project.
---@param player_name string
---@param id any
---@return boolean ok
---@return string reason
function agenda.drop(player_name, id)
	local page, halted = tostring(id):match(PAGE), tostring(id):match(ADOPTION)
	if page then
		return pages.drop(player_name, page)
	elseif halted then
		return labour.cancel(player_name, "o" .. halted)
	elseif id == HANDOVER then
		return members.decline_fortress(player_name)
	elseif tostring(id):match(PROJECT) then
		return labour.projects.drop(player_name, id)
	end
	return (tostring(id):match(PROPOSAL) and proposals.drop or labour.cancel)(player_name, id)
end

---Acts on a page, confirms a proposal, releases a project, accepts a hand-over, adopts a plan, or has one go ahead
---anyway.
---@param player_name string
---@param id any
---@param reply Reply
function agenda.act(player_name, id, reply)
	local page, halted = tostring(id):match(PAGE), tostring(id):match(ADOPTION)
	if page then
		pages.act(player_name, page, reply)
	elseif halted then
		reply(labour.adopt(player_name, "o" .. halted))
	elseif id == HANDOVER then
		reply(members.accept_fortress(player_name))
	elseif tostring(id):match(PROPOSAL) then
		proposals.confirm(player_name, id, reply)
	elseif tostring(id):match(PROJECT) then
		labour.projects.release(player_name, id, reply)
	else
		reply(labour.adjust(player_name, id, { anyway = true }))
	end
end
