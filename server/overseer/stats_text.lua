---What `/fortress stats` says: where the modpack's time goes, and how much work comes of it.

local S = fortress.S
local budget = fortress.budget

---@param fort Fortress
---@return string
local function describe_fortress(fort)
	local sums, seconds = labour.board(fort).stats:read(budget.now())
	local waiting = (sums.waited or 0) / math.max(sums.lived or 0, 1e-9)
	local jobs, percent = ("%.0f"):format((sums.jobs or 0) * 60 / seconds), ("%.0f"):format(waiting * 100)
	return S(
		"@1. @2: @3 workers did @4 jobs a minute, and waited for the scheduler @5% of the time.",
		fort.id,
		fort.name,
		#fort.workers,
		jobs,
		percent
	)
end

---@return string
local function describe_server()
	local sums, seconds = budget.stats:read(budget.now())
	local phases = {}
	local total = 0
	for phase, time in pairs(sums) do
		table.insert(phases, phase)
		total = total + time
	end
	table.sort(phases, function(a, b)
		return sums[a] > sums[b]
	end)
	for i, phase in ipairs(phases) do
		phases[i] = ("%s %.1f%%"):format(phase, sums[phase] / seconds / 1e4)
	end
	local share = ("%.1f"):format(total / seconds / 1e4)
	local awake = #labour.list_awake()
	return S(
		"In the last @1 seconds the modpack took @2% of a core, of the @3% that it may: @4. @5 of @6 "
			.. "fortresses are awake.",
		math.floor(seconds),
		share,
		budget.CPU_SHARE * 100,
		table.concat(phases, ", "),
		awake,
		#fortress.all
	)
end

---An admin is told of every fortress that is awake, and anyone else of their own.
---@param player_name string
---@return string
function overseer.stats_text(player_name)
	local lines = { describe_server() }
	local is_admin = core.check_player_privs(player_name, "server")
	for _, fort in ipairs(fortress.all) do
		if fort.members[player_name] or (is_admin and labour.is_awake(fort)) then
			table.insert(lines, describe_fortress(fort))
		end
	end
	return table.concat(lines, "\n")
end
