---The envelope of wire version 1: limits on what comes in, and chunking of what goes out.
local wire = {}
overseer.wire = wire

---@alias Rect {x0: integer, x1: integer, z0: integer, z1: integer} Inclusive.

local INBOUND_LIMIT, NESTING_LIMIT, REQ_LIMIT = 8192, 8, 128
local MESSAGE_LIMIT, PART_BYTES = 60000, 30000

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

---A JSON list. `core.write_json` would write an empty one as null.
---@param list table[]
---@return string
function wire.list(list)
	return #list == 0 and "[]" or assert(core.write_json(list))
end

---The channel messages that carry a layer, one at a time: itself, or its parts if it is too long.
---@param text string
---@param id integer
---@return fun(): string?
function wire.split(text, id)
	local i, count = 0, #text <= MESSAGE_LIMIT and 1 or math.ceil(#text / PART_BYTES)
	return function()
		i = i + 1
		if i > count or count == 1 then
			return i == 1 and text or nil
		end
		local data = core.encode_base64(text:sub((i - 1) * PART_BYTES + 1, i * PART_BYTES))
		return ('{"v":1,"t":"part","id":%d,"i":%d,"n":%d,"data":"'):format(id, i, count) .. data .. '"}'
	end
end

---A message that holds one list, cut short if it would not fit.
---@param kind string The message's type, and the list's name.
---@param list table[]
---@return string
function wire.listing(kind, list)
	local text = ('{"v":1,"t":"%s","%s":%s}'):format(kind, kind, wire.list(list))
	return #text <= MESSAGE_LIMIT and text or wire.listing(kind, { unpack(list, 1, math.floor(#list * 0.9)) })
end
