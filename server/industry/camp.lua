---Has a fortress build the bench or the furnace that its schedule needs and it lacks.
local camp = {}
industry.camp = camp

local S = fortress.S
local budget, grid = fortress.budget, fortress.grid
local furnace, schedule, workshops = industry.furnace, industry.schedule, industry.workshops

-- These are in server seconds. A workshop that was cancelled, or had no site, is not ordered again at once.
local RETRY_SECONDS = 30
local HIGHEST_PRIORITY = 5

---@type table<Fortress, {retry_at: table<WorkshopKind, number>, is_tried: table<number, boolean>}>
local attempts = setmetatable({}, { __mode = "k" })

---@param step Step
---@return WorkshopKind
function camp.kind_for(step)
	return step.craft.is_cooked and "furnace" or "bench"
end

---Whether a fortress has a workshop of a kind that workers can get to and use, or is building one.
---@param fort Fortress
---@param kind WorkshopKind
---@return boolean
function camp.has(fort, kind)
	for _, workshop in ipairs(workshops.of(fort)) do
		local state = furnace.state(workshop)
		if workshop.kind == kind and not (state and state.problem) and labour.is_reachable(fort, workshop.pos) then
			return true
		end
	end
	return labour.count_planned(fort, kind) > 0
end

---The common block that there is most of: if possible one that is not spoken for, and that no step takes.
---@param current Schedule
---@return string?
local function choose_block(current)
	local unused = table.copy(current.chain.at_hand)
	for _, step in ipairs(current.chain.steps) do
		for item in pairs(step.craft.inputs) do
			unused[item] = nil
		end
	end
	for _, counts in ipairs({ unused, current.chain.at_hand, current.held }) do
		local best
		for _, item in ipairs(industry.sorted_keys(counts)) do
			local fits = fortress.stock.kind_of(item) == "block" and industry.sources.rarity(item) < 2
			if fits and counts[item] > (best and counts[best] or 0) then
				best = item
			end
		end
		if best then
			return best
		end
	end
end

---A furnace that would not cook shows that another would not either.
---@param fort Fortress
---@return boolean
local function has_failed_furnace(fort)
	for _, workshop in ipairs(workshops.of(fort)) do
		local state = furnace.state(workshop)
		if state and state.problem then
			return true
		end
	end
	return false
end

---@param fort Fortress
---@param current Schedule
---@param step Step
---@return boolean is_ordered
local function build(fort, current, step)
	local kind, by = camp.kind_for(step), step.demand.by
	attempts[fort] = attempts[fort] or { retry_at = {}, is_tried = {} }
	local attempt = attempts[fort]
	if budget.now() < (attempt.retry_at[kind] or 0) or (kind == "furnace" and has_failed_furnace(fort)) then
		return false
	end
	attempt.retry_at[kind] = budget.now() + RETRY_SECONDS
	local pos = officers.sites.open_cell(fort, attempt.is_tried)
	if not pos then
		return false
	end
	local order = { tool = kind, a = pos, b = pos, node = choose_block(current), priority = HIGHEST_PRIORITY }
	if fortress.members.has_role(fort, by, "manager") then
		attempt.is_tried[grid.key_of(pos)] = true
		budget.call(labour.order, by, order, function() end)
		return labour.count_planned(fort, kind) > 0
	end
	budget.call(labour.propose, fort, {
		topic = kind,
		need = core.pos_to_string(pos),
		author = S("Director"),
		title = workshops.TITLES[kind],
		reason = S(
			"@1: We need it to make @2.",
			officers.holder(fort, "manager"),
			fortress.nodes.label(step.craft.output)
		),
		orders = { order },
	})
	return false
end

---@type table<Fortress, table<WorkshopKind, boolean>> It has only the kinds that a step is ready for.
local lacking = setmetatable({}, { __mode = "k" })

---Whether, in the last round, a step was ready for a kind of workshop that is neither there nor being built.
---@param fort Fortress
---@param kind WorkshopKind
---@return boolean
function camp.lacks(fort, kind)
	return lacking[fort] ~= nil and lacking[fort][kind] == true
end

schedule.register_on_round(function(fort, current)
	local lacks = {}
	for _, step in ipairs(current.chain.steps) do
		local kind = camp.kind_for(step)
		if step.ready > 0 and lacks[kind] == nil then
			lacks[kind] = not camp.has(fort, kind)
				and not (labour.has_way_home(fort, fort.home) and build(fort, current, step))
		end
	end
	lacking[fort] = lacks
end)
