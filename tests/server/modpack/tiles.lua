local t = ...

local function yard(arena)
	arena:fill(4, 0, -6, 9, 2, 6, "default:stone")
	arena:fill(-7, 0, -3, -3, 1, 3, "default:glass")
	arena:fill(-6, 0, -2, -4, 1, 2, "air")
	arena:plan_view(0, 0, 0, 0, "w")
end

t.case("tiles hold just what is known and seen, and come again only when they change", function()
	local arena = t.arena.new(yard)
	local client = t.client.tiled(arena)
	t.equal(client.hello.tiles, 1)
	t.equal(t.client.ready(arena).hello.tiles, nil)
	arena:wake()
	arena:settle()
	client:watch(0, -20, -20, 20, 20)
	for i = 0, 41 * 41 * 4 - 1 do
		local x, y, z = i % 41 - 20, math.floor(i / 41 / 41) - 3, math.floor(i / 41) % 41 - 20
		local pos = arena:at(x, y, z)
		local node = arena.fort.knowledge:node(pos.x, pos.y, pos.z)
		t.equal((client:known(x, y, z) or "ignore 0"):match("^%S+ %d+"), node.name .. " " .. node.param2)
		t.equal(client:sees(x, y, z), arena:visible(x, y, z) and true or false)
	end
	t.equal(client:listen(3), "FFF")
	t.equal(client:watch(0, -20, -20, 20, 20), "FFF")

	local plan = arena:dig(4, 0, 0, 4, 0)
	labour.adjust(arena.name, plan:id(), { paused = true })
	t.wait("the mark", function()
		return client:listen(1) and client:marked(4, 0, 0) == "accepted Paused"
	end)
	labour.adjust(arena.name, plan:id(), { paused = false })
	t.wait("the dug cell, with its mark gone", function()
		return client:listen(0.25) and not client:marked(4, 0, 0) and client:known(4, 0, 0):match("^air")
	end)
	t.contains(client:watch(0, -20, -20, 20, 20, { afresh = true }), "T")
	t.contains(client:watch(0, -200, 0, 56, 0).reason, "at most 256 by 256")
end)

t.case("reach is where workers can walk, and is sent only when it is asked for", function()
	local arena = t.arena.new(yard)
	local client = t.client.tiled(arena)
	arena:wake()
	arena:settle()
	assert(not client:watch(1, -20, -20, 20, 20):find("R"), "reach came unasked")
	client:watch(1, -20, -20, 20, 20, { reach = true })
	t.equal(table.concat({ client:reach(2, 1, 0), client:reach(-5, 1, 0), client:reach(6, 1, 0) }, " "), "2 0 0")
end)

t.case("a tile whose columns all differ is sent whole, even where their hashes collide", function()
	local stone, cells = fortress.nodes.get("default:stone", 0).code, fortress.grid.zeros(4096)
	for column = 0, 255 do
		-- The hash has 32 bits, so it cannot tell days apart that differ by 4,096.
		cells[fortress.grid.index(column % 16, 3, math.floor(column / 16))] = stone
			+ column * 4096 * fortress.Knowledge.DAY
	end
	local tile = { cells = cells, edited = 1, slabs = { 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 } } --[[@as any]]
	local body = assert(overseer.terrain_records.known(tile, 0, 0, 0)):sub(12)
	local lines = body:sub(258 + 256 * 32):split("\n")
	t.equal(body:byte(257), 255)
	for column = 0, 255 do
		local at = 258 + body:byte(column + 1) * 32 + 3 * 2
		local low, high = body:byte(at, at + 1)
		t.equal(lines[low + high * 256], ("default:stone 0 %d 0"):format(column * 4096))
	end
end)

t.case("a bed that lies across two tiles is marked in both, and views share unchanged marks", function()
	local arena = t.arena.new()
	local foot = 15 - arena.home.x % 16
	local plan = arena:order("furniture", foot, 0, 3, foot, 3, { node = "beds:bed_bottom", facing = 1 })
	labour.adjust(arena.name, plan:id(), { paused = true })
	local client = t.client.tiled(arena)
	client:watch(0, -20, -20, 20, 20)
	t.equal(client:marked(foot, 0, 3), "accepted Paused")
	t.equal(client:marked(foot + 1, 0, 3), "accepted Paused")

	local calls, marks = 0, labour.marks
	local function count_marks(...)
		calls = calls + 1
		return marks(...)
	end
	t.replacing(labour, { marks = count_marks }, function()
		t.contains(t.client.tiled(arena):watch(0, -20, -20, 20, 20), "M")
	end)
	t.equal(calls, 0)
	assert(labour.cancel(arena.name, plan:id()))
end)
