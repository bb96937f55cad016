---The envelope of wire version 1: limits on what comes in, and chunking of what goes out.
local wire = {}
overseer.wire = wire

local S = fortress.S

local INBOUND_LIMIT = 8192
local NESTING_LIMIT = 8
local REQ_LIMIT = 128
local PART_LIMIT = 40000
wire.MESSAGE_LIMIT = 60000

---@param text string
---@return boolean
local function is_too_deep(text)
	local without_strings = text:gsub("\\.", ""):gsub('"[^"]*"', "")
	local depth = 0
	for bracket in without_strings:gmatch("[%[%]{}]") do
		if bracket == "[" or bracket == "{" then
			depth = depth + 1
		else
			depth = depth - 1
		end
		if depth > NESTING_LIMIT then
			return true
		end
	end
	return false
end

---@param text string
---@return table? message
---@return string? problem
function wire.decode(text)
	if #text > INBOUND_LIMIT then
		return nil, S("A message may be at most @1 bytes", INBOUND_LIMIT)
	elseif is_too_deep(text) then
		return nil, S("A message may nest at most @1 deep", NESTING_LIMIT)
	end
	local message = core.parse_json(text, nil, true)
	if type(message) ~= "table" then
		return nil, S("A message must be a JSON object")
	end
	return message
end

---@param req any
---@return boolean
function wire.is_req(req)
	return type(req) == "string" and #req > 0 and #req <= REQ_LIMIT
end

---Finds the request id of a message that is refused unparsed, so that its sender is not left waiting.
---@param text string
---@return string
function wire.find_req(text)
	local req = text:sub(1, INBOUND_LIMIT):match('"req"%s*:%s*"([^"\\]*)"')
	return wire.is_req(req) and req or ""
end

---@param kind string
---@param fields table?
---@param language string? Marked text is put into it. Without one, the session does that as it sends.
---@return string
function wire.encode(kind, fields, language)
	local message = fields or {}
	message.v = 1
	message.t = kind
	local text = assert(core.write_json(message))
	return language and overseer.json.translate(text, language) or text
end

---A piece is some of a layer's text, in base64. Pieces can be kept and joined in any order, so an unchanged row
---is never encoded again, and sending a layer leaves Lua's collector little but the messages themselves.
---@alias Piece string

---@param text string It is under 30,000 bytes of JSON, which white space may follow.
---@return Piece
function wire.piece(text)
	-- Base64 can be joined where it holds a multiple of three bytes.
	return core.encode_base64(text .. (" "):rep(-#text % 3))
end

---Returns an iterator over the `part` messages that carry a layer, and the layer's size.
---@param pieces Piece[] The iterator changes this list.
---@param id integer
---@return fun(): string? next_message
---@return integer bytes
function wire.split(pieces, id)
	local part_ends = {}
	local total_bytes = 0
	local part_bytes = 0
	for i, piece in ipairs(pieces) do
		if part_bytes + #piece > PART_LIMIT then
			table.insert(part_ends, i - 1)
			part_bytes = 0
		end
		total_bytes = total_bytes + #piece
		part_bytes = part_bytes + #piece
	end
	table.insert(part_ends, #pieces)

	local part = 0
	local function next_message()
		part = part + 1
		local last = part_ends[part]
		if not last then
			return nil
		end
		local first = (part_ends[part - 1] or 0) + 1
		local header = ('{"v":1,"t":"part","id":%d,"i":%d,"n":%d,"data":"'):format(id, part, #part_ends)
		pieces[first] = header .. pieces[first]
		pieces[last] = pieces[last] .. '"}'
		return table.concat(pieces, "", first, last)
	end
	return next_message, total_bytes
end

local PAGES, PROPOSALS, OTHERS = 1, 2, 3

---@param entry table
---@return integer
local function group_of(entry)
	if entry.kind == "page" then
		return PAGES
	elseif entry.confirm then
		return PROPOSALS
	end
	return OTHERS
end

---Encodes a message that holds one list. It may pause.
---
---If it would not fit, whichever of pages, proposals and the rest takes most room loses its last entry, so that none
---of them can crowd another out.
---@param kind string It is both the message's type and the list's name.
---@param list table[]
---@param language string?
---@return string
function wire.listing(kind, list, language)
	local template = ('{"v":1,"t":"%s","%s":[%%s]}'):format(kind, kind)
	local groups = { {}, {}, {} }
	local sizes = { 0, 0, 0 }
	for i, entry in ipairs(list) do
		local text = overseer.json.translate(overseer.json.encode(entry), language)
		local group = group_of(entry)
		table.insert(groups[group], text)
		sizes[group] = sizes[group] + #text + 1
		if i % 32 == 0 then
			fortress.budget.pause()
		end
	end
	while #template + sizes[PAGES] + sizes[PROPOSALS] + sizes[OTHERS] > wire.MESSAGE_LIMIT do
		local largest = table.indexof(sizes, math.max(unpack(sizes)))
		local dropped = table.remove(groups[largest])
		sizes[largest] = sizes[largest] - #dropped - 1
	end
	local texts = {}
	for _, group in ipairs(groups) do
		table.insert_all(texts, group)
	end
	return template:format(table.concat(texts, ","))
end
