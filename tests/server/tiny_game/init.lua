local scenario = dofile(core.get_modpath("tiny_game") .. "/scenario.lua")
local equal = scenario.equal

local HOME = vector.new(8, 8, 8)

scenario.run(function()
	scenario.emerge(vector.subtract(HOME, 8), vector.add(HOME, 8))
	core.get_auth_handler().create_auth("owner", "")
	local fort = fortress.found("owner", HOME, { vector.offset(HOME, 0, 0, -3), HOME })
	local materials = {}
	for i, material in ipairs(labour.materials(fort)) do
		materials[i] = material.name .. " " .. material.kind
	end
	equal(
		table.concat(materials, ", "),
		"fortress:chest chest, tiny:brick block, tiny:ladder ladder, tiny:stair_brick stairs",
		"the materials"
	)
	local totals = fortress.stock.totals(fort)
	equal(totals["tiny:pick"], 1, "picks in the supplies")
	equal(totals["tiny:admin_pick"], nil, "admins' picks in the supplies")
	equal(totals["tiny:ant_eggs"], nil, "eggs in the supplies")
	equal(table.concat(fort.workers[1].tools, " "), "tiny:pick", "the first tools")
end)
