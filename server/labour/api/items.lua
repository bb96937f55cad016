---The public API for asking what plans need of the stock. See docs/lua-api.md.

local equipment, shortages = labour.equipment, labour.shortages

-- One more tool is worth having for each so many jobs.
local JOBS_FOR_A_TOOL = 16

labour.dig_time = equipment.dig_time

---@alias Need {item: string, count: integer, by: string}

---What the plans that are going ahead will still use up, in the order in which they get it.
---@param fort Fortress
---@return Need[]
function labour.list_needs(fort)
	local needs = {}
	for _, plan in ipairs(shortages.by_priority(labour.board(fort))) do
		if not plan:is_stopped() then
			local counts, items = shortages.count_inputs(plan), {}
			for item, count in pairs(counts) do
				items[#items + 1] = count > 0 and item or nil
			end
			table.sort(items)
			for _, item in ipairs(items) do
				table.insert(needs, { item = item, count = counts[item], by = plan.by })
			end
		end
	end
	return needs
end

---How many of an item are held beyond what plans need.
---@param fort Fortress
---@param item string
---@return integer
function labour.count_spare(fort, item)
	local count = fortress.stock.totals(fort)[item] or 0
	for _, need in ipairs(labour.list_needs(fort)) do
		if need.item == item then
			count = count - need.count
		end
	end
	return math.max(0, count)
end

---@alias ToolNeed {node: string, count: integer, by: string}

---@param board JobBoard
---@param plan Order
---@param node_name string
---@return integer count How many more workers should be able to dig it.
local function count_lacking(board, plan, node_name)
	local equipped = 0
	for _, record in ipairs(board.fort.workers) do
		if equipment.best(record, node_name) then
			equipped = equipped + 1
		end
	end
	return math.min(#board.fort.workers, math.ceil(plan:count("left") / JOBS_FOR_A_TOOL)) - equipped
end

---The nodes that workers would dig if they had a tool, in order of name.
---@param fort Fortress
---@return ToolNeed[]
function labour.list_tool_needs(fort)
	local board, needs, is_listed = labour.board(fort), {}, {}
	local function add(plan, node_name)
		if not plan:is_stopped() and not is_listed[node_name] then
			is_listed[node_name] = true
			local count = count_lacking(board, plan, node_name)
			if count > 0 then
				table.insert(needs, { node = node_name, count = count, by = plan.by })
			end
		end
	end
	for _, section in ipairs(board.sections) do
		local job = section.short_job
		if job and labour.supply.needs_tool(job) then
			add(job.plan, job.node.name)
		end
	end
	for _, worker in ipairs(board.workers) do
		if worker.undiggable then
			add(worker.undiggable.plan, worker.undiggable.name)
		end
	end
	table.sort(needs, function(a, b)
		return a.node < b.node
	end)
	return needs
end
