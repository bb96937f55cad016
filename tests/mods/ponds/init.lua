if not core.settings:get_bool("ponds") then
	return
end

fortress.register_overlay("ponds", function(fort, y)
	local home = fort.home
	if y ~= home.y then
		return {}
	end
	return { { rect = { x0 = home.x - 9, x1 = home.x - 6, z0 = home.z + 3, z1 = home.z + 6 }, fish = 12 } }
end, function(pond)
	return { text = ("A pond with %d fish [b]"):format(pond.fish), colour = "blue" }
end)

fortress.register_overlay("damp", function(fort)
	local cells = {}
	for step = 0, 4 do
		cells[step + 1] = { x = fort.home.x + 5 + step, z = fort.home.z + 5, value = step / 4 }
	end
	return cells
end, nil, { title = "Rising damp", kind = "heat", colour = "#00ff00" })

fortress.register_overlay("bird_nests", function(fort)
	return { { x = fort.home.x + 7, z = fort.home.z - 5 }, { x = fort.home.x + 300, z = fort.home.z } }
end, nil, { kind = "point", colour = "#ff0000" })

local asked = 0

fortress.register_table("ponds", {
	title = "Ponds",
	columns = { "Pond", "Fish" },
	rows = function(fort)
		asked = asked + 1
		return { { "North [b]", 12, pos = vector.offset(fort.home, -8, 0, 4) }, { "Lost", asked } }
	end,
})

fortress.register_table("anglers", {
	title = "Anglers",
	columns = { "Angler" },
	rows = function(_, player_name)
		return { { player_name } }
	end,
})
