---Puts a dry run's report into one message.

local grid, wire = fortress.grid, overseer.wire

local LIST_LIMIT, CHAIN_LIMIT = 256, 64
-- All of a message's runs take no more bytes than this, which leaves room for its names and reasons.
local RUN_BYTES = 24000
-- Nor are more cells than this of one group put in order.
local CELL_LIMIT = 8192

---@class ReportWriter
---@field bytes_left integer
---@field is_cut boolean

---@param a Pos
---@param b Pos
---@return boolean
local function is_before(a, b)
	return grid.key_of(a) < grid.key_of(b)
end

---@param writer ReportWriter
---@param cells Pos[]
---@return string
local function write_runs(writer, cells)
	local sorted = table.move(cells, 1, math.min(#cells, CELL_LIMIT), 1, {})
	table.sort(sorted, is_before)
	local runs = sorted[1] and labour.records.encode_runs(sorted) or ""
	-- Those that come later get a share too.
	local room = math.floor(writer.bytes_left / 2)
	if #runs > room or #cells > CELL_LIMIT then
		writer.is_cut = true
		runs = #runs > room and (runs:sub(1, room):match("^(.*) ") or "") or runs
	end
	writer.bytes_left = writer.bytes_left - #runs
	return runs
end

---@param writer ReportWriter
---@param groups CellGroup[]
---@return table[]
local function write_groups(writer, groups)
	local list = {}
	for i = 1, math.min(#groups, LIST_LIMIT) do
		local group = groups[i]
		list[i] = { name = group.name, title = group.title, reason = group.reason, count = #group.cells }
		list[i].runs = write_runs(writer, group.cells)
	end
	writer.is_cut = writer.is_cut or #groups > LIST_LIMIT
	return list
end

---@param req string
---@param report DryRun
---@param language string
---@return string
function overseer.encode_dry_run(req, report, language)
	local writer = { bytes_left = RUN_BYTES, is_cut = #report.bill > LIST_LIMIT }
	local message = { req = req, ok = true, cells = report.cells, trees = report.trees, warnings = report.warnings }
	message.way = { count = #report.way, runs = write_runs(writer, report.way) }
	message.scaffolding = { count = #report.scaffolding, runs = write_runs(writer, report.scaffolding) }
	message.impossible = write_groups(writer, report.impossible)
	message.removed = write_groups(writer, report.removed)
	message.bill = table.move(report.bill, 1, LIST_LIMIT, 1, {})
	message.chain = report.chain[1] and table.move(report.chain, 1, CHAIN_LIMIT, 1, {})
	message.cut = #report.chain > CHAIN_LIMIT or writer.is_cut or nil
	local text = wire.encode("dry_run", message, language)
	while #text > wire.MESSAGE_LIMIT do
		for _, list in ipairs({ message.removed, message.impossible, message.bill }) do
			for i = #list, math.ceil(#list * 0.75), -1 do
				list[i] = nil
			end
		end
		message.cut = true
		text = wire.encode("dry_run", message, language)
	end
	return text
end
