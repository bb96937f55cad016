---The binary framing of the tiled channel's records. Numbers are little-endian.
local records = {}
overseer.records = records

local band, rshift, char = bit.band, bit.rshift, string.char

-- `unpack` cannot return many thousands of values.
local BYTES_PER_CALL = 4096

local bytes = {}

---Packs numbers as two bytes each. A negative number wraps.
---@param values integer[]
---@param count integer
---@return string
function records.pack_u16(values, count)
	for i = 1, count do
		bytes[2 * i - 1] = band(values[i], 255)
		bytes[2 * i] = band(rshift(values[i], 8), 255)
	end
	local text = ""
	for first = 1, 2 * count, BYTES_PER_CALL do
		text = text .. char(unpack(bytes, first, math.min(first + BYTES_PER_CALL - 1, 2 * count)))
	end
	return text
end

---@param kind string It is one letter.
---@param body string
---@return string
function records.new(kind, x, y, z, body)
	return kind .. records.pack_u16({ x, y, z, #body, rshift(#body, 16) }, 5) .. body
end
