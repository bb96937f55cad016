-- The client's end of a session, on a clock of its own. It checks every layer by the wire's rules.
local t = ...

local Client = {}
Client.__index = Client

local function is_whole(value, low, high)
	return type(value) == "number" and value % 1 == 0 and value >= low and value <= high
end

local function check_slices(layer, count)
	local palette, above = layer.palette or {}, nil
	assert(#layer.below >= 1 and #layer.below <= 8, "one to eight slices")
	for depth, slice in ipairs({ layer, unpack(layer.below) }) do
		assert(#slice.cells == count and #slice.states == count, "slices are full")
		assert(not slice.walls or #slice.walls == count, "walls are full")
		for i = 1, count do
			local code, state, wall = slice.cells[i], slice.states[i], slice.walls and slice.walls[i] or 0
			assert(is_whole(code, 0, #palette + 1) and is_whole(state, 0, depth == 1 and 3 or 4), "codes and states")
			assert((code > 0) == (state == 1 or state == 2), "a code exactly where a cell is known")
			assert(not above or above.cells[i] > 0 or (code == 0 and state == 4), "nothing resumes under a gap")
			assert(wall == 0 or (is_whole(wall, 2, #palette + 1) and code == 0 and state == 4), "walls are withheld")
		end
		above = slice
	end
end

function Client:check_layer(layer)
	t.equal(layer.seq, self.asked.seq, "seq")
	if layer.y == self.asked.y then
		assert(layer.rev > self.rev, "the revision rises")
		self.rev = layer.rev
	end
	if layer.empty then
		return
	end
	local rect, asked, claim = layer.rect, self.asked.rect, self.arena.fort.claim
	assert(rect.x0 <= rect.x1 and rect.x0 >= asked.x0 and rect.x1 <= asked.x1, "inside the request")
	assert(rect.z0 <= rect.z1 and rect.z0 >= asked.z0 and rect.z1 <= asked.z1, "inside the request")
	assert(vector.in_area(vector.new(rect.x0, layer.y, rect.z0), claim.min, claim.max), "inside the claim")
	assert(vector.in_area(vector.new(rect.x1, layer.y, rect.z1), claim.min, claim.max), "inside the claim")
	local count = (rect.x1 - rect.x0 + 1) * (rect.z1 - rect.z0 + 1)
	assert(count <= 4096 and #layer.dates == count and #layer.floors == count, "arrays are full")
	for _, entry in ipairs(layer.palette or {}) do
		assert(core.registered_nodes[entry.name] and type(entry.texture) == "string", "palette entries")
	end
	check_slices(layer, count)
	for i = 1, count do
		assert(layer.floors[i] == layer.below[1].cells[i], "floors repeat the first slice")
		assert((layer.dates[i] >= 0) == (layer.cells[i] > 0), "a date exactly where a cell is known")
	end
end

function Client:hear(text)
	assert(#text <= 60000, "a message is too long")
	assert(not text:find("\\u001b", 1, true), "the wire carries plain text")
	local message = core.parse_json(text)
	t.equal(message.v, 1, "version")
	if message.t == "part" then
		assert(#message.data <= 40000 and message.n <= 35, "a part is too long")
		self.parts_heard = self.parts_heard + 1
		self.parts[message.i] = assert(core.decode_base64(message.data))
		if #self.parts < message.n then
			return
		end
		text, self.parts = table.concat(self.parts), {}
		message = core.parse_json(text)
	end
	if message.t == "layer" then
		self:check_layer(message)
	end
	assert(not text:find("\\u001b", 1, true), "a layer carries plain text")
	message.text = text
	local is_unasked = message.t == "page" or (message.t == "pong" and message.capabilities)
	table.insert(is_unasked and self.unasked or self.inbox, message)
end

function Client.new(arena)
	local client = setmetatable({ arena = arena, now = 0, inbox = {}, parts = {}, parts_heard = 0, seq = 0 }, Client)
	client.unasked = {}
	local body = vector.offset(arena.home, 0.2, -0.5, 0)
	client.session = overseer.Session.new(arena.name, arena.fort, body, 0, function(text)
		client:hear(text)
	end)
	return client
end

-- A client that has said `ready`.
function Client.ready(arena, prefetch)
	local client = Client.new(arena)
	client.hello = client:ask({ t = "ready", prefetch = prefetch })
	return client
end

function Client:take()
	return table.remove(self.inbox, 1)
end

-- What has been sent unasked since the last call: pages, and new capabilities.
function Client:news()
	self.session:send_lists()
	local news = self.unasked
	self.unasked = {}
	return news
end

function Client:request(message)
	self.requests = (self.requests or 0) + 1
	message.req = "request:" .. self.requests
	return self:ask(message) or t.wait("the reply", function()
		return self:take()
	end)
end

-- Sends a message a second after the last, and returns the first answer that came at once.
function Client:ask(message)
	if type(message) == "table" then
		message.v = message.v or 1
		message = core.write_json(message)
	end
	self.now = self.now + 1
	self.session:receive(message, self.now)
	self.session:send_lists()
	return self:take()
end

function Client:pass(seconds)
	self.now = self.now + seconds
	self.session:check_timeout(self.now)
	self.session:send_view(self.now, true)
	return self:take()
end

function Client:view_message(y, x0, z0, x1, z1)
	local min, max = self.arena:at(x0, y, z0), self.arena:at(x1, y, z1)
	self.seq, self.rev = self.seq + 1, -1
	self.asked = { v = 1, t = "view", seq = self.seq, y = min.y }
	self.asked.rect = { x0 = min.x, x1 = max.x, z0 = min.z, z1 = max.z }
	return self.asked
end

function Client:view(...)
	return self:ask(self:view_message(...)) or self:pass(0)
end

function Client:order(req, a, b, fields)
	local message = { t = "order", req = req, tool = "dig", a = a, b = b, name = "", node = "", facing = 0 }
	for key, value in pairs(fields or {}) do
		message[key] = value
	end
	return self:ask(message)
end

-- A column from the top down as "name:state" words, to its last cell that is not withheld. Walls read "|name".
function Client:column(layer, x, z)
	local pos, rect, words, length = self.arena:at(x, 0, z), layer.rect, {}, 0
	local i = (pos.z - rect.z0) * (rect.x1 - rect.x0 + 1) + pos.x - rect.x0 + 1
	local function name(code)
		return code == 0 and "-" or code == 1 and "air" or layer.palette[code - 1].name:match(":(.*)")
	end
	for depth, slice in ipairs({ layer, unpack(layer.below) }) do
		local wall = slice.walls and slice.walls[i] or 0
		words[depth] = wall > 0 and "|" .. name(wall) or name(slice.cells[i]) .. ":" .. slice.states[i]
		length = words[depth] ~= "-:4" and depth or length
	end
	return table.concat(words, " ", 1, length)
end

return Client
