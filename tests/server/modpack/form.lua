local t = ...

local function open(arena)
	local form = {}
	form.state = overseer.FormState.new(arena.name, arena.fort, arena:at(0, -0.5, 0), function(state)
		form.text = overseer.formspec(state)
	end)
	form.state:show()
	-- Presses buttons, each of which must be on the form.
	function form.press(...)
		for _, field in ipairs({ ... }) do
			t.contains(form.text, ";" .. field .. ";")
			form.state:handle({ [field] = "" })
		end
		return form.text
	end
	return form
end

t.case("the form plans a bed with a material and a facing, and keeps a refused draft", function()
	local arena = t.arena.new()
	local form = open(arena)
	form.press("family_4", "tool_13", "material_beds:bed_bottom", "facing_1", "down", "down", "cell_141")
	t.contains(form.press("submit"), "Nobody has seen")
	t.contains(form.press("up", "up", "cell_141"), "The draft is on level")
	t.contains(form.press("family_2"), "Submit or discard")
	t.contains(form.press("discard", "cell_141"), "Up to 1 Simple Bed: 7 in stock\\, 0 missing")
	form.press("submit")
	t.wait("the reply", function()
		return t.plain(form.text):find("Construction planned")
	end)
	arena:settle()
	t.equal(arena:real(5, 0, 0), "beds:bed_top")
end)

t.case("the form places any item, and takes a box down between two levels", function()
	local arena = t.arena.new()
	local form = open(arena)
	local function choose(id)
		return "tool_" .. table.indexof(labour.tools, labour.tools_by_id[id])
	end
	form.press("family_4", choose("place"), "more", "material_doors:door_wood", "facing_1", "cell_141", "cell_141")
	form.press("submit")
	arena:wait("the door", function()
		return arena:real(4, 0, 0) == "doors:door_wood_a"
	end)
	t.contains(form.press("family_2", choose("take_down"), "cell_141", "up", "cell_141"), "from level")
	form.press("submit")
	arena:wait("the door to be gone", function()
		return arena:real(4, 0, 0) == "air"
	end)
end)

t.case("the form's Plans locates, reprioritises, pauses and cancels", function()
	local arena = t.arena.new()
	local form, plan = open(arena), arena:dig(20, -9, 20, 21, 20)
	arena:wait_for(plan, "Blocked")
	t.contains(form.press("plans"), "No way to reach it")
	t.contains(form.press("locate_o1", "cell_137"), "Dig order: blocked. No way to reach it")
	t.contains(form.press("sooner_o1", "pause_o1"), "north-east: Paused\\, 0 of 4. Priority 4")
	t.contains(form.press("resume_o1", "cancel_o1"), "No plans yet")
end)

t.case("the form names a room, shows overlays, and answers pages and proposals by role", function()
	local arena = t.arena.new()
	local form, planner, viewer = open(arena), open(arena:admit("planner")), open(arena:admit("viewer"))
	t.contains(viewer.press("family_2"), "You are a viewer")
	planner.press("family_5")
	planner.state:choose(labour.tools_by_id["room:bedroom"])
	planner.state:handle({ room_name = "Зал;1", cell_137 = "" })
	t.contains(planner.press("cell_138"), ";submit;Propose]")
	t.contains(planner.press("submit"), "A manager must confirm")
	assert(not planner.press("plans"):find("act_q1"), "a planner may confirm")
	t.contains(form.press("plans"), "Bedroom: Зал\\;1: Proposed by " .. arena.name .. "planner")
	t.contains(form.press("act_q1", "cell_137"), "Зал\\;1 (Bedroom): It is open at")

	local notice =
		{ topic = "lava", key = "k", level = "danger", from = "Brok", text = "Hot.", pos = arena:at(20, 0, 0) }
	fortress.pages.raise(arena.fort, notice)
	t.contains(form.press("plans"), "Plans (1)\\, 1 new")
	t.contains(form.press("plans", "act_page:p0000001", "locate_page:p0000001", "cell_137"), "Forbidden.")
	t.contains(form.press("cancel_page:p0000001"), "No plans yet")
end)

t.case("the form shows no hidden cell, keeps names as text, and survives odd fields", function()
	local texts = {}
	for i, node in ipairs({ "default:stone", "default:mese" }) do
		local arena = t.arena.new(function(arena)
			arena:set(1, -3, 0, node)
		end)
		arena.fort.name = "A]button[0,0;1,1;x;y"
		local form = open(arena)
		texts[i] = form.press("down", "down", "down", "cell_138"):gsub("x %d+\\, z %d+", "")
		for _, field in ipairs({
			"cell_0",
			"cell_1.5",
			"cell_nan",
			"tool_99",
			"family_",
			"facing_9",
			"page_-1",
			"_",
			"",
		}) do
			form.state:handle({ [field] = "" })
		end
		for _, field in ipairs({ "locate_x", "sooner_x", "cancel_", "material_nothing", "submit" }) do
			form.state:handle({ [field] = "" })
		end
		t.equal(#labour.plans(arena.fort), 0)
	end
	t.contains(texts[1], "unexplored")
	t.contains(texts[1], core.formspec_escape("A]button[0,0;1,1;x;y"))
	assert(texts[1] == texts[2], "the two worlds can be told apart")
end)

t.case("a reason's count of cells is sent, and shown in chat and in the form", function()
	local arena = t.arena.new()
	local plan = arena:dig(20, -9, 20, 22, 21)
	arena:wait_for(plan, "Blocked")
	t.equal(t.client.ready(arena):ask({ t = "plans" }).plans[1].reason_cells, 12)
	t.contains(t.command(arena.name, "/plan"), "No way to reach it (12 cells)")
	t.contains(t.command(arena.name, "/fortresses " .. arena.fort.id), "No way to reach it (12 cells)")
	arena:wait_for(arena:order("detail", -20, -9, 20, -20, 20), "Blocked")
	t.contains(open(arena).press("plans"), "No way to reach it (1 cell)]")
end)
