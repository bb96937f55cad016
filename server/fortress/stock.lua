---A fortress's stock chests.
local stock = {}
fortress.stock = stock

---@alias Material {name: string, title: string, kind: string}

local MATERIAL_LIMIT = 256

---Places the game's chest, if it has one, with the starting supplies.
---@param fort Fortress
---@param pos Pos
function stock.found(fort, pos)
	local game = fortress.game
	if not game.chest then
		return
	end
	core.set_node(pos, { name = game.chest })
	local meta = core.get_meta(pos)
	meta:set_string("infotext", "Stock of " .. fort.name)
	for _, item in ipairs(game.supplies) do
		if ItemStack(item):is_known() then
			meta:get_inventory():add_item("main", item)
		end
	end
	fortress.terrain.touch(pos)
	fort.chests[#fort.chests + 1] = pos
end

---The building materials in stock.
---@param fort Fortress
---@return Material[]
function stock.materials(fort)
	local materials, listed = {}, {}
	for _, pos in ipairs(fort.chests) do
		core.load_area(pos)
		for _, stack in ipairs(core.get_meta(pos):get_inventory():get_list("main") or {}) do
			local name = stack:get_name()
			local kind = not listed[name] and fortress.game.material_kind(name)
			if kind and #materials < MATERIAL_LIMIT then
				listed[name] = true
				materials[#materials + 1] = { name = name, title = fortress.nodes.title(name), kind = kind }
			end
		end
	end
	return materials
end
