local saved = dofile(core.get_modpath("saved_1") .. "/saved.lua")
local equal = saved.scenario.equal

local inherited, author

saved.before_first_step(function()
	core.get_auth_handler().create_auth("leaver", "")
	-- That version put a leaver's plan in the owner's name.
	inherited = labour.board(fortress.of("owner")).plans[1]
	author = inherited.author
	inherited.by, inherited.author = "owner", "leaver"
end)

core.after(0, function()
	equal(inherited.by, "leaver", "whose rights a leaver's plan has")
	inherited.by, inherited.author = "owner", author
	saved.check_facts()
end)

saved.scenario.run(function()
	saved.check_records()
	equal(core.check_player_privs("owner", "embark"), true, "whether an owner may still found")
	equal(not fortress.founders.take_kit("owner"), true, "whether an owner is refused a second kit")
end)
