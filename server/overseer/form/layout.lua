---Lays out the fallback form as a formspec.

local S = fortress.S
local grid = fortress.grid
local map, plan_list, FormState = overseer.map, overseer.plan_list, overseer.FormState
local SIDE = map.SIDE

local CELL = 0.65
local MAP_X, MAP_Y = 0.4, 1.3
local PANEL_X = 11.2
local PANEL_WIDTH = 8.4
local MATERIALS_SHOWN = 7
-- The materials lie beneath this many rows of tools.
local TOOL_ROWS = 3
local PLANS_SHOWN = 4
local FACINGS = { [0] = S("North"), S("East"), S("South"), S("West") }
local MOVES = {
	{ "west", S("West") },
	{ "north", S("North") },
	{ "south", S("South") },
	{ "east", S("East") },
	{ "home", S("Home") },
	{ "refresh", S("Refresh") },
}
local CANCEL_TITLES = { page = S("Clear"), project = S("Delete"), handover = S("Decline") }
local CHOSEN = "#d9952b"
local LEGEND = S("@@ worker    + planned    o at work    X blocked    v done    ? proposed")

---@alias Put fun(element: string, ...: any)

---Makes a function that adds an element to a list. Every string that it is given stays text.
---@param elements string[]
---@return Put
local function writer(elements)
	return function(element, ...)
		local values = { ... }
		for i, value in ipairs(values) do
			if type(value) == "string" then
				values[i] = core.formspec_escape(value)
			end
		end
		table.insert(elements, element:format(unpack(values)))
	end
end

---@param put Put
---@param is_chosen any
local function button(put, x, y, width, name, label, is_chosen)
	if is_chosen then
		put("style[%s;bgcolor=%s;font=bold]", name, CHOSEN)
	end
	put("button[%.2f,%.2f;%.2f,0.65;%s;%s]", x, y, width, name, label)
end

---@param form FormState
---@param pos Pos
---@return boolean?
local function is_drafted(form, pos)
	if not form.first then
		return false
	end
	local other = form.second or form.first
	if form.second and form.tool.work == "bed" then
		-- A bed's head lies one cell further on.
		other = vector.add(form.second, grid.FACINGS[form.facing])
	end
	return vector.in_area(pos, vector.sort(form.first, other))
end

---@param put Put
---@param form FormState
local function put_map(put, form)
	local marks = form:marks()
	local notes_at = form:notes()
	local workers = {}
	for _, record in ipairs(form.fort.workers) do
		workers[grid.key_of(record.pos)] = record
	end
	put("style_type[image_button;border=false;font=bold;padding=0]")
	for number = 1, SIDE * SIDE do
		local pos = form:cell(number)
		local name = "cell_" .. number
		local mark = marks[grid.key_of(pos)]
		local worker = workers[grid.key_of(pos)]
		local x = MAP_X + (pos.x - form.corner.x) * CELL
		local y = MAP_Y + (SIDE - 1 - pos.z + form.corner.z) * CELL
		local picture = map.picture(form.fort, pos, mark, is_drafted(form, pos), notes_at(pos))
		local sign = ""
		if worker then
			sign = "@"
			picture = picture .. "^[fill:12x12:2,2:#000000^[fill:10x10:3,3:" .. worker.colour
			put("style[%s;textcolor=#000000]tooltip[%s;%s]", name, name, worker.name)
		elseif mark then
			sign = map.STATES[mark.state].sign
		end
		put("image_button[%.2f,%.2f;%.2f,%.2f;%s;%s;%s]", x, y, CELL + 0.03, CELL + 0.03, picture, name, sign)
	end
	local y = MAP_Y + SIDE * CELL + 0.2
	for i, move in ipairs(MOVES) do
		button(put, MAP_X + (i - 1) * 1.75, y, 1.65, move[1], move[2])
	end
	put("label[%.2f,%.2f;%s]", MAP_X, y + 1.05, LEGEND)
end

