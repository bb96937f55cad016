---An order once it is accepted, and its saved record.
---@class Plan
---@field fort Fortress
---@field number integer
---@field kind string The tool's id.
---@field work string In `labour.works`.
---@field by string The player as whom its work is done.
---@field author string Who thought of it: that player, or a mod.
---@field level integer Where it was marked.
---@field item string? Its material.
---@field facing integer
---@field priority integer From 1 to 5; the highest is worked first.
---@field paused boolean
---@field anyway boolean Hazards, and cutting off other work, do not stop it.
---@field way_in boolean
---@field replans integer
---@field ore string? The node whose vein it follows.
---@field part_of integer? The number of its scheme.
---@field scheme Scheme|false? That scheme, once it has been looked for.
---@field grown integer? Stands for what was known when it last looked for more cells.
---@field cells Cell[]
---@field box Box Holds its cells.
---@field core Box Holds those that were ordered.
---@field gate number Its digs wait if they are below this level.
---@field crew integer Workers on it.
---@field tally Tally As of its last review.
---@field stuck string? Why no worker can get on with it.
---@field halted string? Why its player's rights may not be used.
---@field protection_retry {count: integer, due: number}? When one of its protected cells is next asked about.
---@field settling number? Loose ground may be falling into it until this server time.
---@field stalled number? Since when none could.
---@field finished number? When its last cell was done.
---@field removed boolean?
---@field reviewed integer? The board's `stamp` at its last review.
---@field seeking boolean? A way in is being planned.
---@field searched integer? The board's `survey_count` when a search last found no way in.
---@field next_replan number No new way in is sought before this.
---@field setbacks Pos[] Where earlier ways in failed.
local Plan = {}
Plan.__index = Plan
labour.Plan = Plan

---@class Cell
---@field pos Pos
---@field key number
---@field plan Plan
---@field work Work
---@field work_name string
---@field item string? Its plan's material.
---@field facing integer
---@field way boolean Part of the way in, not of what was ordered.
---@field done number|false When it was found to be done.
---@field node Node What is known to be there.
---@field exposed boolean It is to be done, and has an open side.
---@field stand Place|false The best place to work on it from.
---@field close boolean From there a worker could walk on into it.
---@field reason string|false Why it cannot be done as things are.
---@field risky boolean That reason is a hazard.
---@field waits string|false The other work that must come first.
---@field hold Hold|false Why it would not be safe yet.
---@field lack string|false What nobody has that it needs, as of the last review.
---@field refusal Refusal|false What stopped the last worker who tried.
---@field slot integer Its place in `Board.open`, or 0.
---@field stale boolean It is waiting to be surveyed.
---@field tried integer Scratch space for dispatch.
---@field refills integer
---@field built_over boolean? A later plan has built there.
---@field mark Mark?
---@field logs Pos[]? What is left of the tree that stands on it.

---@class Refusal
---@field reason string
---@field node Node It is forgotten when this changes.
---@field risky boolean?
---@field lasts (fun(): boolean)? Asked from afar. Without it, a worker tries again at `expires`.
---@field protected_pos Pos? The position that is protected against the plan's player.
---@field expires number
---@field patience number Seconds that the next refusal lasts.

local grid, store = fortress.grid, fortress.store

Plan.LOWEST, Plan.NORMAL, Plan.HIGHEST = 1, 3, 5

---Stands in for the work of a mod that is no longer loaded, so that its plans are kept.
---@type Work
local MISSING = {
	verb = "",
	is_done = function() end,
	perform = function() end,
	obstacle = function()
		return "The mod that does this work is not loaded"
	end,
}

---@param fort Fortress
---@param fields table Those that are saved, but for the cells.
---@return Plan
function Plan.new(fort, fields)
	local plan = setmetatable(fields, Plan)
	plan.fort, plan.cells, plan.setbacks, plan.crew, plan.next_replan = fort, {}, {}, 0, 0
	plan.tally = { left = 0, ordered = 0, workable = 0, doable = 0, highest = -math.huge, missing = 0 }
	-- Nothing of it is dug before its first review.
	plan.gate = math.huge
	return plan
end

---@param priority any
---@return string? problem
function Plan.check_priority(priority)
	if priority ~= nil and not grid.is_int(priority, Plan.LOWEST, Plan.HIGHEST) then
		return ("A priority is a whole number from %d to %d"):format(Plan.LOWEST, Plan.HIGHEST)
	end
end

