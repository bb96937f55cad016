---The kinds of holding, each with its tool and its overlay.

local S = fortress.S
local zones = labour.zones

---@class HoldingKind
---@field id string That of its tool and of its overlay.
---@field title string
---@field plural string
---@field overlapped string Why no other holding may be marked on one.
---@field keeper string Whom its pages come from.
---@field help string
---@field colour string
---@field check_game (fun(): string?)? Why the game has nothing to grow in one.
---@field is_plot fun(node: Node, ground: Node): any
---@field judge fun(holding: Holding, plot: Plot): Verdict? Nil for a plot that is in other use.
---@field on_change fun(holding: Holding)? It is called when the plots have been found again.
---@field prepare fun(holding: Holding)? It is called in each round, before the plots are judged.
---@field after_chore fun(worker: Worker, holding: Holding, plot: Plot)?

local LIMIT = 16
local STUCK_COLOUR = "#d9534f"

---@type HoldingKind[]
local kinds = {}
---A holding is made when it is first reviewed.
---@type table<Fortress, table<Zone, Holding>>
local holdings = {}

fortress.members.register_on_change(function(fort, player_name, role)
	-- An owner goes only with the fortress.
	if not role and player_name == fort.owner then
		holdings[fort] = nil
	end
end)

---@param fort Fortress
---@return Holding[]
function agriculture.list_holdings(fort)
	local old, current, list = holdings[fort] or {}, {}, {}
	for _, kind in ipairs(kinds) do
		for _, zone in ipairs(zones.of(fort, kind.id)) do
			current[zone] = old[zone] or agriculture.Holding.new(fort, kind, zone)
			table.insert(list, current[zone])
		end
	end
	holdings[fort] = current
	return list
end

---@param kind HoldingKind
---@param marked Marked
---@param rect Rect
---@return string? problem
local function check(kind, marked, rect)
	local fort, level = marked.fort, marked.min.y
	for _, other in ipairs(kinds) do
		for y = level - agriculture.RELIEF, level + agriculture.RELIEF do
			if zones.within(fort, other.id, y, rect)[1] then
				return other.overlapped
			end
		end
	end
	local problem = kind.check_game and kind.check_game()
	if not problem and not agriculture.find_plots(fort, kind, level, rect)[1] then
		return S("No soil for it is known there. Mark the level above the ground")
	end
	return problem
end

---@param kind HoldingKind
---@param fort Fortress
---@param zone Zone
---@return table entry
local function describe(kind, fort, zone)
	local holding = holdings[fort] and holdings[fort][zone]
	if not holding or not holding.is_reviewed then
		return { rect = zone.rect, text = kind.title .. "." }
	end
	local report = agriculture.reports.describe(holding)
	return { rect = zone.rect, text = report.text, stuck = report.is_stuck }
end

---@param kind HoldingKind
function agriculture.register_kind(kind)
	table.insert(kinds, kind)
	zones.register({
		id = kind.id,
		title = kind.title,
		family = "Gather",
		help = kind.help,
		noun = kind.title,
		limit = LIMIT,
		check = function(marked, rect)
			return check(kind, marked, rect)
		end,
	})
	fortress.register_overlay(kind.id, function(fort, y, rect)
		local entries = {}
		for i, zone in ipairs(zones.within(fort, kind.id, y, rect)) do
			entries[i] = describe(kind, fort, zone)
		end
		return entries
	end, function(entry)
		return { text = entry.text, colour = entry.stuck and STUCK_COLOUR or kind.colour }
	end, { title = kind.plural, colour = kind.colour })
end
