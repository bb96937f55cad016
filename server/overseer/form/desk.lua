---The state of the fallback form, for a client that does not speak the channel, and what its fields do.
---@class Desk
---@field player_name string
---@field fort Fortress
---@field body Pos
---@field corner Pos The map's south-west cell, on the level shown.
---@field tool Tool
---@field material string?
---@field material_page integer
---@field facing integer
---@field way_in boolean
---@field room_name string
---@field first Pos? The draft's corners.
---@field second Pos?
---@field sending boolean?
---@field shows_plans boolean?
---@field plan_page integer
---@field status string
---@field show fun(desk: Desk)
local Desk = {}
Desk.__index = Desk
overseer.Desk = Desk

local grid, NORMAL, SIDE = fortress.grid, labour.Plan.NORMAL, overseer.map.SIDE

local FAMILIES = { "Select", "Terrain", "Gather", "Build", "Zones", "Devices", "Defence" }
local PAN = SIDE / 2
-- More than a name may have, so that a long one is refused rather than cut.
local TYPED_LIMIT = 400
local DRAFT_FIRST = "Submit or discard the draft first."

---@param tool Tool
---@return string
function Desk.family_of(tool)
	return table.indexof(FAMILIES, tool.family) > 0 and tool.family or FAMILIES[1]
end

