local t = ...

local LOG, SAPLING = "default:tree", "default:sapling"

local function add_tree(arena, x, z)
	arena:fill(x - 1, 3, z - 1, x + 1, 4, z + 1, "default:leaves")
	arena:fill(x, 0, z, x, 3, z, LOG)
end

local function add_soil(arena)
	arena:fill(3, -1, -6, 16, -1, 6, "default:dirt")
end

t.case("a wood's trees are felled, a post of logs is not, and what is planted is felled in its turn", function()
	local arena = t.arena.new(function(arena)
		add_soil(arena)
		add_tree(arena, 6, 2)
		arena:fill(12, 0, -3, 12, 2, -3, LOG)
	end)
	arena:chest():set_list("main", { SAPLING .. " 8", "default:axe_steel" })
	t.equal(select(2, arena:order("wood", 4, 0, -4, 12, 4)), "Wood marked")
	arena:await_in_chest(LOG, 4)
	-- The post is in the way of one of the nine places.
	arena:await_note("wood", 4, 0, "Wood: 8 growing.")
	t.equal(arena:count(4, 0, -4, 12, 4, SAPLING), 8)
	t.equal(arena:real(12, 2, -3), LOG)
	t.equal(arena:real(4, 0, -4), SAPLING)
	core.registered_nodes[SAPLING].on_timer(arena:at(4, 0, -4))
	t.equal(arena:real(4, 0, -4), LOG)
	arena:await_in_chest(LOG, 8)
end)

t.case("a wood with no saplings says so, and takes fallen ones but not a stranger's", function()
	local arena = t.arena.new(add_soil)
	arena:chest():set_list("main", {})
	arena:order("wood", 8, 0, 0, 12, 0)
	arena:await_note("wood", 8, 0, "Wood: 2 waiting: no saplings in the stock.")
	arena:drop(8, 0, 2, "default:aspen_sapling", "stranger")
	core.add_item(arena:at(10, 0, -2), "default:apple")
	core.add_item(arena:at(12, 0, 2), SAPLING)
	arena:await_note("wood", 8, 0, "Wood: 1 growing, 1 waiting: no saplings in the stock.")
	t.equal(arena:count(8, 0, 0, 12, 0, SAPLING), 1)
	t.equal(arena:dropped("default:aspen_sapling") + arena:dropped("default:apple"), 2, "items left lying")
end)

t.case("a wood rests while the stock has plenty of logs, and waits after a felling is cancelled", function()
	local arena = t.arena.new(function(arena)
		add_soil(arena)
		add_tree(arena, 8, 0)
	end)
	arena:chest():set_list("main", { LOG .. " 99", "default:pine_tree 29" })
	arena:order("wood", 8, 0, 0, 8, 0)
	arena:await_note("wood", 8, 0, "Wood: 1 resting as the stock has plenty.")
	t.equal(#labour.plans(arena.fort), 0, "plans")
	arena:chest():set_list("main", {})
	local plan = arena:wait("a felling", function()
		return labour.plans(arena.fort)[1]
	end)
	assert(labour.cancel(arena.name, plan.id))
	arena:await_note("wood", 8, 0, "Wood: 1 waiting: its felling was cancelled.")
	arena:await_in_chest(LOG, 4)
end)
