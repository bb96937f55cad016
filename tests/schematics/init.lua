-- The server's side of `cargo xtask bench schematics`. That prints the lines of REPORT as they come.
local path = core.get_modpath("schematics")

local schematic = dofile(path .. "/schematic.lua")
local score = dofile(path .. "/score.lua")
local site = dofile(path .. "/site.lua")

local REPORT, FOLDER = core.get_worldpath() .. "/report.txt", path .. "/files/"
local AT_ONCE, MISSES_SHOWN, TARGET = 6, 12, 99
-- A plan is given up when no cell has been done for so many seconds: fewer if it says itself that it is blocked.
local PATIENCE, BLOCKED_PATIENCE = 60, 8
local EXCUSES = {
	{ "lacking", "are not in the game" },
	{ "chance", "are left to chance by their files" },
	{ "unplaceable", "are liquids, fire or the like, which no player places" },
	{ "stand-in", "are states such as a grown crop, and are built as the plain thing" },
	{ "outdated", "are floor torches on walls, or the like, and are built as the game's node for that place" },
	{ "unsupported", "would drop or fall where the schematic has them" },
}

-- Growth, decay and fire would change a building while it goes up.
core.register_on_mods_loaded(function()
	for _, abm in ipairs(core.registered_abms) do
		abm.action = function() end
	end
end)

local totals = { files = 0, empty = 0, accepted = 0, finished = 0, scaffolding = 0, counts = {}, misses = {} }

local function say(text, ...)
	local report = assert(io.open(REPORT, "a"))
	report:write(text:format(...), "\n")
	report:close()
end

local function order(player_name, strokes)
	local answer
	labour.large_plans.order(player_name, { name = "", cell_runs = strokes, way_in = true }, false, function(...)
		answer = { ... }
	end)
	while not answer do
		coroutine.yield()
	end
	return unpack(answer)
end

-- Waits until no plan is left, or nothing has happened for a while. Returns why one is left.
local function await(fort)
	local last, last_time
	while true do
		local progress, reason, patience = 0, nil, PATIENCE
		for _, plan in ipairs(labour.plans(fort)) do
			progress = progress + plan.done
			if plan.state ~= "Done" then
				reason = ("%s: %s"):format(plan.state, plan.reason or "no cell is being done")
				patience = plan.state == "Blocked" and BLOCKED_PATIENCE or PATIENCE
			end
		end
		if progress ~= last then
			last, last_time = progress, fortress.budget.now()
		end
		if not reason or fortress.budget.now() > last_time + patience then
			return reason
		end
		local pause = fortress.budget.now() + 0.25
		while fortress.budget.now() < pause do
			coroutine.yield()
		end
	end
end

local function count_scaffolding(origin, size)
	local min, max = vector.subtract(origin, 10), vector.add(origin + size, 10)
	core.load_area(min, max)
	return #core.find_nodes_in_area(min, max, { "labour:scaffold" })
end

-- What the client has made of a file, with each cell's offset from the lowest corner.
local function read_import(file, size)
	local input = assert(io.open(file .. ".json"))
	local import = core.parse_json(input:read("*a"))
	input:close()
	for _, cell in ipairs(import.cells or {}) do
		cell.offset = vector.new(cell.x + math.floor(size.x / 2), cell.y, cell.z + math.floor(size.z / 2))
	end
	return import.cells or {}, import.refusal
end

local function bill_of(cells)
	local bill = {}
	for _, cell in ipairs(cells) do
		local source = fortress.placement.source(cell.node)
		if source then
			bill[source.item] = (bill[source.item] or 0) + source.count
		end
	end
	return bill
end

local function build(number, file)
	local read, size = schematic.read(FOLDER .. file)
	local origin = site.prepare(number, size)
	local cells = score.reference(FOLDER .. file, read, origin, size)
	score.classify(cells)
	coroutine.yield()
	local imported, refusal = read_import(FOLDER .. file, size)
	local strokes, bill = schematic.strokes(imported, origin), bill_of(imported)
	local fort = site.found("builder" .. number, origin, bill)
	local started = core.get_us_time()
	local is_accepted, reason = order(fort.owner, strokes)
	if is_accepted then
		totals.accepted = totals.accepted + 1
		reason = await(fort)
	elseif not refusal and not next(bill) then
		totals.empty = totals.empty + 1
		reason = "It has nothing that a player could place"
	end
	if not reason then
		totals.finished = totals.finished + 1
	end
	local right, placeable = score.compare(cells, origin, size, totals)
	totals.scaffolding = totals.scaffolding + (reason and 0 or count_scaffolding(origin, size))
	say(
		"%s: %d of %d in %.0f s. %s",
		file,
		right,
		placeable,
		(core.get_us_time() - started) / 1e6,
		refusal or reason or "Done"
	)
	fortress.disband(fort, fort.owner)
end

local function say_misses()
	local misses = {}
	for miss in pairs(totals.misses) do
		table.insert(misses, miss)
	end
	table.sort(misses, function(a, b)
		return totals.misses[a] > totals.misses[b]
	end)
	for i = 1, math.min(#misses, MISSES_SHOWN) do
		say("  %6d  %s", totals.misses[misses[i]], misses[i])
	end
end

local function say_totals(seconds)
	local right, wrong = totals.counts.right or 0, totals.counts.wrong or 0
	local share = 100 * right / math.max(1, right + wrong)
	local is_met = totals.accepted + totals.empty == totals.files and share >= TARGET
	say("Files: %d, of which %d were accepted and %d finished", totals.files, totals.accepted, totals.finished)
	say("Files with nothing that a player could place, which are refused for that: %d", totals.empty)
	say("Nodes that a player could place: %d, of which %d are right (%.2f%%)", right + wrong, right, share)
	say_misses()
	for _, excuse in ipairs(EXCUSES) do
		say("Not counted: %d that %s", totals.counts[excuse[1]] or 0, excuse[2])
	end
	say("Scaffolding left by finished plans: %d", totals.scaffolding)
	say("Time: %.0f s", seconds)
	say("Target, every other file accepted and %d%% right: %s", TARGET, is_met and "met" or "missed")
end

local files = {}
for _, name in ipairs(core.get_dir_list(FOLDER, false)) do
	files[#files + 1] = name:match("^(.*)%.json$")
end
table.sort(files)
local running, started = {}, nil

core.register_globalstep(function()
	started = started or core.get_us_time()
	if files[totals.files + 1] and #running < AT_ONCE then
		totals.files = totals.files + 1
		table.insert(running, { number = totals.files, thread = coroutine.create(build) })
	end
	for i = #running, 1, -1 do
		local each = running[i]
		local ok, problem = coroutine.resume(each.thread, each.number, files[each.number])
		if not ok then
			say("%s: %s", files[each.number], problem)
		end
		if coroutine.status(each.thread) == "dead" then
			table.remove(running, i)
			if not running[1] and totals.files == #files then
				say_totals((core.get_us_time() - started) / 1e6)
				core.request_shutdown()
			end
		end
	end
end)
