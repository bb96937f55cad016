local scenario = dofile(core.get_modpath("saved_1") .. "/scenario.lua")
local equal = scenario.equal

local store, read, was_read = fortress.store, fortress.store.read, {}
local saved = table.key_value_swap(store.keys(""))

function store.read(key, decode)
	was_read[key] = true
	return read(key, decode)
end

local inherited

-- The fixture holds no accounts. Its owner's is made before anything else runs, as if it had been saved too.
core.register_on_mods_loaded(function()
	table.insert(core.registered_globalsteps, 1, function()
		if not core.player_exists("owner") then
			core.get_auth_handler().create_auth("owner", "")
			core.get_auth_handler().create_auth("leaver", "")
			-- That version put a leaver's plan in the owner's name.
			local plan = labour.board(fortress.of("owner")).plans[1]
			inherited = { plan = plan, author = plan.author }
			plan.by, plan.author = "owner", "leaver"
		end
	end)
	core.callback_origins[core.registered_globalsteps[1]] = { mod = "saved_1", name = "globalstep" }
end)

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
		add("entry", entry.id, entry.kind, entry.author, entry.total, entry.priority or "", tostring(entry.paused))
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
		-- These are read while the mods load, or are no records.
		local is_exempt = key:match("^fortress:") or key:match("^worker:") or key:match("^count:") or key == "running"
		unread[#unread + 1] = saved[key] and not (is_exempt or was_read[key]) and key or nil
	end
	return table.concat(unread, " ")
end

-- Before any work is done. Each fact that was saved is a line, and a later version may tell more.
core.after(0, function()
	local fort, told = assert(fortress.of("owner")), {}
	equal(inherited.plan.by, "leaver", "whose rights a leaver's plan has")
	inherited.plan.by, inherited.plan.author = "owner", inherited.author
	for _, list in ipairs({ add_people, add_plans, add_overlays, add_knowledge }) do
		list(function(...)
			told[table.concat({ ... }, " "):trim()] = true
		end, fort)
	end
	for line in io.lines(core.get_modpath("saved_1") .. "/facts.txt") do
		equal(told[line], true, "whether this is still so: " .. line)
	end
end)

scenario.run(function()
	-- Some records are read only once the workers have woken.
	for _ = 1, 120 do
		if list_unread() == "" then
			break
		end
		scenario.pass(0.5)
	end
	equal(list_unread(), "", "the records that nothing reads")
	equal(table.concat(store.kept, " "), "", "the unreadable records")
	equal(core.check_player_privs("owner", "embark"), true, "whether an owner may still found")
	equal(not fortress.founders.take_kit("owner"), true, "whether an owner is refused a second kit")
end)
