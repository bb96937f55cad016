local t = ...

local SHUT, OPEN = "doors:door_wood_a", "doors:door_wood_c"
local BLOW = { full_punch_interval = 1, damage_groups = { fleshy = 50 } }

local function alone(arena)
	arena:plan_view(0, 0, 0, 0, "w")
end

t.case("strangers: their food does not rot, even in one stack with a member's", function()
	local arena = t.arena.new(alone)
	arena:wake()
	arena:drop(4, 0, 0, "default:apple", "visitor")
	core.add_item(arena:at(0, 0, 4), "default:apple")
	local ours, theirs = arena:drop(4, 0, 4, "default:apple"), arena:drop(4, 0, 4, "default:apple", "visitor")
	theirs:get_luaentity().age = 0.5
	assert(ours:get_luaentity():try_merge_with(ItemStack("default:apple"), theirs, theirs:get_luaentity()))
	arena:drop(-4, 0, 0, "farming:bread")
	arena:wait("a member's bread to rot", function()
		return arena:dropped("farming:bread") == 0
	end)
	arena:hold(5, function()
		t.equal(arena:dropped("default:apple"), 4)
	end)
end)

t.case("strangers: what they drop beside a worker's spilled load stays there", function()
	local arena = t.arena.new(alone)
	arena:wake()
	local mixed, theirs = arena:drop(10, 0, 0, "default:diamond"), arena:drop(10, 0, 0, "default:diamond", "visitor")
	theirs:get_luaentity().age = 0.5
	assert(mixed:get_luaentity():try_merge_with(ItemStack("default:diamond"), theirs, theirs:get_luaentity()))
	core.add_item(arena:at(10, 0, 1), "default:coal_lump")
	fortress.stock.note_litter(arena.fort, arena:at(10, 0, 1))
	arena:wait("the coal", function()
		return arena:stocked("default:coal_lump") == 1
	end)
	t.equal(arena:dropped("default:diamond"), 2)
end)

t.case("strangers: a lock does not bind an admin, or whoever protects the door", function()
	local arena = t.arena.new(function(arena)
		arena:hang_door(6, 0, 0)
	end)
	local admin = arena.name .. "admin"
	core.get_auth_handler().create_auth(admin, "")
	core.change_player_privs(admin, { server = true })
	local function opens_for(name)
		arena:click(6, 0, name)
		local has_opened = arena:real(6, 0, 0) == OPEN
		if has_opened then
			arena:click(6, 0, name)
		end
		t.equal(arena:real(6, 0, 0), SHUT)
		return has_opened
	end
	arena:order("lock", 6, 0, 0, 6, 0)
	t.equal(opens_for("visitor"), false)
	t.equal(opens_for(admin), true)
	core.change_player_privs(arena.name, { interact = false })
	t.equal(opens_for("visitor"), true, "a lock with nobody in good standing behind it")
	core.change_player_privs(arena.name, { interact = true })
	arena:protect(6, 0, 0, 6, 1, 0, "landlord", arena.name)
	t.equal(opens_for("landlord"), true)
	t.equal(opens_for("visitor"), false)
	arena:protect(6, 0, 0, 6, 1, 0, "landlord")
	t.equal(opens_for("visitor"), true, "a door that the fortress could no longer lock")
	t.equal(arena:overlay("locks")[1], nil)
end)

t.case("strangers: nothing hurts a worker while no member is online, nor does a trap that was laid then", function()
	local arena = t.arena.new(alone)
	local worker = arena:wake()
	arena.accidents_expected = true
	local function is_unhurt()
		t.equal(worker.record.health, 20)
	end
	local function await_lava(is_there)
		arena:fill(0, 0, 0, 0, 1, 0, is_there and "default:lava_source" or "air")
		arena:wait("it to feel that", function()
			return (arena:known(0, 0, 0) == "default:lava_source") == is_there
		end)
	end
	arena:set_online(false)
	worker.body.object:punch(nil, 1, BLOW)
	arena:fill(-1, 0, -1, 1, 2, 1, "default:obsidian")
	await_lava(true)
	arena:hold(0.5, is_unhurt)
	arena:set_online(true)
	arena:hold(0.5, is_unhurt)
	await_lava(false)
	arena:hold(0.2, is_unhurt)
	await_lava(true)
	arena:wait("its death", function()
		return #arena.fort.workers == 0
	end)
end)

t.case("strangers: workers collect nothing through a wall", function()
	local arena = t.arena.new(function(arena)
		alone(arena)
		arena:fill(4, 0, -1, 6, 2, 1, "default:obsidian")
		arena:set(5, 0, 0, "air")
	end)
	arena:wake()
	core.add_item(arena:at(5, 0, 0), "default:diamond")
	core.add_item(arena:at(2, 0, 1), "default:coal_lump")
	fortress.stock.note_litter(arena.fort, arena:at(3, 0, 0))
	arena:wait("the coal", function()
		return arena:stocked("default:coal_lump") == 1
	end)
	t.equal(arena:dropped("default:diamond"), 1)
end)

t.case("strangers: a yard is no place for a camp, whatever its walls and even with its gate open", function()
	local arena = t.arena.new()
	-- Land that is searched lies in no claim, so no worker is watching it.
	arena:set_online(false)
	local function wall_in(radius, height, node)
		arena:fill(-37, 0, -37, 37, 3, 37, "air")
		arena:fill(-radius, 0, -radius, radius, height - 1, radius, node)
		arena:fill(1 - radius, 0, 1 - radius, radius - 1, 3, radius - 1, "air")
	end
	local function is_enclosed(x, z)
		local answer
		-- The engine reports map changes in the next step.
		arena:hold(0.1, function() end)
		fortress.budget.spawn(function()
			answer = { fortress.enclosure.for_search(arena:at(x, 0, z))(arena:at(0, 0, 0)) }
		end)
		return t.wait("an answer", function()
			return answer
		end)[1]
	end
	wall_in(30, 3, "air")
	t.equal(is_enclosed(36, 9), false, "open ground")
	wall_in(30, 3, "default:stone")
	t.equal(is_enclosed(36, 9), true, "walls of raw stone")
	t.equal(is_enclosed(20, 9), false, "walls that the player is within")
	wall_in(30, 3, "default:cobble")
	arena:fill(30, 0, -1, 30, 2, 1, "air")
	t.equal(is_enclosed(36, 9), true, "an open gate")
	wall_in(30, 1, "default:fence_wood")
	t.equal(is_enclosed(36, 90), true, "a fence")
end)
