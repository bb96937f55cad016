---The server's side of one opening of the view. It is handed messages and the time, and knows nothing of
---channels or bodies.
---@class Conversation
---@field player_name string
---@field fort Fortress
---@field body Pos
---@field send fun(text: string)
---@field heard number When the client last spoke, or the opening.
---@field ready boolean?
---@field prefetch boolean?
---@field ended string? Why it is over: "left", "silent", or "idle" in the form.
---@field allowances table<string, {left: number, time: number}>
---@field replies table<string, string|true> By request id; true while the answer is being worked out.
---@field requests string[] Those ids, oldest first.
---@field listings table<string, boolean> Those that have been asked for and not yet sent.
---@field view View?
---@field wanted Wanted?
---@field sent integer Layers sent, which numbers both their revisions and their sets of parts.
local Conversation = {}
Conversation.__index = Conversation
overseer.Conversation = Conversation

---The latest `view`, and how far it has been answered.
---@class Wanted
---@field seq integer
---@field y integer
---@field rect Rect
---@field ahead integer[] Levels still to prefetch.
---@field answered number? When its layer was last sent.
---@field revision integer? Of the view, then.
---@field quiet_until number Nothing more is sent before this.

local grid, wire = fortress.grid, overseer.wire

local SILENCE_TIMEOUT = 15
local REFRESH, BUSY_REFRESH = 1, 2
-- After a layer the channel rests this long, or longer for a big one, so that the client's queue stays short.
local REST, BYTES_PER_SECOND = 0.25, 550000
local SIDE_LIMIT, NAME_LIMIT = 64, 80
local REMEMBERED_REPLIES = 1024
local TOOL_FIELDS = { "id", "title", "help", "family", "material", "facing", "single", "height", "way_in" }

local LISTINGS = { plans = labour.plans, workers = labour.workers }

---For each kind of allowance, how many at once and how many a second.
local RATES = {
	message = { 120, 60 },
	request = { 30, 5 },
	refusal = { 30, 5 },
	listing = { 30, 10 },
	layer = { 5, 10 },
	form = { 20, 8 },
}

---@param player_name string
---@param fort Fortress
---@param body Pos
---@param now number
---@param send fun(text: string)
---@return Conversation
function Conversation.new(player_name, fort, body, now, send)
	local conversation = { player_name = player_name, fort = fort, body = body, heard = now, send = send }
	conversation.listings = {}
	conversation.allowances, conversation.replies, conversation.requests, conversation.sent = {}, {}, {}, 0
	return setmetatable(conversation, Conversation)
end

---Uses up one of an allowance, if any is left.
---@param kind string
---@param now number
---@return boolean
function Conversation:may(kind, now)
	local burst, rate = RATES[kind][1], RATES[kind][2]
	local allowance = self.allowances[kind] or { left = burst, time = now }
	local left = math.min(burst, allowance.left + (now - allowance.time) * rate)
	self.allowances[kind] = { left = left >= 1 and left - 1 or left, time = now }
	return left >= 1
end

---Turns a message away without acting on it.
---@param req any
---@param reason string
---@param now number
function Conversation:refuse(req, reason, now)
	if self:may("refusal", now) then
		local earlier = self.replies[req or ""]
		if type(earlier) == "string" then
			self.send(earlier)
		elseif not earlier then
			self.send(wire.encode("reply", { req = wire.is_req(req) and req or "", ok = false, reason = reason }))
		end
	end
end

---@param y integer
---@param now number
function Conversation:send_layer(y, now)
	local view, wanted = assert(self.view), assert(self.wanted)
	self.sent = self.sent + 1
	local revision = view:revision(y)
	local messages, bytes = wire.split(view:layer(y, wanted.seq, self.sent), self.sent)
	for message in messages do
		-- A newer `view` may have come in any pause.
		if self.wanted ~= wanted then
			return
		end
		self.send(message)
		fortress.budget.pause()
	end
	wanted.quiet_until = now + math.max(REST, bytes / BYTES_PER_SECOND)
	if y == wanted.y then
		wanted.answered, wanted.revision = now, revision
	end
end

---@return table[]
local function describe_tools()
	local tools = {}
	for i, tool in ipairs(labour.tools) do
		tools[i] = {}
		for _, field in ipairs(TOOL_FIELDS) do
			tools[i][field] = tool[field]
		end
	end
	return tools
end

---By message type. Each is given the conversation, the message and the time, and returns any problem.
local handlers = {}

---@param self Conversation
function handlers.ready(self, message, now)
	if not self:may("listing", now) then
		return "Too many messages; slow down"
	end
	self.ready, self.prefetch = true, message.prefetch == true
	local features = { "priority", "pause", "workers", self.fort.members[1] == self.player_name and "recruit" or nil }
	self.send(wire.encode("hello", {
		claim = self.fort.claim,
		y = grid.feet(self.body).y,
		body = self.body,
		tools = describe_tools(),
		capabilities = { fortress = self.fort.name, summary = "You may plan work", features = features },
		materials = labour.materials(self.fort),
	}))
end

---@param self Conversation
function handlers.ping(self)
	self.send(wire.encode("pong"))
end

---@param self Conversation
function handlers.leave(self)
	self.ended = "left"
end

