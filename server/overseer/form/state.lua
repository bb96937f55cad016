---The state of the fallback form, for a client that does not speak the channel.
---@class FormState
---@field player_name string
---@field fort Fortress
---@field body Pos
---@field corner Pos It is the map's south-west cell, on the level shown.
---@field tool Tool
---@field material string?
---@field material_page integer
---@field facing integer
---@field way_in boolean
---@field room_name string
---@field first Pos? This and `second` are the draft's corners.
---@field second Pos?
---@field sending boolean?
---@field shows_plans boolean?
---@field table_page TablePage? It is shown in place of the map.
---@field plan_page integer
---@field status string
---@field show fun(form: FormState)
local FormState = {}
FormState.__index = FormState
overseer.FormState = FormState

local S = fortress.S
local grid = fortress.grid
local SIDE = overseer.map.SIDE

local FAMILIES = { "Select", "Terrain", "Gather", "Build", "Zones", "Devices", "Defence" }
FormState.FAMILY_TITLES = {
	Select = S("Select"),
	Terrain = S("Terrain"),
	Gather = S("Gather"),
	Build = S("Build"),
	Zones = S("Zones"),
	Devices = S("Devices"),
	Defence = S("Defence"),
}
local HALF_SIDE = SIDE / 2
local DRAFTED = S("No work has been issued. Submit sends the draft.")

---@param tool Tool
---@return string
function FormState.family_of(tool)
	if table.indexof(FAMILIES, tool.family) > 0 then
		return tool.family
	end
	return FAMILIES[1]
end

---Returns the tools of each family that has any.
---@return Tool[][]
function FormState.families()
	local families = {}
	for _, name in ipairs(FAMILIES) do
		local tools = {}
		for _, tool in ipairs(labour.tools) do
			if FormState.family_of(tool) == name then
				table.insert(tools, tool)
			end
		end
		if #tools > 0 then
			table.insert(families, tools)
		end
	end
	return families
end

---@param player_name string
---@param fort Fortress
---@param body Pos
---@param show fun(form: FormState)
---@return FormState
function FormState.new(player_name, fort, body, show)
	local form = setmetatable({
		player_name = player_name,
		fort = fort,
		body = grid.feet(body),
		tool = labour.tools[1],
		material_page = 1,
		facing = 0,
		way_in = true,
		room_name = "",
		plan_page = 1,
		status = S("Choose Terrain, then two corners on the map, to plan your first dig."),
		show = show,
	}, FormState)
	form:centre_on(form.body)
	return form
end

---@param pos Pos
function FormState:centre_on(pos)
	local claim = self.fort.claim
	local centre = vector.combine(vector.combine(vector.copy(pos), claim.min, math.max), claim.max, math.min)
	self.corner = vector.offset(centre, -HALF_SIDE, 0, -HALF_SIDE)
end

function FormState:move(dx, dy, dz)
	self:centre_on(vector.offset(self.corner, HALF_SIDE + dx, dy, HALF_SIDE + dz))
end

---@param number integer It counts from 1, with x fastest.
---@return Pos
function FormState:cell(number)
	return vector.offset(self.corner, (number - 1) % SIDE, 0, math.floor((number - 1) / SIDE))
end

---@return Rect
function FormState:rect()
	local corner = self.corner
	return { x0 = corner.x, x1 = corner.x + SIDE - 1, z0 = corner.z, z1 = corner.z + SIDE - 1 }
end

---@return fun(pos: Pos): Note[]
function FormState:notes()
	return overseer.overlay_notes(self.fort, self.corner.y, self:rect())
end

---@return boolean
function FormState:takes_name()
	return self.tool.id:match("^room:") ~= nil
end

---Returns the marks on the map, by position.
---@return table<number, Mark>
function FormState:marks()
	local marks = {}
	for _, mark in ipairs(labour.marks(self.fort, self.corner.y, self:rect())) do
		for _, pos in ipairs(mark.places) do
			marks[grid.key_of(pos)] = mark
		end
	end
	return marks
end

---Whether the chosen tool builds with an item.
---@param item string
---@return boolean
function FormState:can_use(item)
	if self.tool.material == "node" then
		return fortress.placement.node_of(item) ~= nil
	end
	return fortress.stock.kind_of(item) == self.tool.material
end

---Returns the materials that the chosen tool can use.
---@return Material[]
function FormState:materials()
	local materials = {}
	if not self.tool.material then
		return materials
	end
	for _, material in ipairs(labour.materials(self.fort)) do
		if self:can_use(material.name) then
			table.insert(materials, material)
		end
	end
	return materials
end

---@param tool Tool
function FormState:choose(tool)
	if self.first then
		self.status = S("Submit or discard the draft first.")
		return
	end
	local refusal = overseer.tool_refusal(self.player_name, tool)
	if refusal then
		self.status = refusal
		return
	end
	self.tool = tool
	self.status = tool.help or ""
	self.material_page = 1
	self.shows_plans = false
	local material = self:materials()[1]
	self.material = material and material.name
end

---@param pos Pos
function FormState:pick(pos)
	local tool = self.tool
	if self.shows_plans or not labour.gives_orders(tool) then
		local mark = self:marks()[grid.key_of(pos)]
		local notes_at = self:notes()
		self.status = overseer.map.describe(self.fort, pos, mark, notes_at(pos))
	elseif self.first and self.first.y ~= pos.y and not (tool.levels or tool.large) then
		self.status = S("The draft is on level @1. Go back there, or discard it.", self.first.y)
	elseif tool.single then
		self.first, self.second = pos, pos
		self.status = DRAFTED
	elseif self.first and not self.second then
		self.second = pos
		self.status = DRAFTED
	else
		self.first, self.second = pos, nil
		self.status = S("First corner selected. Choose the opposite one.")
	end
end

---Puts the result of a change in the status box, once the change is saved.
---@param ok boolean
---@param reason string
function FormState:report(ok, reason)
	overseer.commit_if_ok(ok)
	self.status = reason
end

function FormState:submit()
	if not self.second then
		self.status = S("Choose a tool and two corners first.")
		return
	end
	local order = {
		tool = self.tool.id,
		a = self.first,
		b = self.second,
		node = self.material,
		facing = self.facing,
		way_in = self.way_in,
	}
	if self:takes_name() then
		order.name = self.room_name
	end
	self.sending = true
	self.status = S("Planning...")
	labour.order(self.player_name, order, function(ok, reason)
		self:report(ok, reason)
		self.sending = false
		if ok then
			self.first, self.second = nil, nil
		end
		self:show()
	end)
end
