local t = ...

local function alone(arena)
	arena:plan_view(0, 0, 0, 0, "w")
end

t.case("dropped food rots, smells and slows workers until it is hauled to a refuse area", function()
	local arena = t.arena.new(alone)
	local worker = arena:wake()
	arena:drop(0, 0, 2, "default:apple 3")
	arena:drop(0, 0, 5, "default:stick")
	local source = arena:wait("the smell", function()
		return arena:overlay("miasma")[1]
	end)
	t.equal(("%s %g %s"):format(source.kind, source.scent, vector.copy(source) - arena.home), "rotting 4 (0, 0, 2)")
	t.equal(arena:dropped("default:apple") .. " " .. arena:dropped("default:stick"), "0 1")
	t.equal(
		#arena:overlay("miasma", 3) .. " " .. #arena:overlay("miasma", 4),
		"1 0",
		"sources that reach higher levels"
	)
	arena:wait("the slowing", function()
		return math.abs(worker.pace - 0.7) < 0.001
	end)

	arena:order("refuse", 20, 0, 0, 22, 2)
	t.equal(arena:overlay("refuse")[1].rect.x0, arena.home.x + 20)
	arena:wait("the burial", function()
		local heap = arena:find({ "miasma:heap" })[1]
		return heap and vector.in_area(heap, arena:at(20, 0, 0), arena:at(22, 0, 2))
	end)
	arena:settle()
	t.equal(arena:total("miasma:rotting"), 0)
	t.equal(arena:overlay("miasma")[1], nil)
	t.equal(worker.pace, 1)
end)

t.case("a slowed worker takes longer over the same stone", function()
	local seconds = {}
	for i, node in ipairs({ "air", "miasma:carcass" }) do
		local arena = t.arena.new(function(arena)
			alone(arena)
			arena:set(1, 0, 0, "default:obsidian")
			arena:set(0, 0, 1, node)
		end)
		local worker = arena:wake()
		arena:wait("its pace", function()
			return (worker.pace < 1) == (i == 2)
		end)
		arena:order("detail", 1, 0, 0, 1, 0)
		local task = arena:wait("the first swing", function()
			return worker.task and worker.task.left and worker.task
		end)
		local start, left = worker.clock, task.left
		coroutine.yield()
		arena:wait("another swing", function()
			return task.left < left
		end)
		seconds[i] = (worker.clock - start) / (left - task.left)
	end
	assert(math.abs(seconds[1] - 1) < 0.01 and math.abs(seconds[2] - 2) < 0.01, dump(seconds))
end)

t.case("a dead worker leaves a carcass, which is put down again if its refuse area goes", function()
	local arena = t.arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, "w.....w")
	end)
	local worker = arena:wake()
	labour.live_workers(arena.fort)[2]:hurt(20, "in a test")
	t.equal(arena:real(6, 0, 0), "miasma:carcass")
	-- The fortress hears of the area's going only once the carcass is in hand.
	labour.register_on("step", function(stepper)
		if stepper == worker and worker.record.items["miasma:carcass"] and labour.zones.of(arena.fort, "refuse")[1] then
			labour.order(arena.name, { tool = "unzone", a = arena:at(20, 0, 20), b = arena:at(20, 0, 20) }, assert)
			worker:interrupt()
		end
	end)
	arena:order("refuse", 20, 0, 20, 20, 20)
	arena:wait("the area to go", function()
		return not labour.zones.of(arena.fort, "refuse")[1]
	end)
	arena:settle()
	t.equal(arena:placed("miasma:carcass") .. " " .. arena:total("miasma:carcass"), "1 1")
end)

t.case("what is left on the ground takes no crop's or flower's place", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, 0, -1, 6, 0, 1, "flowers:rose")
		arena:set(5, 0, 0, "farming:wheat_8")
	end)
	t.equal(miasma.leave(arena.fort, arena:at(5, 0, 0), "miasma:rotting"), false)
	arena:set(6, 0, 0, "default:grass_3")
	t.equal(miasma.leave(arena.fort, arena:at(5, 0, 0), "miasma:rotting"), true)
	t.equal(arena:real(5, 0, 0) .. " " .. arena:real(6, 0, 0), "farming:wheat_8 miasma:rotting")
end)

t.case("an overlay lists at most 256 entries", function()
	local arena = t.arena.new(function(arena)
		arena:fill(5, 0, 5, 24, 0, 24, "miasma:rotting")
	end)
	t.equal(#arena:overlay("miasma"), 256)
	for i = 1, 256 do
		arena:order("watch", -i % 16, 0, -math.ceil(i / 16), -i % 16, -math.ceil(i / 16))
	end
	t.equal(select(2, arena:try("watch", 1, 0, 1, 1, 1)), "A fortress may have 256 of these")
	t.equal(#arena:overlay("watch"), 256)
end)
