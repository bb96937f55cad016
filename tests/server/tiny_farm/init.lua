local scenario = dofile(core.get_modpath("tiny_farm") .. "/scenario.lua")
local equal, wait = scenario.equal, scenario.wait

local HOME = vector.new(8, 8, 8)

local function at(x, y, z)
	return vector.offset(HOME, x, y, z)
end

local function found()
	scenario.emerge(at(-24, -8, -24), at(24, 12, 24))
	for x = -6, 6 do
		for z = -6, 6 do
			core.set_node(at(x, -1, z), { name = "tiny:loam" })
		end
	end
	coroutine.yield()
	core.get_auth_handler().create_auth("owner", "")
	local fort = fortress.found("owner", HOME, { at(0, 0, -3), at(-2, 0, 0), at(-2, 0, 2) })
	fortress.sight.survey(fort, at(0, 1, 0))
	return fort
end

local function mark(tool, a, b)
	labour.order("owner", { tool = tool, a = a, b = b }, assert)
end

local function await_nodes(name, count)
	wait(count .. " of " .. name, function()
		return #core.find_nodes_in_area(at(-6, 0, -6), at(6, 0, 6), name) == count
	end)
end

-- A fortress with no plan is awake only while a member is online.
function fortress.members.any_online()
	return true
end

scenario.run(function()
	local fort = found()
	local chest = core.get_meta(at(0, 0, -3)):get_inventory()
	for _, item in ipairs({ "tiny:pip 48", "tiny:mattock", "tiny:acorn 8" }) do
		equal(chest:contains_item("main", item), true, "whether the supplies hold " .. item)
	end
	mark("field", at(2, 0, 0), at(3, 0, 1))
	mark("wood", at(0, 0, 5), at(4, 0, 5))
	await_nodes("tiny:pip", 4)
	await_nodes("tiny:acorn", 2)
	equal(core.get_node(at(2, -1, 0)).name, "tiny:furrow", "the ground of the field")
	core.set_node(at(2, 0, 0), { name = "tiny:vine" })
	core.set_node(at(3, 0, 0), { name = "tiny:shoot" })
	wait("the harvest", function()
		return chest:contains_item("main", "tiny:grape")
	end)
	await_nodes("tiny:pip", 3)
	equal(core.get_node(at(3, 0, 0)).name, "tiny:shoot", "the unripe plant")

	fortress.claims.deepen(fort, -5000)
	equal(fort.claim.min.y, -768, "the deepest that a claim goes, for gold that begins at -700")
end)
