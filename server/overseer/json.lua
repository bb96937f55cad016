---Encodes the JSON that views send many times a second. It is several times faster than `core.write_json`, which sets
---up a new writer for each call.
local json = {}
overseer.json = json

-- `table.concat` writes whole numbers below this in full.
local INTEGER_LIMIT = 1e14

---@type table<string, string>
local quoted = {}
---@type table<string, string> Each key's text is quoted and has its colon.
local key_texts = {}
---@type table<string, table<string, string>> JSON strings without their marks, by language and marked string.
local translated = {}

-- Strings that hold counts never stop coming, so the caches must not grow for ever.
fortress.budget.every(60, function()
	quoted = {}
	key_texts = {}
	translated = {}
end)

---@param text string
---@return string
function json.quote(text)
	local result = quoted[text]
	if not result then
		result = assert(core.write_json(text))
		quoted[text] = result
	end
	return result
end

---Shortens a text to at most `limit` bytes, without splitting a character.
---@param text string
---@param limit integer
---@return string
function json.cut(text, limit)
	if #text <= limit then
		return text
	end
	return (text:sub(1, limit + 1):gsub("[^\128-\191][\128-\191]*$", ""))
end

---@param key any
---@return string
local function key_text(key)
	local result = key_texts[key]
	if not result then
		result = json.quote(tostring(key)) .. ":"
		key_texts[key] = result
	end
	return result
end

-- Encoding never pauses, so all calls can share one buffer.
local buffer = {}

---Writes a value into the buffer, after its first `count` items.
---@param value any
---@param count integer
---@return integer count
local function write(value, count)
	local kind = type(value)
	count = count + 1
	if kind == "number" and value % 1 == 0 and math.abs(value) < INTEGER_LIMIT then
		buffer[count] = value
	elseif kind == "string" then
		buffer[count] = json.quote(value)
	elseif kind == "boolean" then
		buffer[count] = value and "true" or "false"
	elseif kind ~= "table" then
		buffer[count] = assert(core.write_json(value))
	elseif rawget(value, 1) ~= nil then
		-- Without `rawget`, a vector would pass for an array.
		buffer[count] = "["
		for i = 1, #value do
			count = write(value[i], count) + 1
			buffer[count] = ","
		end
		-- The bracket takes the place of the last comma.
		buffer[count] = "]"
	elseif next(value) ~= nil then
		buffer[count] = "{"
		for key, member in pairs(value) do
			buffer[count + 1] = key_text(key)
			count = write(member, count + 1) + 1
			buffer[count] = ","
		end
		buffer[count] = "}"
	else
		buffer[count] = "null"
	end
	return count
end

---As with `core.write_json`, an empty table becomes `null`.
---@param value any
---@return string
function json.encode(value)
	return table.concat(buffer, "", 1, write(value, 0))
end

-- With these escapes spelt another way, each quote opens or closes a string.
local RESPELT = { ["\\\\"] = "\\u005c", ['\\"'] = "\\u0022" }

---Puts the marked strings of some JSON into a language, since the wire carries plain text. Do so before measuring it.
---@param text string It holds only whole strings.
---@param language string?
---@return string
function json.translate(text, language)
	if not text:find("\\u001b", 1, true) then
		return text
	end
	language = language or "en"
	local known = translated[language] or {}
	translated[language] = known
	local function translate(marked)
		known[marked] = known[marked] or json.quote(fortress.plain_text(core.parse_json(marked), language))
		return known[marked]
	end
	return (text:gsub('\\[\\"]', RESPELT):gsub('"[^"\\]*\\[^"]*"', translate))
end
