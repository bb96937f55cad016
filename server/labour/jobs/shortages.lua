---What plans and workers lack, and how that is told.
local shortages = {}
labour.shortages = shortages

local S = fortress.S
local equipment, nodes, supply = labour.equipment, fortress.nodes, labour.supply

-- Every node's code is below this.
local CODE_SPAN = fortress.Knowledge.DAY

---What a tool is called, and the groups of the nodes that need it in Minetest Game and in the MineClone games.
local TOOL_NAMES = {
	{ S("Needs a pick"), "cracky", "pickaxey" },
	{ S("Needs an axe"), "choppy", "axey" },
	{ S("Needs a shovel"), "crumbly", "shovely" },
}

---What is lacking may well be in a chest that workers cannot open, so a reason tells of any such.
---@param fort Fortress
---@param reason string
---@return string
local function with_closed_chest(fort, reason)
	local problem = fortress.stock.problem(fort)
	if problem then
		return ("%s; %s"):format(reason, problem)
	end
	return reason
end

---@param fort Fortress
---@param item string
---@param count integer
---@return string
function shortages.text(fort, item, count)
	local reason = S("Waiting for @1 @2", count, nodes.label(item))
	local _, lacking = labour.supplier.count_coming(fort, item)
	if lacking and not fortress.stock.problem(fort) then
		reason = S("@1, for want of @2", reason, lacking)
	end
	return with_closed_chest(fort, reason)
end

---The first item that a plan is short of.
---@param plan Order
---@return string? item
---@return integer count
function shortages.first(plan)
	if next(plan.missing) then
		for _, section in ipairs(plan.sections) do
			for _, item in ipairs(section.input_names) do
				if plan.missing[item] then
					return item, plan.missing[item]
				end
			end
		end
	end
	return nil, 0
end

---How many of each item the unfinished jobs of plans that are going ahead will make.
---@param board JobBoard
---@return table<string, integer>
local function count_outputs(board)
	local outputs = {}
	for _, section in ipairs(board.sections) do
		if section.work.outputs and not section.plan:is_stopped() and not section.plan.blocked then
			for item, count in pairs(section.work.outputs) do
				outputs[item] = (outputs[item] or 0) + count * section.tally.ordered
			end
		end
	end
	return outputs
end

---@param plan Order
---@return table<string, integer>
function shortages.count_inputs(plan)
	local needed = {}
	for _, section in ipairs(plan.sections) do
		for _, item in ipairs(section.input_names) do
			needed[item] = (needed[item] or 0) + section.inputs[item] * section.tally.ordered
		end
	end
	return needed
end

---The plans in the order in which they get materials.
---@param board JobBoard
---@return Order[]
function shortages.by_priority(board)
	local plans = { unpack(board.plans) }
	table.sort(plans, function(a, b)
		if a.priority ~= b.priority then
			return a.priority > b.priority
		end
		return a.number < b.number
	end)
	return plans
end

---Notes how many of each item each plan is short of, once the plans ahead of it have had theirs.
---@param board JobBoard
---@return table<string, integer> outputs What is still to be made.
function shortages.count(board)
	local held, outputs, promised = fortress.stock.totals(board.fort), count_outputs(board), {}
	local is_counted = {}
	for _, plan in ipairs(shortages.by_priority(board)) do
		plan.missing = {}
		for item, needed in pairs(shortages.count_inputs(plan)) do
			if not is_counted[item] then
				is_counted[item] = true
				outputs[item] = (outputs[item] or 0) + labour.supplier.count_coming(board.fort, item)
			end
			local spare = math.max(0, (held[item] or 0) + (outputs[item] or 0) - (promised[item] or 0))
			if needed > spare then
				plan.missing[item] = needed - spare
			end
			if not plan.paused and not plan.halted then
				promised[item] = (promised[item] or 0) + needed
			end
		end
	end
	return outputs
end

---@param board JobBoard
---@param region integer
---@param job Job
---@return boolean
local function can_get_tool(board, region, job)
	local node = job.node
	for _, worker in ipairs(board.workers) do
		local fetch = worker.task and worker.task.fetch
		local has_tool = (fetch and fetch.is_tool) or equipment.best(worker.record, node.name)
		if has_tool and worker:region() == region and labour.is_allowed(worker.record, job.work.category) then
			return true
		end
	end
	return supply.find_tool(board, region, node.name, math.huge) ~= nil
