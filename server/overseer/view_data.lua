---What layers and tiles have in common: how much of the claim they show, and the JSON of marks and materials.
local view_data = {}
overseer.view_data = view_data

local quote, translate = overseer.json.quote, overseer.json.translate

---A view shows this many levels below its own.
view_data.SLICES = 8

---Returns the part of a rectangle that is in a claim, at some level.
---@param claim Box
---@param asked Rect
---@param y integer
---@return Rect?
function view_data.clip(claim, asked, y)
	local min, max = claim.min, claim.max
	local rect = {
		x0 = math.max(asked.x0, min.x),
		x1 = math.min(asked.x1, max.x),
		z0 = math.max(asked.z0, min.z),
		z1 = math.min(asked.z1, max.z),
	}
	if rect.x0 > rect.x1 or rect.z0 > rect.z1 or y < min.y or y > max.y then
		return nil
	end
	return rect
end

---Returns the JSON members that say what a mark is in one of its places.
---@param mark Mark
---@param index integer That of the place.
---@param language string
---@return string
function view_data.mark_fields(mark, index, language)
	local fields = ('"kind":%s,"state":"%s"'):format(quote(mark.kind), mark.state)
	local node = mark.nodes and mark.nodes[index]
	if node then
		fields = ('%s,"node":%s,"param2":%d'):format(fields, quote(node.name), node.param2)
		local def = core.registered_nodes[node.name]
		local half = def and fortress.game.second_half(def, node.param2)
		if half and half.offset.y == 1 then
			fields = ('%s,"upper":%s'):format(fields, quote(half.name))
		end
	elseif mark.height then
		fields = ('%s,"height":%d'):format(fields, mark.height)
	end
	if mark.progress then
		local seconds = mark.seconds and (',"seconds":%.2f'):format(mark.seconds) or ""
		return ('%s,"progress":%.2f%s'):format(fields, mark.progress, seconds)
	elseif mark.reason then
		return ('%s,"reason":%s'):format(fields, translate(quote(mark.reason), language))
	end
	return fields
end

---Returns the JSON of each of a fortress's materials.
---@param fort Fortress
---@param language string
---@return string[]
function view_data.materials(fort, language)
	local template = '{"name":%s,"title":%s,"kind":%s,"count":%d}'
	local texts = {}
	for i, material in ipairs(labour.materials(fort)) do
		local title = translate(quote(material.title), language)
		texts[i] = template:format(quote(material.name), title, quote(material.kind), material.count)
	end
	return texts
end
