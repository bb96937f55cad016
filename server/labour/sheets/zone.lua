---The sheet of a room, a field or any other zone.

local S = fortress.S
local zones = labour.zones

---@param fort Fortress
---@param tool ZoneKind
---@param zone Zone
---@return Sheet
local function describe(fort, tool, zone)
	local actions = {}
	if tool.id:match("^room:") then
		table.insert(actions, {
			id = "rename",
			title = S("Rename"),
			prompt = S("Name"),
			text = zone.name,
			act = function(reply, text)
				local name, problem = fortress.typed_name(text)
				if name then
					zones.rename(fort, tool.id, zone, name)
				end
				reply(name ~= nil, problem or S("@1 renamed", tool.noun))
			end,
		})
	end
	table.insert(actions, {
		id = "remove",
		title = S("Remove zone"),
		act = function(reply)
			zones.remove(fort, tool.id, zone)
			reply(true, S("@1 removed", tool.noun))
		end,
	})
	local size = labour.cells_text(zones.area(zone.rect))
	if zone.name == "" then
		return { title = tool.noun, subtitle = size, actions = actions }
	end
	return { title = zone.name, subtitle = ("%s, %s"):format(tool.noun, size), actions = actions }
end

fortress.register_sheet("zone", {
	rank = 60,
	find = function(fort, pos)
		local ids = {}
		for _, tool in ipairs(labour.tools) do
			local cell = { x0 = pos.x, x1 = pos.x, z0 = pos.z, z1 = pos.z }
			for _, zone in ipairs(zones.is_kind(tool.id) and zones.within(fort, tool.id, pos.y, cell) or {}) do
				table.insert(ids, tostring(zone.id))
			end
		end
		return ids
	end,
	describe = function(fort, id)
		for _, tool in ipairs(labour.tools) do
			for _, zone in ipairs(zones.is_kind(tool.id) and zones.of(fort, tool.id) or {}) do
				if tostring(zone.id) == id then
					return describe(fort, tool --[[@as ZoneKind]], zone)
				end
			end
		end
	end,
})