end

---@param board JobBoard
---@param region integer
---@param item string
---@param needed integer
---@return boolean
local function can_get_item(board, region, item, needed)
	local count = supply.count_in_reach(board, region, item, needed)
	for _, worker in ipairs(board.workers) do
		if count >= needed then
			break
		elseif worker.record.items[item] and worker:region() == region then
			count = count + worker.record.items[item]
		end
	end
	return count >= needed
end

---@param fort Fortress
---@param reason string
---@return Wait
local function wait_for_supplier(fort, reason)
	local nobody = labour.check_allowed(fort, labour.supplier.category)
	if nobody then
		return { kind = "supplies", reason = ("%s. %s"):format(reason, nobody) }
	end
	return { kind = "supplies", reason = reason, is_coming = true }
end

---What an open job needs that no worker who can reach it has, or can fetch.
---@param board JobBoard
---@param job Job
---@param outputs table<string, integer>
---@return Wait|false
local function find_wait(board, job, outputs)
	local section = job.section
	local region = job.stand.region --[[@as integer]]
	local nobody = labour.check_allowed(board.fort, job.work.category)
	if nobody then
		return { kind = "supplies", reason = nobody }
	elseif supply.needs_tool(job) and not can_get_tool(board, region, job) then
		if labour.supplier.is_making_tool(board.fort, job.node.name) then
			return wait_for_supplier(board.fort, S("Waiting for a tool to be made"))
		end
		local reason = with_closed_chest(board.fort, S("No tool within reach can dig @1", job.node.title))
		return { kind = "supplies", reason = reason }
	elseif job.way then
		return false
	end
	for _, item in ipairs(section.input_names) do
		if not can_get_item(board, region, item, section.inputs[item]) then
			local missing = job.plan.missing[item]
			if missing then
				return { kind = "supplies", reason = shortages.text(board.fort, item, missing), has_count = true }
			elseif (outputs[item] or 0) > 0 then
				local reason = S("Waiting for @1 to be made", nodes.label(item))
				if labour.supplier.count_coming(board.fort, item) > 0 then
					return wait_for_supplier(board.fort, reason)
				end
				return { kind = "supplies", reason = reason }
			end
			return { kind = "supplies", reason = S("The stock of @1 cannot be reached", nodes.label(item)) }
		end
	end
	return false
end

---Has a section's open jobs wait for what they lack, and frees those that no longer do.
---@param board JobBoard
---@param section Section
---@param outputs table<string, integer> As `count` gives it.
function shortages.update_waits(board, section, outputs)
	-- Jobs lack the same if they share a node, a region and whether they are of the way in.
	local waits = {}
	section.short_job = nil
	for _, job in ipairs(section.open) do
		local old = job.wait
		if not old or old.kind == "supplies" then
			local key = (job.stand.region * 2 + (job.way and 1 or 0)) * CODE_SPAN + job.node.code
			local wait = waits[key]
			if wait == nil then
				wait = find_wait(board, job, outputs)
				waits[key] = wait
			end
			if (wait and wait.reason) ~= (old and old.reason) then
				board:set_state(job, false, wait)
			end
			if wait then
				section.short_job = job
			end
		end
	end
end

---Whether a plan waits for something that the supplier is making, and so needs no help from a player.
---@param plan Order
---@return boolean
function shortages.is_being_supplied(plan)
	for _, section in ipairs(plan.sections) do
		local wait = section.short_job and section.short_job.wait
		if wait and wait.is_coming then
			return true
		end
	end
	return false
end

---What to say of a worker who cannot get what a job needs.
---@param worker Worker
---@param job Job
---@return string
function shortages.idle_reason(worker, job)
	local node, section = job.node, job.section
	if supply.needs_tool(job) and not equipment.best(worker.record, node.name) then
		for _, tool in ipairs(TOOL_NAMES) do
			if core.get_item_group(node.name, tool[2]) > 0 or core.get_item_group(node.name, tool[3]) > 0 then
				return tool[1]
			end
		end
		return S("Needs a tool for @1", node.title)
	end
	for _, item in ipairs(section.input_names) do
		if not job.way and (worker.record.items[item] or 0) < section.inputs[item] then
			return S("Idle: a plan lacks @1", nodes.label(item))
		end
	end
	return S("Waiting for a turn at the work")
end
