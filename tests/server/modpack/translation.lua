local t = ...

local S, P = fortress.S, fortress.P

-- Runs `body` while a player's client asks for a language.
local function speaking(name, language, body)
	local get_information = core.get_player_information
	t.replacing(core, {
		get_player_information = function(other)
			return other == name and { lang_code = language } or get_information(other)
		end,
	}, body)
end

t.case("translation: arguments stay as they are, and counts choose the plural", function()
	local function pseudo(text)
		return fortress.plain_text(text, "qps")
	end
	t.equal(pseudo(S("@1 has left", "@2 @@ 5%s")), "«@2 @@ 5%s háš lééft»")
	t.equal(S("level @1", -1 * tonumber("0")), "level 0")
	t.equal(pseudo(labour.cells_text(1) .. labour.cells_text(2)), "«1 çéll»«2 çéllš»")
	t.equal(P("In @1 day", "In @1 days", 1.5), "In 1.5 days")
	t.equal(fortress.plain_text(fortress.nodes.label("default:stone"), "de"), "Stein")
	t.equal(fortress.marked_line(S("Sleeping") .. "\nmore", "Sleeping"), "Sleeping")
	assert(not fortress.marked_line(core.translate("a", "One\nTwo"), "One"):find("\27"), "a mark is left open")
end)

t.case_alone("translation: two views of one fortress get plain text, each in its own language", function()
	local arena = t.arena.new()
	local member, name = arena:admit("manager"), 'A "\\u001b" @1 \\'
	local plan = arena:order("detail", 4, -1, 0, 4, 0)
	labour.adjust(arena.name, plan:id(), { paused = true })
	speaking(member.name, "qps", function()
		for who, expected in pairs({
			[arena] = { "Dig", "Paused", "There is no such unfinished plan" },
			[member] = {
				"«Díg»",
				"«Páúúšéd»",
				"«Théréé íš ñóó šúçh úúñfíñííšhéd plááñ»",
			},
		}) do
			local client = t.client.tiled(who)
			t.equal(client.hello.tools[2].title, expected[1])
			t.equal(client.hello.tools[2].family, "Terrain")
			client:watch(-1, -20, -20, 20, 20)
			t.equal(client:marked(4, -1, 0), "accepted " .. expected[2])
			t.equal(t.client.ready(who):view(-1, 0, -4, 8, 4).orders[1].reason, expected[2])
			t.equal(client:ask({ t = "plans" }).plans[1].state, "Paused")
			t.equal(client:request({ t = "cancel", id = "o999" }).reason, expected[3])
		end
		t.equal(core.parse_json(overseer.json.translate(core.write_json(S("@1 has left", name)))), name .. " has left")
	end)
end)

t.case_alone("translation: items are found by their titles in the player's language", function()
	local arena = t.arena.new()
	speaking(arena.name, "de", function()
		t.equal(t.command(arena.name, "/keep 5 fackel"), "Workers will keep 5 Torch")
	end)
	speaking(arena.name, "../" .. ("x"):rep(99), function()
		t.equal(fortress.language_of(arena.name), "en")
	end)
end)

t.case("translation: a saved name keeps the modpack's marks, and a typed one never has any", function()
	local given = S("Project @1", 3)
	assert(fortress.saved_name(given) == given and fortress.saved_name("Project 3") == "Project 3")
	assert(not assert(fortress.typed_name(given)):find("\27"), "a player could forge a mark")
	t.equal(fortress.saved_name(S("Project @1", ("x"):rep(80))), nil)
end)