---@param put Put
---@param form FormState
---@return Material? chosen
local function put_materials(put, form, y)
	local materials = form:materials()
	local page_count = math.max(1, math.ceil(#materials / MATERIALS_SHOWN))
	local start = (form.material_page - 1) % page_count * MATERIALS_SHOWN
	local chosen
	for i, material in ipairs(materials) do
		if material.name == form.material then
			chosen = material
		end
		if i > start and i <= start + MATERIALS_SHOWN then
			local name = "material_" .. material.name
			local x = PANEL_X + (i - start - 1) * 1.05
			if material == chosen then
				put("box[%.2f,%.2f;1.05,1.5;%s]", x - 0.05, y - 0.05, CHOSEN)
			end
			put("item_image_button[%.2f,%.2f;0.95,0.95;%s;%s;]", x, y, material.name, name)
			put("label[%.2f,%.2f;%d]", x + 0.05, y + 1.2, material.count)
		end
	end
	if #materials > MATERIALS_SHOWN then
		button(put, PANEL_X + PANEL_WIDTH - 1.05, y + 0.15, 1.05, "more", S("More"))
	elseif not materials[1] then
		put("label[%.2f,%.2f;%s]", PANEL_X, y + 0.5, S("The stock has nothing for this tool."))
	end
	return chosen
end

---@param form FormState
---@param material Material?
---@return string
local function describe_draft(form, material)
	local width = math.abs(form.first.x - form.second.x) + 1
	local depth = math.abs(form.first.z - form.second.z) + 1
	if form.first.y ~= form.second.y then
		return S("Draft: @1 by @2, from level @3 to @4.", width, depth, form.first.y, form.second.y)
	end
	local text = S("Draft: @1 by @2 on level @3.", width, depth, form.first.y)
	if not material or form.tool.strokes then
		return text
	end
	local needed = width * depth
	local missing = math.max(0, needed - material.count)
	return S("@1\nUp to @2 @3: @4 in stock, @5 missing.", text, needed, material.title, material.count, missing)
end

---@param put Put
---@param form FormState
local function put_tools(put, form)
	local family = FormState.family_of(form.tool)
	for i, tools in ipairs(FormState.families()) do
		local name = FormState.family_of(tools[1])
		local x = PANEL_X + (i - 1) % 4 * 2.125
		local y = MAP_Y + math.floor((i - 1) / 4) * 0.75
		button(put, x, y, 2.025, "family_" .. i, FormState.FAMILY_TITLES[name], name == family)
	end
	local shown = {}
	for i, tool in ipairs(labour.tools) do
		if FormState.family_of(tool) == family then
			table.insert(shown, i)
		end
	end
	local columns = math.max(3, math.ceil(#shown / TOOL_ROWS))
	local width = (PANEL_WIDTH + 0.1) / columns
	for place, i in ipairs(shown) do
		local tool = labour.tools[i]
		local x = PANEL_X + (place - 1) % columns * width
		local y = MAP_Y + 1.75 + math.floor((place - 1) / columns) * 0.75
		button(put, x, y, width - 0.1, "tool_" .. i, tool.title or tool.id, tool == form.tool)
	end
end

---Adds the chosen tool's options, and the draft.
---@param put Put
---@param form FormState
local function put_draft(put, form)
	local material
	if form.tool.material then
		material = put_materials(put, form, 5.5)
	end
	if form.tool.facing then
		for facing = 0, 3 do
			local x = PANEL_X + facing * 2.125
			button(put, x, 7.1, 2.025, "facing_" .. facing, FACINGS[facing], facing == form.facing)
		end
	end
	if form.tool.way_in then
		put("checkbox[%.2f,8.05;way_in;%s;%s]", PANEL_X, S("Dig a way in if needed"), tostring(form.way_in))
	elseif form:takes_name() then
		put("field[%.2f,6.6;%.2f,0.75;room_name;Name;%s]", PANEL_X, PANEL_WIDTH, form.room_name)
		put("field_close_on_enter[room_name;false]")
	end
	if form.second then
		put("textarea[%.2f,8.35;%.2f,1;;;%s]", PANEL_X, PANEL_WIDTH, describe_draft(form, material))
		local is_planner = form.fort.members[form.player_name] == "planner"
		button(put, PANEL_X, 9.4, 4.15, "submit", is_planner and S("Propose") or S("Submit"), true)
	end
	if form.first then
		button(put, PANEL_X + 4.25, 9.4, 4.15, "discard", S("Discard"))
	end
end

---Returns an entry's buttons, as pairs of a field and a label.
---@param form FormState
---@param entry table
---@return string[][]
local function buttons_of(form, entry)
	local is_plan = entry.priority ~= nil
	local buttons = { { "locate", entry.pos and S("Locate") or S("Seen") } }
	if is_plan and entry.can_cancel and fortress.members.with_right(form.player_name, "manager") then
		local pause = entry.paused and { "resume", S("Resume") } or { "pause", S("Pause") }
		table.insert_all(buttons, { { "sooner", S("Sooner") }, { "later", S("Later") }, pause })
	end
	if entry.can_act and is_plan then
		table.insert(buttons, { "act", S("Anyway") })
	elseif entry.can_act then
		table.insert(buttons, { "act", entry.act_title or S("Confirm") })
	end
	if entry.can_cancel then
		local usual = entry.state == "Proposed" and S("Reject") or S("Cancel")
		table.insert(buttons, { "cancel", CANCEL_TITLES[entry.kind] or usual })
	end
	return buttons
end

---@param entry table
---@return string
local function background_of(entry)
	if entry.level == "danger" then
		return "#ff303040"
	elseif entry.confirm then
		return "#b06cf030"
	end
	return "#ffffff10"
end

---@param put Put
---@param form FormState
---@param plan table
local function put_plan(put, form, plan, y)
	local text = plan_list.heading(plan) .. "\n" .. plan_list.reason_text(plan)
	put("box[%.2f,%.2f;%.2f,1.92;%s]", PANEL_X - 0.08, y - 0.06, PANEL_WIDTH + 0.16, background_of(plan))
	put("textarea[%.2f,%.2f;%.2f,1.15;;;%s]", PANEL_X, y, PANEL_WIDTH, text)
	for i, pair in ipairs(buttons_of(form, plan)) do
		button(put, PANEL_X + (i - 1) * 1.41, y + 1.15, 1.35, pair[1] .. "_" .. plan.id, pair[2])
	end
end

---@param put Put
---@param form FormState
---@param plans table[]
local function put_plans(put, form, plans)
	local pages = math.max(1, math.ceil(#plans / PLANS_SHOWN))
	local page = math.min(form.plan_page, pages)
	for row = 1, math.min(PLANS_SHOWN, #plans - (page - 1) * PLANS_SHOWN) do
		put_plan(put, form, plans[(page - 1) * PLANS_SHOWN + row], MAP_Y + (row - 1) * 2)
	end
	local label = #plans > 0 and S("Page @1 of @2", page, pages) or S("No plans yet")
	put("label[%.2f,9.7;%s]", PANEL_X + 3.3, label)
	if page > 1 then
		button(put, PANEL_X, 9.4, 2, "page_" .. page - 1, S("Previous"))
	end
	if page < pages then
		button(put, PANEL_X + PANEL_WIDTH - 2, 9.4, 2, "page_" .. page + 1, S("Next"))
	end
end

---@param plans table[]
---@return string
local function plans_label(plans)
	local unseen = 0
	for _, entry in ipairs(plans) do
		if entry.kind == "page" and entry.state == "New" then
			unseen = unseen + 1
		end
	end
	if unseen > 0 then
		return S("Plans (@1), @2 new", #plans, unseen)
	end
	return S("Plans (@1)", #plans)
end

---@param form FormState
---@return string
function overseer.formspec(form)
	local elements = { "formspec_version[6]size[20,13.4]no_prepend[]bgcolor[#15181ef5;both;#00000090]" }
	local put = writer(elements)
	if form.table_page then
		local rows = overseer.table_page.lay_out(put, button, form)
		return table.concat(elements) .. rows
	end
	local plans = plan_list.entries(form.fort, form.player_name)
	put("textarea[%.2f,0.45;6.8,0.85;;;%s]", MAP_X, S("@1, level @2", form.fort.name, form.corner.y))
	button(put, 7.4, 0.4, 1.65, "down", S("Down"))
	button(put, 9.15, 0.4, 1.65, "up", S("Up"))
	button(put, PANEL_X, 0.4, 4.15, "plans", form.shows_plans and S("Back to tools") or plans_label(plans))
	if fortress.tables[1] then
		button(put, PANEL_X + 4.25, 0.4, 2.025, "tables", S("Tables"))
	end
	put("button_exit[%.2f,0.4;2.025,0.65;leave;%s]", PANEL_X + 6.375, S("Leave"))
	put_map(put, form)
	if form.shows_plans then
		put_plans(put, form, plans)
	else
		put_tools(put, form)
		put_draft(put, form)
	end
	put("box[%.2f,10.3;%.2f,2.7;#ffffff10]", PANEL_X, PANEL_WIDTH)
	put("textarea[%.2f,10.45;%.2f,2.4;;;%s]", PANEL_X + 0.15, PANEL_WIDTH - 0.3, form.status)
	return table.concat(elements)
end
