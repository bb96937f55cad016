local t = ...

local BRICK = "default:stonebrick"

local function admin(line, arena)
	return t.command("admin", "/fortresses " .. line:format(arena and arena.fort.id))
end

local function records_of(fort)
	local found = {}
	fortress.store.flush()
	for _, key in ipairs(fortress.store.keys("")) do
		if tonumber((key .. ":"):match(":(%d+):")) == fort.id and not key:match("^count:") then
			found[#found + 1] = key
		end
	end
	return table.concat(found, " ")
end

t.case("admin: any fortress is listed and inspected, and any plan cancelled", function()
	local arena = t.arena.new()
	local member = arena:admit("manager")
	member:dig(20, -9, 0, 20, 0)
	t.equal(core.registered_chatcommands.fortresses.privs.server, true)
	t.contains(admin(""), ("%d. %s of %s at"):format(arena.fort.id, arena.fort.name, arena.name))
	local report = admin("%d", arena)
	local parts = { "7 workers, 1 plan\n", member.name .. ": manager", "Chest at", "worked as " .. member.name }
	for _, part in ipairs(parts) do
		t.contains(report, part)
	end
	t.equal(admin(member.name:upper()), report)
	t.contains(admin("nobody pause"), "No fortress has")
	t.contains(admin("%d explode", arena), "Use /fortresses")
	t.contains(admin("%d cancel o9", arena), "no such")
	t.equal(admin("%d  CANCEL 1", arena), "Plan cancelled")
	t.equal(#labour.plans(arena.fort), 0)
end)

t.case("admin: a paused fortress does nothing, and its members can only look", function()
	local arena = t.arena.new()
	fortress.sight.watch(arena.fort, arena, arena:at(30, 1, 30))
	local plan, client = arena:wall(15, 0, -20, 15, 20), t.client.ready(arena)
	arena:wait("some of the wall", function()
		return arena:summary(plan).done > 2
	end)
	t.contains(admin("%d pause", arena), "is paused")
	local placed = arena:placed(BRICK)
	t.equal(client:news()[1].capabilities.summary, "An admin has paused this fortress")
	t.contains(select(2, arena:try("dig", 20, -9, 0, 20, 0)), "paused this fortress")
	t.contains(t.command(arena.name, "/fortress disband confirm"), "paused this fortress")
	assert(client:view(0, 0, 0, 5, 5).cells, "a member gets no layer")
	arena:wait("it to go dormant", function()
		return not arena.board.graph
	end)
	t.equal(arena:placed(BRICK), placed)
	assert(arena:visible(31, -1, 30), "a member no longer sees the ground at their feet")
	fortress.sight.forget(arena)
	assert(not arena:visible(31, -1, 30), "what nobody sees is in sight")
	t.equal(fortress.store.read("fortress:" .. arena.fort.id, table.copy).paused, true)
	t.contains(admin("%d resume", arena), "is resumed")
	arena:wait_for(plan, "Done")
	t.equal(arena:total(BRICK), 99)
end)

t.case("admin: disbanding in mid-work loses no item, and leaves no record, worker, lock or node of ours", function()
	local arena = t.arena.new(function(arena)
		arena:hang_door(-6, 6, 0)
		arena:set(-9, 0, -9, "miasma:carcass")
	end)
	local member, picks = arena:admit("manager"), arena:total("default:pick_steel")
	arena:wait_for(arena:order("lever", -6, 0, 0, -6, 0, { node = BRICK }), "Done")
	arena:order("lock", -6, 0, 6, -6, 6)
	arena:order("room:bedroom", 3, 0, 3, 4, 4)
	t.client.ready(arena):plan({ { "dig", -9, -20, 0, 19, 1 } }, { save = true })
	local plan = arena:wall(15, 0, -20, 15, 20)
	arena:wait("some of the wall", function()
		return arena:summary(plan).done > 2 and arena:carried(BRICK) > 0
	end)
	t.contains(t.command(member.name, "/fortress disband confirm"), "Only the fortress's owner")
	t.contains(t.command(arena.name, "/fortress disband"), "for good")
	t.contains(admin("%d disband", arena), "for good")
	t.contains(records_of(arena.fort), ":s1")
	arena.fort.workers[1].items["miasma:rotting"] = 1
	core.change_player_privs(arena.name, { interact = false })
	t.contains(admin("%d disband confirm", arena), "is disbanded")

	t.equal(fortress.of(arena.name) or fortress.of(member.name), nil)
	t.equal(table.indexof(fortress.all, arena.fort), -1)
	t.equal(arena:total(BRICK) .. " " .. arena:total("default:pick_steel"), "99 " .. picks)
	t.equal(arena:carried("default:pick_steel"), 0, "picks that workers still hold")
	t.equal(#arena:find({ "devices:lever", "miasma:carcass" }) + arena:total("miasma:rotting"), 0)
	arena:click(-6, 6, "visitor")
	t.equal(arena:real(-6, 0, 6), "doors:door_wood_c")
	arena:hold(4, function()
		for object in core.objects_inside_radius(arena.home, 60) do
			t.equal(object:get_luaentity().name, "__builtin:item")
		end
	end)
	t.equal(records_of(arena.fort), "")
end)

t.case("admin: an owner disbands and starts again, with no second kit", function()
	local arena = t.arena.new()
	local picks = arena:total("default:pick_steel")
	t.contains(t.command(arena.name, "/fortress disband confirm"), "start again")
	local fort = fortress.found(arena.name, arena.home, { arena:at(0, 0, 9), arena:at(2, 0, 9) })
	local again = t.arena.of(arena.name)
	t.equal(#again.fort.chests .. " " .. arena:real(0, 0, 9), "0 air")
	t.equal(again:total("default:pick_steel") .. " " .. again:total(BRICK), picks .. " 99")
	fortress.sight.survey(fort, arena:at(0, 1, 0))
	again:wait_for(again:order("stock", 0, 0, -3, 0, -3), "Done")
	again:wait_for(again:dig(5, -1, 5, 6, 5), "Done")
end)
