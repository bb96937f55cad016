---The text of the fallback form.

local grid, map, Desk = fortress.grid, overseer.map, overseer.Desk
local SIDE = map.SIDE

local CELL, MAP_X, MAP_Y = 0.65, 0.4, 1.3
local PANEL_X, PANEL_WIDTH = 11.2, 8.4
local MATERIALS_SHOWN, PLANS_SHOWN = 7, 4
local FACINGS = { [0] = "North", "East", "South", "West" }
local CHOSEN = "#d9952b"

---@alias Put fun(element: string, ...: any)

---Makes a function that adds an element to a list. Every string that it is given stays text.
---@param elements string[]
---@return Put
local function writer(elements)
	return function(element, ...)
		local values = { ... }
		for i, value in ipairs(values) do
			values[i] = type(value) == "string" and core.formspec_escape(value) or value
		end
		elements[#elements + 1] = element:format(unpack(values))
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

---@param desk Desk
---@param pos Pos
---@return boolean?
local function is_drafted(desk, pos)
	if not desk.first then
		return false
	end
	local has_head = desk.second and desk.tool.work == "bed"
	local other = has_head and vector.add(desk.second, grid.FACINGS[desk.facing]) or desk.second or desk.first
	return vector.in_area(pos, vector.sort(desk.first, other))
end

---@param put Put
---@param desk Desk
local function put_map(put, desk)
	local marks, notes_at, workers = desk:marks(), desk:notes(), {}
	for _, record in ipairs(desk.fort.workers) do
		workers[grid.key_of(record.pos)] = record
	end
	put("style_type[image_button;border=false;font=bold;padding=0]")
	for number = 1, SIDE * SIDE do
		local pos, name = desk:cell(number), "cell_" .. number
		local mark, worker = marks[grid.key_of(pos)], workers[grid.key_of(pos)]
		local x, y = MAP_X + (pos.x - desk.corner.x) * CELL, MAP_Y + (SIDE - 1 - pos.z + desk.corner.z) * CELL
		local picture = map.picture(desk.fort, pos, mark, is_drafted(desk, pos), notes_at(pos))
		local sign = worker and "@" or mark and map.STATES[mark.state].sign or ""
		if worker then
			picture = picture .. "^[fill:12x12:2,2:#000000^[fill:10x10:3,3:" .. worker.colour
			put("style[%s;textcolor=#000000]tooltip[%s;%s]", name, name, worker.name)
		end
		put("image_button[%.2f,%.2f;%.2f,%.2f;%s;%s;%s]", x, y, CELL + 0.03, CELL + 0.03, picture, name, sign)
	end
	local y = MAP_Y + SIDE * CELL + 0.2
	for i, name in ipairs({ "West", "North", "South", "East", "Home", "Refresh" }) do
		button(put, MAP_X + (i - 1) * 1.75, y, 1.65, name:lower(), name)
	end
	put(
		"label[%.2f,%.2f;%s]",
		MAP_X,
		y + 1.05,
		"@ worker    + planned    o at work    X blocked    v done    ? proposed"
	)
end

---@param put Put
---@param desk Desk
---@return Material? chosen
local function put_materials(put, desk, y)
	local materials, chosen = desk:materials(), nil
	local start = (desk.material_page - 1) % math.max(1, math.ceil(#materials / MATERIALS_SHOWN)) * MATERIALS_SHOWN
	for i, material in ipairs(materials) do
		local name, x = "material_" .. material.name, PANEL_X + (i - start - 1) * 1.05
		chosen = material.name == desk.material and material or chosen
		if i > start and i <= start + MATERIALS_SHOWN then
			if material == chosen then
				put("box[%.2f,%.2f;1.05,1.5;%s]", x - 0.05, y - 0.05, CHOSEN)
			end
			put("item_image_button[%.2f,%.2f;0.95,0.95;%s;%s;]", x, y, material.name, name)
			put("label[%.2f,%.2f;%d]", x + 0.05, y + 1.2, material.count)
		end
	end
	if #materials > MATERIALS_SHOWN then
		button(put, PANEL_X + PANEL_WIDTH - 1.05, y + 0.15, 1.05, "more", "More")
	elseif not materials[1] then
		put("label[%.2f,%.2f;%s]", PANEL_X, y + 0.5, "The stock has nothing for this tool.")
	end
	return chosen
end

---@param desk Desk
---@param material Material?
---@return string
local function describe_draft(desk, material)
	local width, depth = math.abs(desk.first.x - desk.second.x) + 1, math.abs(desk.first.z - desk.second.z) + 1
	local text = ("Draft: %d by %d on level %d."):format(width, depth, desk.first.y)
	if not material then
		return text
	end
	local missing = math.max(0, width * depth - material.count)
	return ("%s\nUp to %d %s: %d in stock, %d missing."):format(
		text,
		width * depth,
		material.title,
		material.count,
		missing
	)
end

---@param put Put
---@param desk Desk
local function put_tools(put, desk)
	local families, family, count = Desk.families(), Desk.family_of(desk.tool), 0
	for i, tools in ipairs(families) do
		local name, x, y =
			Desk.family_of(tools[1]), PANEL_X + (i - 1) % 4 * 2.125, MAP_Y + math.floor((i - 1) / 4) * 0.75
		button(put, x, y, 2.025, "family_" .. i, name, name == family)
	end
	for i, tool in ipairs(labour.tools) do
		if Desk.family_of(tool) == family then
			local x, y = PANEL_X + count % 3 * 2.83, MAP_Y + 1.75 + math.floor(count / 3) * 0.75
			button(put, x, y, 2.73, "tool_" .. i, tool.title or tool.id, tool == desk.tool)
			count = count + 1
		end
	end
	local material = desk.tool.material and put_materials(put, desk, 5.5) or nil
	for facing = 0, desk.tool.facing and 3 or -1 do
		button(put, PANEL_X + facing * 2.125, 7.1, 2.025, "facing_" .. facing, FACINGS[facing], facing == desk.facing)
	end
	if desk.tool.way_in then
		put("checkbox[%.2f,7.4;way_in;Dig a way in if needed;%s]", PANEL_X, tostring(desk.way_in))
	elseif desk:takes_name() then
		put("field[%.2f,6.6;%.2f,0.75;room_name;Name;%s]", PANEL_X, PANEL_WIDTH, desk.room_name)
		put("field_close_on_enter[room_name;false]")
	end
	if desk.second then
		put("textarea[%.2f,8;%.2f,1.3;;;%s]", PANEL_X, PANEL_WIDTH, describe_draft(desk, material))
		button(
			put,
			PANEL_X,
			9.4,
			4.15,
			"submit",
			desk.fort.members[desk.player_name] == "planner" and "Propose" or "Submit",
			true
		)
	end
	if desk.first then
		button(put, PANEL_X + 4.25, 9.4, 4.15, "discard", "Discard")
	end
end

---An entry's buttons, as pairs of a field and a label.
---@param desk Desk
---@param plan table
---@return string[][]
local function buttons_of(desk, plan)
	local buttons = { { "locate", plan.pos and "Locate" or "Seen" } }
	if plan.priority and plan.can_cancel and fortress.members.with_right(desk.player_name, "manager") then
		local pause = plan.paused and { "resume", "Resume" } or { "pause", "Pause" }
		table.insert_all(buttons, { { "sooner", "Sooner" }, { "later", "Later" }, pause })
	end
	local act_title = plan.priority and "Anyway" or plan.act_title or "Confirm"
	buttons[#buttons + 1] = plan.can_act and { "act", act_title } or nil
	buttons[#buttons + 1] = plan.can_cancel and { "cancel", plan.priority and "Cancel" or "Drop" } or nil
	return buttons
end

---@param put Put
---@param desk Desk
---@param plan table
local function put_plan(put, desk, plan, y)
	local shade = plan.level == "danger" and "#ff303040" or plan.confirm and "#b06cf030" or "#ffffff10"
	put("box[%.2f,%.2f;%.2f,1.92;%s]", PANEL_X - 0.08, y - 0.06, PANEL_WIDTH + 0.16, shade)
	put(
		"textarea[%.2f,%.2f;%.2f,1.15;;;%s]",
		PANEL_X,
		y,
		PANEL_WIDTH,
		overseer.agenda.heading(plan) .. "\n" .. (plan.reason or "")
	)
	for i, pair in ipairs(buttons_of(desk, plan)) do
		button(put, PANEL_X + (i - 1) * 1.41, y + 1.15, 1.35, pair[1] .. "_" .. plan.id, pair[2])
	end
end

---@param put Put
---@param desk Desk
---@param plans table[]
local function put_plans(put, desk, plans)
	local pages = math.max(1, math.ceil(#plans / PLANS_SHOWN))
	local page = math.min(desk.plan_page, pages)
	for row = 1, math.min(PLANS_SHOWN, #plans - (page - 1) * PLANS_SHOWN) do
		put_plan(put, desk, plans[(page - 1) * PLANS_SHOWN + row], MAP_Y + (row - 1) * 2)
	end
	put("label[%.2f,9.7;%s]", PANEL_X + 3.3, plans[1] and ("Page %d of %d"):format(page, pages) or "No plans yet")
	if page > 1 then
		button(put, PANEL_X, 9.4, 2, "page_" .. page - 1, "Previous")
	end
	if page < pages then
		button(put, PANEL_X + PANEL_WIDTH - 2, 9.4, 2, "page_" .. page + 1, "Next")
	end
end

---@param plans table[]
---@return string
local function plans_label(plans)
	local unseen = 0
	for _, entry in ipairs(plans) do
		unseen = unseen + (entry.kind == "page" and entry.state == "New" and 1 or 0)
	end
	return (unseen > 0 and "Plans (%d), %d new" or "Plans (%d)"):format(#plans, unseen)
end

---@param desk Desk
---@return string
function overseer.form_text(desk)
	local elements = { "formspec_version[6]size[20,13.4]no_prepend[]bgcolor[#15181ef5;both;#00000090]" }
	local put, plans = writer(elements), overseer.agenda.list(desk.fort, desk.player_name)
	put("textarea[%.2f,0.45;6.8,0.85;;;%s]", MAP_X, ("%s, level %d"):format(desk.fort.name, desk.corner.y))
	button(put, 7.4, 0.4, 1.65, "down", "Down")
	button(put, 9.15, 0.4, 1.65, "up", "Up")
	button(put, PANEL_X, 0.4, 4.15, "plans", desk.shows_plans and "Back to tools" or plans_label(plans))
	put("button_exit[%.2f,0.4;4.15,0.65;leave;Leave]", PANEL_X + 4.25)
	put_map(put, desk)
	if desk.shows_plans then
		put_plans(put, desk, plans)
	else
		put_tools(put, desk)
	end
	put("box[%.2f,10.3;%.2f,2.7;#ffffff10]", PANEL_X, PANEL_WIDTH)
	put("textarea[%.2f,10.45;%.2f,2.4;;;%s]", PANEL_X + 0.15, PANEL_WIDTH - 0.3, desk.status)
	return table.concat(elements)
end
