-- Scaffolding always comes down, and its blocks come back.
local t = ...
local box = t.box

local BRICK, COBBLE = "default:stonebrick", "default:cobble"
local TOWER = box(6, 0, 0, 6, 13, 1)

local function count_blocks(arena)
	return arena:total(COBBLE) + arena:total(BRICK) + arena:total("default:wood")
end
local BLOCKS = 198 + 99 + 198

-- Returns once some of a tower's scaffolding stands.
local function start_tower(arena)
	arena = arena or t.arena.new()
	local plan = arena:submit(arena:request({ { "wall", BRICK, TOWER } }))
	arena:wait("scaffolding", function()
		return labour.scaffold.list_standing(plan)[4]
	end)
	return arena, plan
end

local function assert_tidy(arena)
	arena:wait("the scaffolding to go", function()
		return labour.count_plans(arena.fort) == 0
	end)
	t.equal(#arena:scaffolds(), 0, "scaffolds left")
	t.equal(count_blocks(arena), BLOCKS, "blocks")
	arena:assert_nobody_stranded()
end

t.case("scaffolding is taken down after a cancel", function()
	local arena, plan = start_tower()
	assert(labour.cancel(arena.name, plan:id()))
	t.equal(labour.plans(arena.fort)[1].title, "Take down scaffolding")
	assert_tidy(arena)
end)

t.case("scaffolding is taken down after the rest is erased", function()
	local arena = start_tower()
	local answer
	labour.order(arena.name, { tool = "erase", a = arena:at(0, 0, -5), b = arena:at(12, 20, 5) }, function(ok)
		answer = ok
	end)
	assert_tidy(arena)
	assert(answer and arena:real(6, 13, 0) == "air", "the tower was finished")
end)

t.case("scaffolding collapses if its taking down is cancelled too", function()
	local arena, plan = start_tower()
	arena.accidents_expected = true
	assert(labour.cancel(arena.name, plan:id()))
	assert(labour.cancel(arena.name, labour.plans(arena.fort)[1].id))
	t.equal(#arena:scaffolds(), 0, "scaffolds left")
	t.equal(count_blocks(arena), BLOCKS, "blocks")
end)

t.case("scaffolding that someone breaks gives its block, and is put up again", function()
	local arena, plan = start_tower()
	arena.accidents_expected = true
	for _, pos in ipairs(labour.scaffold.list_standing(plan)) do
		if pos.y <= arena.home.y + 1 then
			core.remove_node(pos)
		end
	end
	arena:finish(plan)
	arena:assert_all(TOWER, BRICK)
	t.equal(count_blocks(arena), BLOCKS, "blocks")
end)

t.case("a missing material holds up only its own cells, and scaffolding waits for none", function()
	local arena = t.arena.new()
	local gold = { { 7, 0, 0 }, { 7, 9, 0 } }
	local plan = arena:submit(arena:request({ { "wall", BRICK, TOWER }, { "wall", "default:goldblock", gold } }))
	t.contains(arena:wait_for(plan, "Blocked").reason, "Waiting for 2 Gold Block")
	arena:assert_all(TOWER, BRICK)
	arena:supply("default:goldblock", 2)
	arena:wait_for(plan, "Done")
	arena:assert_all(gold, "default:goldblock")
	assert_tidy(arena)
end)

t.case("a footing whose material comes late is not built over", function()
	local arena = t.arena.new()
	local footing, block = box(5, 0, -2, 10, 0, 3), box(5, 1, -2, 10, 2, 3)
	table.insert_all(block, box(5, 3, -2, 5, 7, -2))
	local plan = arena:submit(arena:request({ { "wall", "default:brick", footing }, { "wall", BRICK, block } }))
	t.contains(arena:wait_for(plan, "Blocked").reason, "Waiting for 36 Brick Block")
	arena:supply("default:brick", 36)
	arena:wait_for(plan, "Done")
	arena:assert_all(footing, "default:brick")
	arena:assert_all(block, BRICK)
	assert_tidy(arena)
end)

t.case("a closed room is built from outside, with nobody and nothing left in it", function()
	local arena = t.arena.new()
	local shell = box(5, 0, -3, 10, 6, 2, function(x, y, z)
		return x == 5 or x == 10 or z == -3 or z == 2 or y == 6
	end)
	arena:finish(arena:submit(arena:request({ { "wall", COBBLE, shell }, { "wall", BRICK, box(7, 0, 0, 7, 4, 0) } })))
	arena:assert_all(shell, COBBLE)
	arena:assert_all(box(7, 0, 0, 7, 4, 0), BRICK)
	assert_tidy(arena)
end)

t.case("water and grass are as they were once scaffolding is gone", function()
	local arena = t.arena.new(function(arena)
		arena:fill(3, 0, -3, 9, 0, 3, "default:grass_3")
		arena:fill(14, -8, -4, 22, -1, 4, "default:river_water_source")
	end)
	local piers = box(6, 0, 0, 6, 8, 0)
	table.insert_all(piers, box(18, -8, 0, 18, 0, 0))
	arena:finish(arena:submit(arena:request({ { "wall", BRICK, piers } })))
	arena:assert_all(piers, BRICK)
	t.equal(arena:placed("default:grass_3"), 7 * 7 - 1)
	t.equal(arena:placed("default:river_water_source"), 9 * 9 * 8 - 8)
end)

t.case("workers cut their way to what is to be built inside a tree's crown", function()
	local arena = t.arena.new(function(arena)
		arena:fill(5, 3, -4, 13, 9, 4, "default:leaves")
	end)
	local post = box(9, 0, 0, 9, 7, 0)
	arena:finish(arena:submit(arena:request({ { "wall", BRICK, post } })))
	arena:assert_all(post, BRICK)
	assert(arena:placed("default:leaves") > 9 * 9 * 7 - 40, "much of the crown is gone")
end)

local function start_for_later(name)
	start_tower(t.arena.of(t.storage:get_string(name))).keeps_working = true
end

local function finish_later(name)
	local arena = t.arena.of(t.storage:get_string(name))
	arena.accidents_expected = true
	assert_tidy(arena)
	arena:assert_all(TOWER, BRICK)
end

t.case_alone("a tower is begun before a restart", function()
	for _, name in ipairs({ "restart", "kill" }) do
		local arena = t.arena.new()
		arena.keeps_working = true
		t.storage:set_string(name, arena.name)
	end
	start_for_later("restart")
end)

t.case_after_restart("it is finished, and its scaffolding taken down, after a restart", function()
	finish_later("restart")
end)

t.case_after_restart("a tower is begun before a kill", function()
	start_for_later("kill")
end)

t.case_after_kill("it is finished, and its scaffolding taken down, after a kill", function()
	finish_later("kill")
end)
