-- More that an arena can do, for the cases about its land.
local t = ...

local Arena = t.arena

-- What Inspect says of one overlay at a cell, as a client is sent it.
function Arena:note(overlay, x, y, z)
	local pos = self:at(x, y, z)
	local overlays = t.client.ready(self):view(y, x, z, x, z).overlays or {}
	for _, shape in ipairs(overlays["mod-shapes"] or {}) do
		if shape.overlay == overlay and fortress.grid.in_rect(shape.rect, pos.x, pos.z) then
			return shape.text
		end
	end
end

function Arena:await_note(overlay, x, z, text)
	local pos = self:at(x, 0, z)
	local rect = { x0 = pos.x, x1 = pos.x, z0 = pos.z, z1 = pos.z }
	local function read()
		for _, each in ipairs(fortress.overlays) do
			local entry = each.name == overlay and each.list(self.fort, pos.y, rect)[1]
			if entry then
				return t.plain(entry.text)
			end
		end
	end
	t.wait(function()
		return ("%q in place of %q"):format(text, read() or "nothing")
	end, function()
		self:check_workers()
		return read() == text
	end)
	t.equal(self:note(overlay, x, 0, z), text, "what a client is told")
end

function Arena:count(x0, y, z0, x1, z1, names)
	core.load_area(self:at(x0, y, z0), self:at(x1, y, z1))
	return #core.find_nodes_in_area(self:at(x0, y, z0), self:at(x1, y, z1), names)
end

-- The same as `stocked`, for the first chest alone. It is quick enough to ask in every step.
function Arena:in_chest(item)
	local count = 0
	for _, stack in ipairs(self:chest():get_list("main")) do
		count = count + (stack:get_name() == item and stack:get_count() or 0)
	end
	return count
end

function Arena:await_in_chest(item, least)
	self:wait(("%d %s in the chest"):format(least, item), function()
		return self:in_chest(item) >= least
	end)
end
