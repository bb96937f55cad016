---Mods' sheets as the wire has them. An action is looked up on a fresh sheet, so only what is on offer can be done.
local sheets = {}
overseer.sheets = sheets

local S = fortress.S
local grid, members, json, wire = fortress.grid, fortress.members, overseer.json, overseer.wire

local SHEET_LIMIT, FACT_LIMIT, ITEM_LIMIT, ACTION_LIMIT, CHOICE_LIMIT = 8, 16, 48, 24, 256
local TEXT_LIMIT = 400
-- A click on open air finds what lies up to this many levels below, as the view shows it.
local DEPTH = 8
local TEMPLATE = '{"v":1,"t":"sheets","seq":%d,"sheets":[%s]}'
local ENVELOPE_BYTES = 128

---@alias SheetRequest {seq: integer, id: string?, pos: Pos?}

---@param fort Fortress
---@param player_name string
---@param id string The name of a kind of sheet, a colon and a key.
---@return Sheet?
local function describe(fort, player_name, id)
	local name, key = id:match("^([%l_]+):(.*)$")
	for _, entry in ipairs(fortress.sheets) do
		if entry.name == name then
			if not entry.definition.find then
				key = core.string_to_pos(key)
				if not grid.is_pos(key) or not grid.contains(fort.claim, key.x, key.y, key.z) then
					return nil
				end
			end
			local sheet = entry.definition.describe(fort, key, player_name)
			if sheet then
				sheet.facts, sheet.actions = sheet.facts or {}, sheet.actions or {}
				for _, extend in ipairs(entry.extensions) do
					extend(sheet, fort, key, player_name)
				end
			end
			return sheet
		end
	end
end

---@generic T
---@param list T[]?
---@param limit integer
---@param convert fun(value: T): table?
---@return table[]?
local function convert_some(list, limit, convert)
	local converted = {}
	for _, value in ipairs(list or {}) do
		converted[#converted + 1] = #converted < limit and convert(value) or nil
	end
	return converted[1] and converted
end

---@param text any
---@param language string
---@return string?
local function cut(text, language)
	return text and json.cut(fortress.plain_text(tostring(text), language), TEXT_LIMIT)
end

---@param counts table<string, integer>
---@return {name: string, count: integer}[] items The most plentiful is first.
local function list_items(counts)
	local by_name, items = {}, {}
	for item, count in pairs(counts) do
		local name = item:match("%S*")
		if not by_name[name] then
			by_name[name] = { name = name, count = 0 }
			table.insert(items, by_name[name])
		end
		by_name[name].count = by_name[name].count + count
	end
	table.sort(items, function(a, b)
		return a.count > b.count or (a.count == b.count and a.name < b.name)
	end)
	return items
end

---@param action SheetAction
---@param player_name string
---@return table? entry A switch that the player may not use still shows its state, but a button is left out.
local function convert_action(action, player_name)
	local language = fortress.language_of(player_name)
	local is_allowed = members.with_right(player_name, action.role or "manager") ~= nil
	if not is_allowed and action.on == nil then
		return nil
	end
	return {
		id = action.id,
		title = cut(action.title, language),
		on = action.on,
		disabled = not is_allowed or nil,
		group = cut(action.group, language),
		prompt = cut(action.prompt, language),
		text = cut(action.text, language),
		choices = convert_some(action.choices, CHOICE_LIMIT, function(choice)
			return { id = choice.id, title = cut(choice.title, language) }
		end),
	}
end

---@param id string
---@param sheet Sheet
---@param player_name string
---@return string
local function encode(id, sheet, player_name)
	local language = fortress.language_of(player_name)
	return json.encode({
		id = id,
		title = cut(sheet.title, language),
		subtitle = cut(sheet.subtitle, language),
		item = sheet.item,
		pos = sheet.pos,
		worker = sheet.worker,
		colour = sheet.colour,
		overlay = sheet.overlay,
		facts = convert_some(sheet.facts, FACT_LIMIT, function(fact)
			local percent = fact.percent and math.ceil(fact.percent)
			return { label = cut(fact.label, language), text = cut(fact.text, language), percent = percent }
		end),
		items_title = cut(sheet.items_title, language),
		items = convert_some(list_items(sheet.items or {}), ITEM_LIMIT, function(item)
			return { name = item.name, title = cut(fortress.nodes.label(item.name), language), count = item.count }
		end),
		actions = convert_some(sheet.actions, ACTION_LIMIT, function(action)
			return convert_action(action, player_name)
		end),
	})
end

---@param fort Fortress
---@param pos Pos
---@return string[] ids Some of them may describe nothing.
local function list_ids(fort, pos)
	local ids = {}
	for _, entry in ipairs(grid.contains(fort.claim, pos.x, pos.y, pos.z) and fortress.sheets or {}) do
		local find = entry.definition.find
		for _, key in ipairs(find and find(fort, pos) or { core.pos_to_string(pos) }) do
			table.insert(ids, entry.name .. ":" .. key)
		end
	end
	return ids
end

---Encodes the sheet that is named, and those of the first things down a column. It may pause.
---@param fort Fortress
---@param player_name string
---@param request SheetRequest
---@return string
function sheets.message(fort, player_name, request)
	local texts, bytes = {}, ENVELOPE_BYTES
	local function add(id)
		local sheet = describe(fort, player_name, id)
		local text = sheet and encode(id, sheet, player_name)
		if text and #texts < SHEET_LIMIT and bytes + #text < wire.MESSAGE_LIMIT then
			table.insert(texts, text)
			bytes = bytes + #text + 1
		end
		fortress.budget.pause()
	end
	if request.id then
		add(request.id)
	end
	local named_count = #texts
	for depth = 0, request.pos and DEPTH or -1 do
		local pos = vector.offset(request.pos, 0, -depth, 0)
		for _, id in ipairs(list_ids(fort, pos)) do
			if id ~= request.id then
				add(id)
			end
		end
		if #texts > named_count or not fort.knowledge:node(pos.x, pos.y, pos.z).air then
			break
		end
	end
	return TEMPLATE:format(request.seq, table.concat(texts, ","))
end

---@param action SheetAction
---@param request table
---@return any value It is nil if the request lacks what the action needs.
local function value_for(action, request)
	if action.on ~= nil then
		if type(request.on) == "boolean" then
			return request.on
		end
		return nil
	elseif not action.choices then
		return request.text
	end
	for _, choice in ipairs(action.choices) do
		if choice.id == request.text then
			return choice.id
		end
	end
end

---Uses one of a sheet's actions for a member. All of the request is outside input.
---@param fort Fortress
---@param player_name string
---@param request {id: any, action: any, text: any, on: any}
---@param reply Reply
function sheets.act(fort, player_name, request, reply)
	local problem = overseer.tables.check_typed(request.id, request.text)
	local sheet = not problem and describe(fort, player_name, request.id)
	for _, action in ipairs(sheet and sheet.actions or {}) do
		if action.id == request.action then
			local allowed, refusal = members.with_right(player_name, action.role or "manager")
			local value = value_for(action, request)
			if allowed and value ~= nil then
				action.act(reply, value)
			else
				reply(false, allowed and S("That is not one of the choices") or refusal)
			end
			return
		end
	end
	reply(false, problem or S("That can no longer be done"))
end
