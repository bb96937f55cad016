---The envelope of wire version 1: limits on what comes in, and chunking of what goes out.
local wire = {}
overseer.wire = wire

local INBOUND_LIMIT, NESTING_LIMIT, REQ_LIMIT = 8192, 8, 128
local MESSAGE_LIMIT, PART_LIMIT = 60000, 40000
wire.MESSAGE_LIMIT = MESSAGE_LIMIT
---Entries of one overlay in a layer.
wire.OVERLAY_LIMIT = 256

---JSON strings by their text.
---@type table<string, string>
local QUOTED = {}
wire.QUOTED = QUOTED
setmetatable(QUOTED, {
	__index = function(_, text)
		QUOTED[text] = core.write_json(text)
		return QUOTED[text]
	end,
})

-- Reasons hold counts, so there is no end to them.
fortress.budget.every(60, function()
	for text in pairs(QUOTED) do
		QUOTED[text] = nil
	end
end)

---The JSON members that say what a mark is, without its places.
---@param mark Mark
---@return string
function wire.mark_fields(mark)
	local extra = mark.progress and (',"progress":%.2f,"seconds":%.2f'):format(mark.progress, mark.seconds)
		or mark.reason and ',"reason":' .. QUOTED[mark.reason]
		or ""
	return ('"kind":%s,"state":"%s"%s'):format(QUOTED[mark.kind], mark.state, extra)
end

---@param text string
---@return boolean
local function is_too_deep(text)
	local depth = 0
	for bracket in text:gsub("\\.", ""):gsub('"[^"]*"', ""):gmatch("[%[%]{}]") do
		depth = depth + ((bracket == "[" or bracket == "{") and 1 or -1)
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
		return nil, ("A message may be at most %d bytes"):format(INBOUND_LIMIT)
	elseif is_too_deep(text) then
		return nil, ("A message may nest at most %d deep"):format(NESTING_LIMIT)
	end
	local message = core.parse_json(text, nil, true)
	if type(message) ~= "table" then
		return nil, "A message must be a JSON object"
	end
	return message
end

---@param req any
---@return boolean
function wire.is_req(req)
	return type(req) == "string" and #req > 0 and #req <= REQ_LIMIT
end

---The request id of a message that is refused unparsed, so that its sender is not left waiting.
---@param text string
---@return string
function wire.find_req(text)
	local req = text:sub(1, INBOUND_LIMIT):match('"req"%s*:%s*"([^"\\]*)"')
	return wire.is_req(req) and req or ""
end

---@param kind string
---@param fields table?
---@return string
function wire.encode(kind, fields)
	local message = fields or {}
	message.v, message.t = 1, kind
	return assert(core.write_json(message))
end

---A piece of a layer's text, as parts carry it. Pieces can be kept and joined in any order, so an unchanged row
---is never encoded again, and sending a layer leaves Lua's collector little but the messages themselves.
---@alias Piece string

---@param text string JSON that white space may follow, of under 30,000 bytes.
---@return Piece
function wire.piece(text)
	-- Base64 can be joined where it holds a multiple of three bytes.
	return core.encode_base64(text .. (" "):rep(-#text % 3))
end

---The parts that carry a layer, one at a time.
---@param pieces Piece[] Not to be used again.
---@param id integer
---@return fun(): string? next
---@return integer bytes
function wire.split(pieces, id)
	local ends, bytes, part_bytes = {}, 0, 0
	for i = 1, #pieces do
		if part_bytes + #pieces[i] > PART_LIMIT then
			ends[#ends + 1], part_bytes = i - 1, 0
		end
		bytes, part_bytes = bytes + #pieces[i], part_bytes + #pieces[i]
	end
	ends[#ends + 1] = #pieces
	local i = 0
	local function next_message()
		i = i + 1
		if ends[i] then
			local first, last = (ends[i - 1] or 0) + 1, ends[i]
			pieces[first] = ('{"v":1,"t":"part","id":%d,"i":%d,"n":%d,"data":"%s'):format(id, i, #ends, pieces[first])
			pieces[last] = pieces[last] .. '"}'
			return table.concat(pieces, "", first, last)
		end
	end
	return next_message, bytes
end

---A message that holds one list. Runs as a task, or all at once.
---
---If it would not fit, whichever of pages, proposals and the rest takes most room loses its last entry, so that none
---of them can crowd another out.
---@param kind string The message's type, and the list's name.
---@param list table[]
---@return string
function wire.listing(kind, list)
	local form = ('{"v":1,"t":"%s","%s":[%%s]}'):format(kind, kind)
	local groups, sizes = { {}, {}, {} }, { 0, 0, 0 }
	for _, entry in ipairs(list) do
		local text, group = assert(core.write_json(entry)), entry.kind == "page" and 1 or entry.confirm and 2 or 3
		table.insert(groups[group], text)
		sizes[group] = sizes[group] + #text + 1
		fortress.budget.pause()
	end
	while #form + sizes[1] + sizes[2] + sizes[3] > MESSAGE_LIMIT do
		local largest = table.indexof(sizes, math.max(unpack(sizes)))
		sizes[largest] = sizes[largest] - #table.remove(groups[largest]) - 1
	end
	table.insert_all(groups[1], groups[2])
	table.insert_all(groups[1], groups[3])
	return form:format(table.concat(groups[1], ","))
end
