---What planners are told of a field or a wood.
local reports = {}
agriculture.reports = reports

local S = fortress.S

---@class Report
---@field state string
---@field text string The state, after the kind of holding.
---@field is_stuck boolean Nothing grows or is being done there, and it is not resting.

---@param holding Holding
---@return table<string, integer> counts By state.
---@return string? reason What most of the waiting plots wait for.
---@return integer waiting How many wait for that.
local function count_plots(holding)
	local counts, reasons = {}, {}
	local commonest, most = nil, 0
	for _, plot in ipairs(holding.plots) do
		local verdict = plot.verdict
		if verdict and verdict.reason then
			reasons[verdict.reason] = (reasons[verdict.reason] or 0) + 1
			if reasons[verdict.reason] > most then
				commonest, most = verdict.reason, reasons[verdict.reason]
			end
		elseif verdict then
			counts[verdict.state] = (counts[verdict.state] or 0) + 1
		end
	end
	return counts, commonest, most
end

---@param holding Holding
---@return string state
---@return boolean is_stuck
local function describe_state(holding)
	if holding.problem then
		return S("@1. Mark it again to adopt it", holding.problem), true
	end
	local counts, reason, waiting = count_plots(holding)
	local parts = {}
	parts[#parts + 1] = counts.growing and S("@1 growing", counts.growing)
	parts[#parts + 1] = counts.working and S("@1 being worked", counts.working)
	parts[#parts + 1] = counts.resting and S("@1 resting as the stock has plenty", counts.resting)
	local is_stuck = not parts[1]
	if reason then
		table.insert(parts, S("@1 waiting: @2", waiting, reason))
	end
	return parts[1] and table.concat(parts, ", ") or S("no free soil"), is_stuck
end

---@param holding Holding
---@return Report
function reports.describe(holding)
	local state, is_stuck = describe_state(holding)
	return { state = state, text = ("%s: %s."):format(holding.kind.title, state), is_stuck = is_stuck }
end

---Keeps a page for each holding that is stuck.
---@param fort Fortress
---@param holdings Holding[]
function reports.keep_pages(fort, holdings)
	local notices = {}
	for _, holding in ipairs(holdings) do
		local report, zone = reports.describe(holding), holding.zone
		if report.is_stuck then
			local key = tostring(zone.id)
			local pos = vector.new(zone.rect.x0, zone.y, zone.rect.z0)
			notices[key] = {
				topic = "agriculture",
				key = key,
				level = "note",
				from = holding.kind.keeper,
				text = report.text,
				pos = pos,
			}
		end
	end
	fortress.pages.keep(fort, "agriculture", notices)
end
