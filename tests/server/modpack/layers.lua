local t = ...

local function build(arena)
	arena:set(2, 0, 0, "default:grass_3")
	arena:set(3, 0, 2, "stairs:stair_wood", 3)
	arena:fill(1, -4, 1, 1, -1, 1, "air")
	arena:fill(1, -14, -1, 1, -1, -1, "air")
end

t.case("a layer shows columns as the wire describes them", function()
	local arena = t.arena.new(build)
	fortress.sight.survey(arena.fort, arena:at(1, -2, 1))
	fortress.sight.survey(arena.fort, arena:at(1, -2, -1))
	local client = t.client.ready(arena)
	t.equal(client.hello.y, arena.home.y)
	t.equal(vector.copy(client.hello.claim.max), arena.fort.claim.max)
	t.equal(client.hello.tools[2].way_in, true)

	local layer = client:view(0, -4, -4, 4, 4)
	t.equal(client:column(layer, 0, 0), "air:1 stone:1 -:0")
	t.equal(client:column(layer, 2, 0), "grass_3:1 stone:1 -:0")
	t.equal(client:column(layer, 1, 1), "air:1 air:1 air:1 air:1 air:1 stone:1 -:0")
	t.equal(client:column(layer, 2, 1), "air:1 stone:1 stone:1 |stone |stone")
	t.equal(client:column(layer, 1, -1), ("air:1 "):rep(8) .. "air:1")
	t.contains(layer.text, '{"name":"stairs:stair_wood","texture":"","param2":3,"open":false}')
	t.contains(layer.text, '{"name":"default:grass_3","texture":"","param2":0,"open":true}')
	local kinds = {}
	for _, material in ipairs(layer.materials) do
		kinds[material.name] = material.kind
	end
	t.equal(kinds["default:cobble"], "block")
	t.equal(kinds["stairs:stair_wood"], "stairs")
	t.equal(kinds["doors:door_wood"], "door")
	t.equal(kinds["beds:bed_bottom"], "furniture")
	t.equal(kinds["default:pick_steel"], nil)

	fortress.sight.watch(arena.fort, arena, arena:at(0, 1, 0))
	t.equal(client:column(client:pass(0.3), 0, 0), "air:2 stone:2 -:0", "a change is sent before the refresh")
	fortress.sight.forget(arena)
	layer = client:view(-3, -4, -4, 4, 4)
	t.equal(client:column(layer, 4, 4), "-:0")
	t.equal(client:column(layer, 2, 1), "stone:1 stone:1")
end)

t.case("layers are clipped, chunked, prefetched and refreshed", function()
	local arena = t.arena.new(build)
	local claim, client = arena.fort.claim, t.client.ready(arena, true)
	local layer = client:view(5, -31, -31, 31, 31)
	assert(client.parts_heard > 1 and #layer.cells == 63 * 63, "a full layer comes in parts")
	t.equal(client:column(layer, 20, 20), ("air:1 "):rep(6) .. "stone:1 -:0")
	t.equal(client:pass(0.01), nil, "the channel rests")
	t.equal(client:pass(0.45).y, layer.y - 1)
	t.equal(client:pass(0.45).y, layer.y + 1)
	t.equal(client:pass(0.1).y, layer.y)
	t.equal(client:pass(0.9), nil, "nothing has changed")
	t.equal(client:pass(0.11).y, layer.y)

	local east = claim.max.x - arena.home.x
	t.equal(client:view(0, east - 2, 0, east + 9, 0).rect.x1, claim.max.x)
	t.equal(client:view(0, east + 1, 0, east + 9, 0).empty, true)
	t.equal(client:view(claim.max.y - arena.home.y + 1, 0, 0, 1, 1).empty, true)
	t.equal(client:column(client:view(claim.min.y - arena.home.y, 0, 0, 1, 1), 0, 0), "-:0")

	client = t.client.ready(arena, false)
	client:view(0, 0, 0, 1, 1)
	t.equal(client:pass(0.5), nil, "no prefetch was asked for")
end)