---The tools of each family that has any.
---@return Tool[][]
function Desk.families()
	local families = {}
	for _, name in ipairs(FAMILIES) do
		local tools = {}
		for _, tool in ipairs(labour.tools) do
			tools[#tools + 1] = Desk.family_of(tool) == name and tool or nil
		end
		families[#families + 1] = tools[1] and tools or nil
	end
	return families
end

---@param player_name string
---@param fort Fortress
---@param body Pos
---@param show fun(desk: Desk)
---@return Desk
function Desk.new(player_name, fort, body, show)
	local desk = { player_name = player_name, fort = fort, body = grid.feet(body), show = show }
	desk.tool, desk.facing, desk.way_in, desk.material_page, desk.plan_page = labour.tools[1], 0, true, 1, 1
	desk.room_name = ""
	desk.status = "Choose Terrain, then two corners on the map, to plan your first dig."
	setmetatable(desk, Desk):centre_on(desk.body)
	return desk
end

---@param pos Pos
function Desk:centre_on(pos)
	local claim = self.fort.claim
	local centre = vector.combine(vector.combine(vector.copy(pos), claim.min, math.max), claim.max, math.min)
	self.corner = vector.offset(centre, -PAN, 0, -PAN)
end

function Desk:move(dx, dy, dz)
	self:centre_on(vector.offset(self.corner, PAN + dx, dy, PAN + dz))
end

---@param number integer From 1, x fastest.
---@return Pos
function Desk:cell(number)
	return vector.offset(self.corner, (number - 1) % SIDE, 0, math.floor((number - 1) / SIDE))
end

---@return Rect
function Desk:rect()
	local corner = self.corner
	return { x0 = corner.x, x1 = corner.x + SIDE - 1, z0 = corner.z, z1 = corner.z + SIDE - 1 }
end

---@return fun(pos: Pos): Note[]
function Desk:notes()
	return overseer.overlay_notes(self.fort, self.corner.y, self:rect())
end

---@return boolean
function Desk:takes_name()
	return self.tool.id:match("^room:") ~= nil
end

---The marks on the map, by position.
---@return table<number, Mark>
function Desk:marks()
	local marks = {}
	for _, mark in ipairs(labour.marks(self.fort, self.corner.y, self:rect())) do
		for _, pos in ipairs(mark.places) do
			marks[grid.key_of(pos)] = mark
		end
	end
	return marks
end

---The materials that the chosen tool can use.
---@return Material[]
function Desk:materials()
	local materials = {}
	for _, material in ipairs(self.tool.material and labour.materials(self.fort) or {}) do
		materials[#materials + 1] = material.kind == self.tool.material and material or nil
	end
	return materials
end

---@param tool Tool?
function Desk:choose(tool)
	local refusal = tool and (self.first and DRAFT_FIRST or overseer.bar_to(self.player_name, tool))
	if refusal then
		self.status = refusal
	elseif tool then
		self.tool, self.status, self.material_page, self.shows_plans = tool, tool.help or "", 1, false
		self.material = (self:materials()[1] or {}).name
	end
end

---@param pos Pos
function Desk:pick(pos)
	local tool, first = self.tool, self.first
	if self.shows_plans or not (tool.work or tool.apply) then
		self.status = overseer.map.describe(self.fort, pos, self:marks()[grid.key_of(pos)], self:notes()(pos))
	elseif first and first.y ~= pos.y then
		self.status = ("The draft is on level %d. Go back there, or discard it."):format(first.y)
	elseif tool.single or (first and not self.second) then
		self.first, self.second = tool.single and pos or first, pos
		self.status = "No work has been issued. Submit sends the draft."
	else
		self.first, self.second, self.status = pos, nil, "First corner selected. Choose the opposite one."
	end
end

function Desk:submit()
	if not self.second then
		self.status = "Choose a tool and two corners first."
		return
	end
	local order = { tool = self.tool.id, a = self.first, b = self.second, node = self.material }
	order.facing, order.way_in, order.name = self.facing, self.way_in, self:takes_name() and self.room_name or nil
	self.sending, self.status = true, "Planning..."
	labour.order(self.player_name, order, function(ok, reason)
		self.sending, self.status = false, reason
		if ok then
			self.first, self.second = nil, nil
		end
		self:show()
	end)
end

---@param id string
---@return table
function Desk:plan(id)
	for _, entry in ipairs(overseer.agenda.list(self.fort, self.player_name)) do
		if entry.id == id then
			return entry
		end
	end
	return {}
end

---@param id string
---@param changes table
function Desk:adjust(id, changes)
	self.status = select(2, labour.adjust(self.player_name, id, changes))
end

---By a field's name up to its first underscore. Each is given the rest of the name, and the field's value.
---@type table<string, fun(desk: Desk, suffix: string, value: string)>
local actions = {}

for name, offset in pairs({
	up = { 0, 1, 0 },
	down = { 0, -1, 0 },
	north = { 0, 0, PAN },
	south = { 0, 0, -PAN },
	east = { PAN, 0, 0 },
	west = { -PAN, 0, 0 },
}) do
	actions[name] = function(desk)
		desk:move(unpack(offset))
	end
end

function actions.home(desk)
	desk:centre_on(desk.body)
end

function actions.cell(desk, number)
	if grid.is_int(tonumber(number), 1, SIDE * SIDE) and not desk.sending then
		desk:pick(desk:cell(math.floor(tonumber(number) or 0)))
	end
end

function actions.family(desk, number)
	desk:choose((Desk.families()[tonumber(number) or 0] or {})[1])
end

function actions.tool(desk, number)
	desk:choose(labour.tools[tonumber(number) or 0])
end

-- The item is named, not numbered, because the stock may have changed since the form was shown.
function actions.material(desk, item)
	desk.material = fortress.stock.kind_of(item) == desk.tool.material and item or desk.material
end

function actions.more(desk)
	desk.material_page = desk.material_page + 1
end

function actions.facing(desk, number)
	desk.facing = grid.is_int(tonumber(number), 0, 3) and math.floor(tonumber(number) or 0) or desk.facing
end

function actions.way(desk, _, value)
	desk.way_in = value == "true"
end

function actions.submit(desk)
	if not desk.sending then
		desk:submit()
	end
end

function actions.discard(desk)
	desk.first, desk.second, desk.status = nil, nil, "Draft discarded."
end

function actions.plans(desk)
	desk.shows_plans = not desk.shows_plans
end

function actions.page(desk, number)
	desk.plan_page = grid.is_int(tonumber(number), 1, 1000) and math.floor(tonumber(number) or 0) or 1
end

function actions.locate(desk, id)
	desk:centre_on(desk:plan(id).pos or desk:cell(PAN * SIDE + PAN + 1))
	overseer.agenda.see(desk.player_name, id)
end

function actions.sooner(desk, id)
	desk:adjust(id, { priority = (desk:plan(id).priority or NORMAL) + 1 })
end

function actions.later(desk, id)
	desk:adjust(id, { priority = (desk:plan(id).priority or NORMAL) - 1 })
end

function actions.pause(desk, id)
	desk:adjust(id, { paused = true })
end

function actions.resume(desk, id)
	desk:adjust(id, { paused = false })
end

function actions.act(desk, id)
	overseer.agenda.act(desk.player_name, id, function(_, reason)
		desk.status = reason
		desk:show()
	end)
end

function actions.cancel(desk, id)
	desk.status = select(2, overseer.agenda.drop(desk.player_name, id))
end

---Does what one submission of the form asks, and shows it again.
---@param fields table<string, string>
function Desk:handle(fields)
	self.room_name = fields.room_name and fields.room_name:sub(1, TYPED_LIMIT) or self.room_name
	for field, value in pairs(fields) do
		local name, suffix = field:match("^(%l+)_?(.*)$")
		if actions[name] then
			actions[name](self, suffix, value)
			break
		end
	end
	self:show()
end
