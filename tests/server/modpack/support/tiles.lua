local t = ...

-- A client of the tiled channel, which keeps the latest body of each record.
local function short(text, at)
	return text:byte(at) + text:byte(at + 1) * 256
end

local function signed(text, at)
	return (short(text, at) + 32768) % 65536 - 32768
end

function t.client.tiled(arena)
	local client, stream, count = t.client.new(arena), "", 0
	client.records, client.kinds_heard = {}, ""
	function client.hear(_, text)
		local message = core.parse_json(text)
		if message.t ~= "tiles" then
			return t.client.hear(client, text)
		end
		assert(#text <= 60000 and (message.n == 1 or message.n == count + 1), "a message is too long or out of turn")
		count, stream = message.n, stream .. core.decompress(core.decode_base64(message.data), "zstd")
		while #stream >= 11 and #stream >= 11 + short(stream, 8) + short(stream, 10) * 65536 do
			local last, kind = 11 + short(stream, 8) + short(stream, 10) * 65536, stream:sub(1, 1)
			local place = table.concat({ kind, signed(stream, 2), signed(stream, 4), signed(stream, 6) }, " ")
			assert(not stream:sub(12, last):find("\\u001b", 1, true), "a record carries plain text")
			client.records[place], client.kinds_heard = stream:sub(12, last), client.kinds_heard .. kind
			stream = stream:sub(last + 1)
		end
	end
	client.hello = client:ask({ t = "ready", tiles = 1 })
	return client
end

-- The letters of the records that a few seconds bring.
function t.client:listen(seconds)
	self.kinds_heard, self.session.last_heard = "", self.now
	for _ = 1, seconds * 4 do
		self:pass(0.25)
	end
	return self.kinds_heard
end

function t.client:watch(y, x0, z0, x1, z1, fields)
	local message = self:view_message(y, x0, z0, x1, z1)
	for name, value in pairs(fields or {}) do
		message[name] = value
	end
	return self:ask(message) or self:listen(3)
end

function t.client:record(kind, x, y, z)
	local pos = self.arena:at(x, y, z)
	local level = (kind == "M" or kind == "R") and pos.y or math.floor(pos.y / 16)
	local body = self.records[table.concat({ kind, math.floor(pos.x / 16), level, math.floor(pos.z / 16) }, " ")]
	return body ~= "" and body or nil, pos.z % 16 * 16 + pos.x % 16, pos
end

-- The name, param2, day and openness of a cell, or nil.
function t.client:known(x, y, z)
	local body, column, pos = self:record("T", x, y, z)
	local number = body and short(body, 258 + body:byte(column + 1) * 32 + pos.y % 16 * 2) or 0
	return number > 0 and body:sub(258 + (body:byte(257) + 1) * 32):split("\n")[number] or nil
end

function t.client:sees(x, y, z)
	local body, _, pos = self:record("S", x, y, z)
	return body ~= nil and bit.band(short(body, 1 + (pos.y % 16 * 16 + pos.z % 16) * 2), 2 ^ (pos.x % 16)) ~= 0
end

function t.client:marked(x, y, z)
	local body, column = self:record("M", x, y, z)
	for _, group in ipairs(body and core.parse_json(body) or {}) do
		if table.indexof(group.cells, column) > 0 then
			return group.state .. " " .. (group.reason or "")
		end
	end
end

function t.client:reach(x, y, z)
	local body, column = self:record("R", x, y, z)
	return body and body:byte(column + 1) or 0
end

-- Sends strokes of {tool, y, x0, z0, x1, z1, node}, one to a part, and waits for the reply.
function t.client:plan(boxes, fields)
	local req = "request:" .. (self.requests or 0) + 1
	for i, box in ipairs(boxes) do
		local min, max, runs = self.arena:at(box[3], box[2], box[4]), self.arena:at(box[5], box[2], box[6]), {}
		for z = min.z, max.z do
			runs[#runs + 1] = ("%d,%d,%d"):format(min.x, z, max.x - min.x + 1)
		end
		local stroke = { tool = box[1], node = box[7] or "", facing = 0, y = min.y, runs = table.concat(runs, " ") }
		self:ask({ t = "strokes", of = req, i = i, strokes = { stroke } })
	end
	fields = fields or {}
	fields.t, fields.n = "plan", fields.n or #boxes
	return self:request(fields)
end
