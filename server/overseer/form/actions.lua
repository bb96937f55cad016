---What each of the fallback form's fields does.

local S = fortress.S

---@class FormState
local FormState = overseer.FormState
local plan_list = overseer.plan_list

local SIDE = overseer.map.SIDE
local PAN = SIDE / 2
-- This is more than a name may have, so that a long one is refused rather than cut.
local TYPED_LIMIT = 400

---A field's name up to its first underscore picks its action, which is given the rest of the name, and the value.
---@type table<string, fun(form: FormState, suffix: string, value: string)>
local actions = table.copy(overseer.table_page.actions)

---@param text string
---@param low integer
---@param high integer
---@return integer?
local function parse_integer(text, low, high)
	local number = tonumber(text)
	if number and fortress.grid.is_int(number, low, high) then
		return math.floor(number)
	end
	return nil
end

---@param form FormState
---@param id string
---@return table entry It is empty if the Plans list has no such entry.
local function find_entry(form, id)
	for _, entry in ipairs(plan_list.entries(form.fort, form.player_name)) do
		if entry.id == id then
			return entry
		end
	end
	return {}
end

local MOVES = {
	up = { 0, 1, 0 },
	down = { 0, -1, 0 },
	north = { 0, 0, PAN },
	south = { 0, 0, -PAN },
	east = { PAN, 0, 0 },
	west = { -PAN, 0, 0 },
}

for name, offset in pairs(MOVES) do
	actions[name] = function(form)
		form:move(unpack(offset))
	end
end

function actions.home(form)
	form:centre_on(form.body)
end

function actions.cell(form, suffix)
	local number = parse_integer(suffix, 1, SIDE * SIDE)
	if number and not form.sending then
		form:pick(form:cell(number))
	end
end

function actions.family(form, suffix)
	local tools = FormState.families()[tonumber(suffix)]
	if tools then
		form:choose(tools[1])
	end
end

function actions.tool(form, suffix)
	local tool = labour.tools[tonumber(suffix)]
	if tool then
		form:choose(tool)
	end
end

-- The item is named, not numbered, because the stock may have changed since the form was shown.
function actions.material(form, item)
	if form:can_use(item) then
		form.material = item
	end
end

function actions.more(form)
	form.material_page = form.material_page + 1
end

function actions.facing(form, suffix)
	form.facing = parse_integer(suffix, 0, 3) or form.facing
end

function actions.way(form, _, value)
	form.way_in = value == "true"
end

function actions.submit(form)
	if not form.sending then
		form:submit()
	end
end

function actions.discard(form)
	form.first, form.second = nil, nil
	form.status = S("Draft discarded.")
end

function actions.plans(form)
	form.shows_plans = not form.shows_plans
end

function actions.page(form, suffix)
	form.plan_page = parse_integer(suffix, 1, 1000) or 1
end

function actions.locate(form, id)
	local pos = find_entry(form, id).pos
	if pos then
		form:centre_on(pos)
	end
	plan_list.mark_seen(form.player_name, id)
end

---@param form FormState
---@param id string
---@param change integer
local function change_priority(form, id, change)
	local priority = find_entry(form, id).priority or labour.Order.NORMAL_PRIORITY
	form:report(labour.adjust(form.player_name, id, { priority = priority + change }))
end

function actions.sooner(form, id)
	change_priority(form, id, 1)
end

function actions.later(form, id)
	change_priority(form, id, -1)
end

function actions.pause(form, id)
	form:report(labour.adjust(form.player_name, id, { paused = true }))
end

function actions.resume(form, id)
	form:report(labour.adjust(form.player_name, id, { paused = false }))
end

function actions.act(form, id)
	plan_list.act(form.player_name, id, function(ok, reason)
		form:report(ok, reason)
		form:show()
	end)
end

function actions.cancel(form, id)
	form:report(plan_list.cancel(form.player_name, id))
end

---Does what one submission of the form asks, and shows it again.
---@param fields table<string, string>
function FormState:handle(fields)
	if fields.room_name then
		self.room_name = fields.room_name:sub(1, TYPED_LIMIT)
	end
	if self.table_page then
		overseer.table_page.read_text(self.table_page, fields)
	end
	for field, value in pairs(fields) do
		local name, suffix = field:match("^(%l+)_?(.*)$")
		if actions[name] then
			actions[name](self, suffix, value)
			break
		end
	end
	self:show()
end