for kind in pairs(LISTINGS) do
	---@param self Conversation
	handlers[kind] = function(self, _, now)
		if not self:may("listing", now) then
			return "Too many messages; slow down"
		end
		self.listings[kind] = true
	end
end

---@return boolean
local function is_span(low, high)
	return grid.is_int(low, -31000, 31000) and grid.is_int(high, low, math.min(low + SIDE_LIMIT - 1, 31000))
end

---@param self Conversation
function handlers.view(self, message, now)
	local rect, y = message.rect, message.y
	if not grid.is_int(message.seq, -2 ^ 53, 2 ^ 53) or not grid.is_int(y, -30999, 30999) then
		return "A view needs a whole seq and a level within the world"
	elseif type(rect) ~= "table" or not is_span(rect.x0, rect.x1) or not is_span(rect.z0, rect.z1) then
		return ("A view needs a rectangle of at most %d by %d"):format(SIDE_LIMIT, SIDE_LIMIT)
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
---@param act fun(self: Conversation, message: table, reply: fun(ok: boolean, reason: string, plan: Plan?))
---@return fun(self: Conversation, message: table, now: number): string?
local function once(act)
	return function(self, message, now)
		local req = message.req
		if not wire.is_req(req) then
			return "A request needs an id of 1 to 128 bytes"
		elseif self.replies[req] or not self:may("request", now) then
			return "Too many requests; slow down"
		end
		self.replies[req] = true
		table.insert(self.requests, req)
		if #self.requests > REMEMBERED_REPLIES then
			self.replies[table.remove(self.requests, 1)] = nil
		end
		act(self, message, function(ok, reason, plan)
			local reply = wire.encode("reply", { req = req, ok = ok, reason = reason, id = plan and plan:id() })
			self.replies[req] = self.replies[req] and reply
			self.send(reply)
		end)
	end
end

handlers.order = once(function(self, message, reply)
	local name = message.name
	if type(name) ~= "string" or #name:gsub("[\128-\191]", "") > NAME_LIMIT then
		reply(false, ("An order needs a name of at most %d characters, which may be empty"):format(NAME_LIMIT))
	elseif type(message.node) ~= "string" then
		reply(false, "An order needs a node, which may be empty")
	elseif not grid.is_int(message.facing, 0, 3) then
		reply(false, "An order needs a facing from 0 to 3")
	else
		labour.order(self.player_name, message, reply)
	end
end)

handlers.cancel = once(function(self, message, reply)
	reply(labour.cancel(self.player_name, message.id))
end)

handlers.act = once(function(self, message, reply)
	reply(labour.adjust(self.player_name, message.id, { anyway = true }))
end)

handlers.adjust = once(function(self, message, reply)
	reply(labour.adjust(self.player_name, message.id, { priority = message.priority, paused = message.paused }))
end)

handlers.recruit = once(function(self, _, reply)
	reply(labour.recruit(self.player_name))
end)

---Handles one message from the granted player.
---@param text string
---@param now number
function Conversation:receive(text, now)
	if self.ended then
		return
	elseif not self:may("message", now) then
		return self:refuse(wire.find_req(text), "Too many messages; slow down", now)
	end
	local message, problem = wire.decode(text)
	if not message then
		return self:refuse(wire.find_req(text), problem --[[@as string]], now)
	end
	local handler = message.v == 1 and handlers[message.t]
	if not handler then
		return
	elseif not self.ready and message.t ~= "ready" and message.t ~= "leave" then
		return self:refuse(message.req, "Send ready first", now)
	end
	self.heard = now
	problem = handler(self, message, now)
	if problem then
		self:refuse(message.req, problem, now)
	end
end

---Notices a client that has gone quiet.
---@param now number
function Conversation:check_timeout(now)
	if not self.ended and self.ready and now - self.heard > SILENCE_TIMEOUT then
		self.ended = "silent"
	end
end

---Runs as a task, or all at once.
function Conversation:send_listings()
	for kind, list in pairs(LISTINGS) do
		if self.listings[kind] then
			fortress.budget.reserve()
			self.listings[kind] = nil
			self.send(wire.listing(kind, list(self.fort)))
		end
	end
end

---Whether a `view` has had no layer yet.
---@return boolean
function Conversation:is_owed()
	return self.wanted ~= nil and not self.wanted.answered
end

---Sends at most one layer: an answer that is owed, the refresh, a level ahead, or news of a change.
---Runs as a task, or all at once.
---@param now number
---@param has_time boolean False leaves out the last two, and slows the refresh.
function Conversation:send_due(now, has_time)
	local view, wanted = self.view, self.wanted
	if self.ended or not view or not wanted then
		return
	elseif not wanted.answered then
		if self:may("layer", now) then
			self:send_layer(wanted.y, now)
		end
	elseif now - wanted.answered >= (has_time and REFRESH or BUSY_REFRESH) then
		self:send_layer(wanted.y, now)
	elseif now < wanted.quiet_until or not has_time then
		return
	elseif #wanted.ahead > 0 then
		self:send_layer(table.remove(wanted.ahead), now)
	elseif view:revision(wanted.y) ~= wanted.revision then
		-- Waiting for the refresh would hide a worker who has just stepped into a newly dug cell.
		self:send_layer(wanted.y, now)
	end
end
