-- Checks a saved fortress against the facts that were noted with it. Each fixture's scenario has a link to this file.
local path = core.get_modpath(core.get_current_modname())
local scenario = dofile(path .. "/scenario.lua")
local equal = scenario.equal

local saved = { scenario = scenario }

-- These are read while the mods load or only after a kill, or are no records.
local UNREAD_KINDS = { fortress = true, worker = true, positions = true, count = true, running = true }

local store, read, was_read = fortress.store, fortress.store.read, {}
local saved_keys = table.key_value_swap(store.keys(""))

function store.read(key, decode)
	was_read[key] = true
	return read(key, decode)
end

local function add_people(add, fort)
	add("name", fort.name, "home", core.pos_to_string(fort.home), "chests", #fort.chests)
	for _, member in ipairs(fortress.members.list(fort)) do
		add("member", member.name, member.role, member.invited and "invited" or "joined")
	end
	for i, entry in ipairs(labour.workers(fort)) do
		local record = fort.workers[i]
		add("worker", entry.name, core.pos_to_string(entry.pos), entry.health, tostring(entry.enlisted))
		add("worker", entry.name, "has", table.concat(record.tools, ","))
		for item, count in pairs(record.items) do
			add("worker", entry.name, "carries", count, item)
		end
	end
end

local function add_plans(add, fort)
	for _, entry in ipairs(overseer.plan_list.entries(fort, "owner")) do
		add(
			"entry",
			entry.id,
			entry.kind,
			fortress.plain_text(entry.author),
			entry.total,
			entry.priority or "",
			tostring(entry.paused)
		)
	end
	-- The list's title adds a size and a place to the name that was saved.
	local board, names = labour.board(fort), {}
	for _, plans in ipairs({ board.plans, board.history }) do
		for _, plan in ipairs(plans) do
			names[plan:id()] = labour.title_of(plan)
		end
	end
	for _, entry in ipairs(labour.plans(fort)) do
		add(
			"plan",
			entry.id,
			fortress.plain_text(names[entry.id]),
			entry.by,
			entry.done,
			"done at",
			core.pos_to_string(entry.pos)
		)
	end
	for _, project in ipairs(labour.projects.list(fort)) do
		for _, stroke in ipairs(project.cell_runs) do
			add("stroke", project.name, stroke.tool, stroke.node, stroke.y, stroke.runs)
		end
	end
end

local function add_overlays(add, fort)
	local min, max = fort.claim.min, fort.claim.max
	for _, overlay in ipairs(fortress.overlays) do
		local count = 0
		for y = min.y, max.y do
			count = count + #overlay.list(fort, y, { x0 = min.x, x1 = max.x, z0 = min.z, z1 = max.z })
		end
		add("overlay", overlay.name, count)
	end
	add("beds", #rooms.beds(fort))
end

local function add_knowledge(add, fort)
	local min, max, counts = fort.claim.min, fort.claim.max, {}
	for y = min.y, max.y do
		for z = min.z, max.z do
			for x = min.x, max.x do
				local node = fort.knowledge:node(x, y, z)
				if not node.unknown then
					counts[node.name] = (counts[node.name] or 0) + 1
				end
			end
		end
	end
	for name, count in pairs(counts) do
		add("known", name, count)
	end
end

local function list_unread()
	add_overlays(function() end, fortress.of("owner"))
	local unread = {}
	for _, key in ipairs(store.keys("")) do
		if saved_keys[key] and not UNREAD_KINDS[key:match("^%a+")] and not was_read[key] then
			table.insert(unread, key)
		end
	end
	return table.concat(unread, " ")
end

---Calls `run` before the modpack's first step. A fixture holds no accounts, so its owner's is made first.
function saved.before_first_step(run)
	local function step()
		if not core.player_exists("owner") then
			core.get_auth_handler().create_auth("owner", "")
			run()
		end
	end
	core.register_on_mods_loaded(function()
		table.insert(core.registered_globalsteps, 1, step)
		core.callback_origins[step] = { mod = "saved", name = "globalstep" }
	end)
end

---What the fortress tells of itself, as a set of lines.
function saved.list_facts()
	local facts = {}
	for _, list in ipairs({ add_people, add_plans, add_overlays, add_knowledge }) do
		list(function(...)
			facts[table.concat({ ... }, " "):trim()] = true
		end, assert(fortress.of("owner")))
	end
	return facts
end

---Call this before any work is done. A later version may tell more than the file does.
function saved.check_facts()
	local facts = saved.list_facts()
	for line in io.lines(path .. "/facts.txt") do
		equal(facts[line], true, "whether this is still so: " .. line)
	end
end

function saved.check_records()
	-- Some records are read only once the workers have woken.
	for _ = 1, 120 do
		if list_unread() == "" then
			break
		end
		scenario.pass(0.5)
	end
	equal(list_unread(), "", "the records that nothing reads")
	equal(table.concat(store.kept, " "), "", "the unreadable records")
end

return saved
