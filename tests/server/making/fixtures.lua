-- Recipes for the cases, and more that an arena can do.
local t = ...
local Arena = t.arena

local function item(name, groups)
	core.register_craftitem("making:" .. name, { description = name, groups = groups })
	return "making:" .. name
end

-- Soup takes a full bucket and gives it back empty. A pestle comes back as it was.
core.register_craft({
	type = "shapeless",
	output = item("soup") .. " 2",
	recipe = { "bucket:bucket_water", "default:apple" },
	replacements = { { "bucket:bucket_water", "bucket:bucket_empty" } },
})
core.register_craft({
	type = "shapeless",
	output = item("dust"),
	recipe = { item("pestle"), "default:cobble" },
	replacements = { { "making:pestle", "making:pestle" } },
})

-- A gem can be cut from gold or from clay.
core.register_craft({ output = item("gem"), recipe = { { "default:gold_lump" }, { "default:stick" } } })
core.register_craft({ output = "making:gem", recipe = { { "default:clay_lump" }, { "default:stick" } } })

-- The later recipe hides the earlier.
core.register_craft({ output = item("hidden"), recipe = { { item("seed"), "making:seed" } } })
core.register_craft({ output = item("shown"), recipe = { { "making:seed", "making:seed" } } })

-- Any three beads make a string, but two red ones and a blue one make a charm.
for _, colour in ipairs({ "red", "blue", "green" }) do
	item(colour, { bead = 1 })
end
core.register_craft({ output = item("string"), recipe = { { "group:bead", "group:bead", "group:bead" } } })
core.register_craft({ output = item("charm"), recipe = { { "making:red", "making:red", "making:blue" } } })

-- Only some players may make a seal.
core.register_craft({ output = item("seal"), recipe = { { "default:cobble", "", "default:cobble" } } })
t.may_seal, t.crafted_by, t.crafted_at = {}, {}, {}
core.register_craft_predict(function(stack, player)
	if stack:get_name() == "making:seal" and not t.may_seal[player:get_player_name()] then
		return ItemStack()
	end
end)
core.register_on_craft(function(stack)
	assert(stack:get_name() ~= "making:dust", "a callback that fails, as some do for a player who is offline")
end)
core.register_on_craft(function(stack, player)
	local name = player:get_player_name()
	t.crafted_at[name] = player:get_pos()
	t.crafted_by[name] = t.crafted_by[name] or {}
	t.crafted_by[name][stack:get_name()] = (t.crafted_by[name][stack:get_name()] or 0) + stack:get_count()
end)

-- Ten thousand recipes in fifty layers. Each part has two, from parts of the layer before or the one after.
t.LAYERS, t.WIDTH = 50, 100
function t.part(layer, number)
	return ("making:part_%d_%d"):format(layer, number % t.WIDTH)
end
for layer = 0, t.LAYERS do
	for number = 0, t.WIDTH - 1 do
		core.register_craftitem(
			t.part(layer, number),
			{ description = "Part", groups = { not_in_creative_inventory = 1 } }
		)
	end
end
for layer = 1, t.LAYERS do
	for number = 0, t.WIDTH - 1 do
		local output, other = t.part(layer, number) .. " 2", math.min(t.LAYERS, layer + 1)
		core.register_craft({
			output = output,
			recipe = { { t.part(layer - 1, number), t.part(layer - 1, number + 1) } },
		})
		core.register_craft({
			output = output,
			recipe = { { t.part(layer - 1, number + 7) }, { t.part(other, number + 3) } },
		})
	end
end

-- Furnaces keep the server's time, so they are hurried as the workers are.
for _, name in ipairs({ "default:furnace", "default:furnace_active" }) do
	local on_timer = core.registered_nodes[name].on_timer
	core.override_item(name, {
		on_timer = function(pos, elapsed)
			return on_timer(pos, elapsed * 40)
		end,
	})
end

-- An arena whose chest holds just these stacks.
function t.stocked_arena(stacks, build)
	local arena = Arena.new(build)
	arena:chest():set_list("main", stacks)
	arena:wait("the stocktaking", function()
		return arena.board.is_surveyed and not arena.fort.chests[1].counts["default:glass"]
	end)
	return arena
end

function Arena:await_stock(name, count)
	self:wait(("%d of %s, with %d"):format(count, name, self:stocked(name)), function()
		return self:stocked(name) == count
	end)
end

-- Waits until there is nothing more to make, and everything has been put away.
function Arena:await_rest()
	self:wait("the workshops to rest", function()
		local is_busy = next(industry.schedule.take_snapshot(self.fort).cooking)
		for _, record in ipairs(self.fort.workers) do
			is_busy = is_busy or next(record.items)
		end
		return not is_busy and not industry.schedule.of(self.fort).chain.steps[1]
	end)
end

-- What the chest holds, as text.
function Arena:contents()
	local counts, words = {}, {}
	for _, stack in ipairs(self:chest():get_list("main")) do
		counts[stack:get_name()] = (counts[stack:get_name()] or 0) + stack:get_count()
	end
	counts[""] = nil
	for i, name in ipairs(industry.sorted_keys(counts)) do
		words[i] = ("%s %d"):format(name:match(":(.*)"), counts[name])
	end
	return table.concat(words, ", ")
end
