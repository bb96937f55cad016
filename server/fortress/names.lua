---Names that players type, for rooms and fortresses.

local S, P = fortress.S, fortress.P

local LIMIT = 80

-- These patterns match the multi-byte characters of UTF-8, by their first bytes.
local CHARACTERS = {
	"[\194-\223][\128-\191]",
	"\224[\160-\191][\128-\191]",
	"[\225-\236\238\239][\128-\191][\128-\191]",
	"\237[\128-\159][\128-\191]",
	"\240[\144-\191][\128-\191][\128-\191]",
	"[\241-\243][\128-\191][\128-\191][\128-\191]",
	"\244[\128-\143][\128-\191][\128-\191]",
}

---Checks a name. Control characters are spelt out, such as ^[ for an escape, so that no client takes what follows
---for a colour or a translation.
---@param text any
---@return string? name It may be empty.
---@return string? problem
function fortress.typed_name(text)
	local too_long = P("A name is text of at most @1 character", "A name is text of at most @1 characters", LIMIT)
	if type(text) ~= "string" or #text > 4 * LIMIT then
		return nil, too_long
	end
	local name = text:trim():gsub("[%z\1-\31]", function(control)
		return "^" .. string.char(64 + control:byte())
	end)
	-- This copy has one byte for each valid character.
	local narrowed = name
	for _, pattern in ipairs(CHARACTERS) do
		narrowed = narrowed:gsub(pattern, "x")
	end
	if narrowed:find("[\128-\255]") then
		return nil, S("A name must be UTF-8")
	elseif #narrowed > LIMIT then
		return nil, too_long
	end
	return name
end

---Checks a saved name, which a player typed or the modpack gave. Only the modpack's have translation marks.
---@param text any
---@return string? name
---@return string? problem
function fortress.saved_name(text)
	if type(text) ~= "string" or not text:find("\27(T@", 1, true) or not fortress.text_fits(text, 4 * LIMIT) then
		return fortress.typed_name(text)
	end
	local name, problem = fortress.typed_name(fortress.plain_text(text))
	return name and text, problem
end