---@param box Box?
---@param pos Pos
---@return Box
local function grow(box, pos)
	box = box or { min = vector.copy(pos), max = vector.copy(pos) }
	local min, max = box.min, box.max
	min.x, min.y, min.z = math.min(min.x, pos.x), math.min(min.y, pos.y), math.min(min.z, pos.z)
	max.x, max.y, max.z = math.max(max.x, pos.x), math.max(max.y, pos.y), math.max(max.z, pos.z)
	return box
end

---@param pos Pos
---@param way boolean
---@return Cell
function Plan:add_cell(pos, way)
	local cell = {
		pos = pos,
		key = grid.key_of(pos),
		plan = self,
		work = way and labour.works.dig or labour.works[self.work] or MISSING,
		work_name = way and "dig" or self.work,
		item = self.item,
		facing = self.facing,
		way = way,
		done = false,
		node = fortress.nodes.UNKNOWN,
		exposed = false,
		stand = false,
		close = false,
		reason = false,
		risky = false,
		waits = false,
		hold = false,
		lack = false,
		refusal = false,
		slot = 0,
		stale = false,
		tried = 0,
		refills = 0,
	}
	self.cells[#self.cells + 1], self.box = cell, grow(self.box, pos)
	self.core = way and self.core or grow(self.core, pos)
	return cell
end

---Unlike the tally, this is never behind, however busy the server is.
---@return integer
function Plan:count_done()
	local count = 0
	for _, cell in ipairs(self.cells) do
		if cell.done then
			count = count + 1
		end
	end
	return count
end

---@return string
function Plan:id()
	return ("o%d"):format(labour.schemes.of(self) and self.part_of or self.number)
end

---@return string
function Plan:storage_key()
	return ("plan:%d:%d"):format(self.fort.id, self.number)
end

function Plan:save()
	if self.removed then
		return
	end
	store.save(self:storage_key(), function()
		local cells = {}
		for i, cell in ipairs(self.cells) do
			local flags = (cell.way and 1 or 0) + (cell.done and 2 or 0)
			cells[i] = ("%d,%d,%d,%d"):format(cell.pos.x, cell.pos.y, cell.pos.z, flags)
		end
		return {
			number = self.number,
			kind = self.kind,
			work = self.work,
			by = self.by,
			author = self.author,
			level = self.level,
			item = self.item,
			facing = self.facing,
			priority = self.priority,
			paused = self.paused,
			anyway = self.anyway,
			way_in = self.way_in,
			replans = self.replans,
			ore = self.ore,
			part_of = self.part_of,
			cells = table.concat(cells, " "),
		}
	end)
end

---@param fort Fortress
---@param data table
---@return Plan
local function decode(fort, data)
	for _, name in ipairs({ data.kind or false, data.work or false, data.by or false, data.item }) do
		assert(type(name) == "string", "a name is malformed")
	end
	assert(grid.is_int(data.number, 1, 2 ^ 31) and grid.is_int(data.replans, 0, 2 ^ 31), "a count is malformed")
	assert(grid.is_int(data.level, -31000, 31000), "its level is malformed")
	assert(grid.is_int(data.facing, 0, 3), "its facing is malformed")
	assert(grid.is_int(data.priority, Plan.LOWEST, Plan.HIGHEST), "its priority is malformed")
	local plan = Plan.new(fort, {
		number = data.number,
		kind = data.kind,
		work = data.work,
		by = data.by,
		author = fortress.expect.text(data.author),
		level = data.level,
		item = data.item,
		facing = data.facing,
		priority = data.priority,
		paused = data.paused == true,
		anyway = data.anyway == true,
		way_in = data.way_in == true,
		replans = data.replans,
		ore = data.ore and fortress.expect.text(data.ore),
		part_of = data.part_of and fortress.expect.count(data.part_of),
	})
	for text in data.cells:gmatch("%S+") do
		local x, y, z, flags = text:match("^(-?%d+),(-?%d+),(-?%d+),([0-3])$")
		local pos = { x = tonumber(x), y = tonumber(y), z = tonumber(z) }
		assert(grid.is_pos(pos), "a cell is malformed")
		plan:add_cell(vector.copy(pos), flags % 2 == 1).done = flags >= "2" and -math.huge
	end
	assert(#plan.cells > 0, "it has no cells")
	return plan
end

store.define("plan", function(data)
	-- It is only being checked, so which fortress it is given to does not matter.
	return decode(fortress.all[1], data)
end)

---A fortress's saved plans, oldest first.
---@param fort Fortress
---@return Plan[]
function Plan.load_all(fort)
	local plans = {}
	for _, key in ipairs(store.keys(("plan:%d:"):format(fort.id))) do
		plans[#plans + 1] = store.read(key, function(data)
			return decode(fort, data)
		end)
	end
	table.sort(plans, function(a, b)
		return a.number < b.number
	end)
	return plans
end
