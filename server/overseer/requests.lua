---What the server does with each type of message from a client.

local agenda, grid, members, wire = overseer.agenda, fortress.grid, fortress.members, overseer.wire
local handlers = overseer.Conversation.handlers

local SIDE_LIMIT, TILED_SIDE_LIMIT = 64, 256
local TILES_VERSION = 1
-- Of the messages that carry one large plan.
local UPLOAD_LIMIT = 96
local REMEMBERED_REPLIES = 1024

---Forgets what the client holds. A task that is still sending the old stream is not heard.
---@param self Conversation
local function start_stream(self)
	local stream
	stream = overseer.Stream.new(self.fort, function(text)
		if self.stream == stream then
			self.send(text)
		end
	end)
	self.stream = stream
end

---@param self Conversation
function handlers.ready(self, message, now)
	if not self.allowance:spend("listing", now) then
		return "Too many messages; slow down"
	end
	self.ready, self.prefetch = true, message.prefetch == true
	local capabilities = self:take_capabilities()
	local hello = { claim = self.fort.claim, y = grid.feet(self.body).y, body = self.body, pages = {} }
	hello.capabilities, hello.materials = capabilities, labour.materials(self.fort)
	-- A repeated `ready` changes nothing.
	if message.tiles == TILES_VERSION and not self.stream and not self.view then
		start_stream(self)
	end
	hello.tiles = self.stream and TILES_VERSION
	hello.tools, capabilities.tools = capabilities.tools, nil
	self.pages = {}
	for i, news in ipairs(self:take_pages()) do
		hello.pages[i] = news.page
	end
	local text = wire.encode("hello", hello)
	if #text > wire.MESSAGE_LIMIT then
		-- They follow one by one instead.
		hello.pages, self.pages, self.pages_revision = nil, {}, nil
		text = wire.encode("hello", hello)
	end
	self.send(text)
end

---@param self Conversation
function handlers.ping(self)
	self.send(wire.encode("pong"))
end

---@param self Conversation
function handlers.seen(self, message)
	agenda.see(self.player_name, message.id)
end

---@param self Conversation
function handlers.leave(self)
	self.ended = "left"
end

for kind in pairs(overseer.Conversation.LISTINGS) do
	---@param self Conversation
	handlers[kind] = function(self, _, now)
		if not self.allowance:spend("listing", now) then
			return "Too many messages; slow down"
		end
		self.listings[kind] = true
	end
end

---@return boolean
local function is_span(low, high, limit)
	return grid.is_int(low, -31000, 31000) and grid.is_int(high, low, math.min(low + limit - 1, 31000))
end

---@param self Conversation
function handlers.view(self, message, now)
	local rect, y, limit = message.rect, message.y, self.stream and TILED_SIDE_LIMIT or SIDE_LIMIT
	if not grid.is_int(message.seq, -2 ^ 53, 2 ^ 53) or not grid.is_int(y, -30999, 30999) then
		return "A view needs a whole seq and a level within the world"
	elseif type(rect) ~= "table" or not is_span(rect.x0, rect.x1, limit) or not is_span(rect.z0, rect.z1, limit) then
		return ("A view needs a rectangle of at most %d by %d"):format(limit, limit)
	elseif self.stream then
		if message.afresh == true then
			start_stream(self)
		end
		self.wanted =
			{ seq = message.seq, y = y, rect = rect, reach = message.reach == true, ahead = {}, quiet_until = now }
		return
	end
	local old = self.wanted and self.wanted.rect
	if not old or old.x0 ~= rect.x0 or old.x1 ~= rect.x1 or old.z0 ~= rect.z0 or old.z1 ~= rect.z1 then
		self.view = overseer.View.new(self.fort, rect)
	end
	local ahead = {}
	for _, level in ipairs(self.prefetch and { y + 1, y - 1 } or {}) do
		ahead[#ahead + 1] = self.view:shown(level) and level or nil
	end
	self.wanted = { seq = message.seq, y = y, rect = rect, ahead = ahead, quiet_until = now }
end

---Makes a handler that acts once for each request id, and gives a repeat the same reply.
---@param act fun(self: Conversation, message: table, reply: Reply)
---@return fun(self: Conversation, message: table, now: number): string?
local function once(act)
	return function(self, message, now)
		local req = message.req
		if not wire.is_req(req) then
			return "A request needs an id of 1 to 128 bytes"
		elseif self.replies[req] or not self.allowance:spend("request", now) then
			return "Too many requests; slow down"
		end
		self.replies[req] = true
		table.insert(self.requests, req)
		if #self.requests > REMEMBERED_REPLIES then
			self.replies[table.remove(self.requests, 1)] = nil
		end
		act(self, message, function(ok, reason, plan)
			if ok then
				fortress.store.commit()
			end
			local reply = wire.encode("reply", { req = req, ok = ok, reason = reason, id = plan and plan:id() })
			self.replies[req] = self.replies[req] and reply
			self.send(reply)
		end)
	end
end

handlers.order = once(function(self, message, reply)
	if type(message.name) ~= "string" then
		reply(false, "An order needs a name, which may be empty")
	elseif type(message.node) ~= "string" then
		reply(false, "An order needs a node, which may be empty")
	elseif not grid.is_int(message.facing, 0, 3) then
		reply(false, "An order needs a facing from 0 to 3")
	else
		labour.order(self.player_name, message, reply)
	end
end)

---Part `i` of a large plan. The first starts it afresh, and one that is out of turn spoils it.
---@param self Conversation
function handlers.strokes(self, message)
	local upload = message.i == 1 and { req = message.of, count = 0, strokes = {} } or self.upload
	local is_next = upload and upload.req == message.of and message.i == upload.count + 1 and message.i <= UPLOAD_LIMIT
	self.upload = is_next and type(message.strokes) == "table" and upload or nil
	if self.upload then
		self.upload.count = message.i
		table.insert_all(self.upload.strokes, message.strokes)
	end
end

handlers.plan = once(function(self, message, reply)
	local upload = self.upload
	self.upload = nil
	if not upload or upload.req ~= message.req or upload.count ~= message.n then
		return reply(false, ("The plan did not arrive whole, in up to %d parts. Send it again"):format(UPLOAD_LIMIT))
	end
	local scheme = { name = message.name, strokes = upload.strokes, way_in = message.way_in == true }
	labour.order_scheme(self.player_name, scheme, message.save == true, reply)
end)

handlers.cancel = once(function(self, message, reply)
	reply(agenda.drop(self.player_name, message.id))
end)

handlers.act = once(function(self, message, reply)
	agenda.act(self.player_name, message.id, reply)
end)

handlers.adjust = once(function(self, message, reply)
	reply(labour.adjust(self.player_name, message.id, { priority = message.priority, paused = message.paused }))
end)

handlers.recruit = once(function(self, _, reply)
	reply(labour.recruit(self.player_name))
end)

handlers.enlist = once(function(self, message, reply)
	reply(labour.enlist(self.player_name, message.id, message.enlisted))
end)

handlers.role = once(function(self, message, reply)
	reply(members.set_role(self.player_name, message.name, message.role))
end)

handlers.rename = once(function(self, message, reply)
	reply(members.rename(self.player_name, message.name))
end)
