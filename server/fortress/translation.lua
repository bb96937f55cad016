---Text for players. It carries Luanti's translation marks until a client, or the overseer channel, resolves them.

local DOMAIN = "overseer"
-- Marks make a text longer, but never this many times as long as its limit.
local MARKED_GROWTH = 8
-- Texts that hold counts never stop coming, so the cache starts afresh at this size.
local CACHE_LIMIT = 16384

---Each message as a format, so that marking one costs no more than formatting it. Labour does so for every job.
---@type table<string, string>
local formats = {}
---@type table<string, table<string, string>> By language, and then by marked text.
local plain_texts = {}
local plain_count = 0

---@param message string
---@return string
local function compile(message)
	local slots = {}
	for _ in message:gsub("@@", ""):gmatch("@%d") do
		table.insert(slots, "%s")
	end
	formats[message] = core.translate(DOMAIN, message:gsub("%%", "%%%%"), unpack(slots))
	return formats[message]
end

---Rounding can give a level of -0, which Lua would print with its sign.
local function without_negative_zero(value, ...)
	if value ~= nil then
		return value == 0 and 0 or value, without_negative_zero(...)
	end
end

---Marks a message for translation. It must be a literal, or the template will not have it.
---@param message string It has `@1` to `@9`, in that order, for the arguments.
---@param ... string|number
---@return string
function fortress.S(message, ...)
	return (formats[message] or compile(message)):format(without_negative_zero(...))
end

---Marks a message whose wording depends on a count, which is the first argument that is a number.
---@param singular string
---@param plural string
---@param ... string|number
---@return string
function fortress.P(singular, plural, ...)
	local count = 0
	for _, value in ipairs({ ... }) do
		if type(value) == "number" then
			count = math.abs(value)
			break
		end
	end
	-- Plural rules know only whole numbers, and a fraction is not one.
	return core.translate_n(DOMAIN, singular, plural, count % 1 == 0 and count or math.floor(count) + 2, ...)
end

---A text without marks or colours.
---@param text string
---@param language string? Without one, the text is as it was written.
---@return string
function fortress.plain_text(text, language)
	if not text:find("\27", 1, true) then
		return text
	end
	language = language or ""
	local plain = plain_texts[language] and plain_texts[language][text]
	if not plain then
		plain = core.strip_colors(core.get_translated_string(language, text)):gsub("\27", "")
		plain_count = plain_count + 1
		if plain_count > CACHE_LIMIT then
			plain_texts, plain_count = {}, 1
		end
		plain_texts[language] = plain_texts[language] or {}
		plain_texts[language][text] = plain
	end
	return plain
end

---Says whether a text is at most `limit` bytes as it was written, and its marks are within reason.
---@param text string
---@param limit integer
---@return boolean
function fortress.text_fits(text, limit)
	return #text <= MARKED_GROWTH * limit and #fortress.plain_text(text) <= limit
end

---The first line of a game's description with its marks, if it reads as `english`. Otherwise it is `english`.
---@param description string
---@param english string
---@return string
function fortress.marked_line(description, english)
	local line = core.strip_colors(description):match("^[^\n]*")
	local _, opened = line:gsub("\27%(?[TF]", "")
	local _, closed = line:gsub("\27E", "")
	local is_whole = opened == closed and #line <= MARKED_GROWTH * #english
	return is_whole and fortress.plain_text(line, "en") == english and line or english
end

---Luanti's code for the language of a player's client. It is English for one who is away.
---@param player_name string
---@return string
function fortress.language_of(player_name)
	local code = (core.get_player_information(player_name) or {}).lang_code or ""
	-- A client may send anything, and the engine keeps an entry for each code that it is asked about.
	return #code <= 12 and code:match("^%l%l%l?[%w_@]*$") or "en"
end
