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
---@field ended string? Why it is over: "left", "silent", "removed", or "idle" in the form.
---@field allowance Allowance
---@field replies table<string, string|true> By request id; true while the answer is being worked out.
---@field requests string[] Those ids, oldest first.
---@field listings table<string, boolean> Those that have been asked for and not yet sent.
---@field standing string? What the capabilities that the client was last told depend on.
---@field pages table<string, string> What the client was last told of each, by id.
---@field pages_revision integer?
---@field view View?
---@field stream Stream? In place of `view`, on the tiled channel.
---@field upload {req: string, count: integer, strokes: Stroke[]}? A large plan, as far as it has come.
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
---@field reach boolean? Whether the client wants to know where workers can walk.
---@field quiet_until number Nothing more is sent before this.

local pages, wire = fortress.pages, overseer.wire

local SILENCE_TIMEOUT = 15
local REFRESH, BUSY_REFRESH = 1, 2
-- After a layer the channel rests this long, or longer for a big one, so that the client's queue stays short.
local REST, BYTES_PER_SECOND = 0.25, 550000

---@type table<string, fun(fort: Fortress, player_name: string): table[]>
Conversation.LISTINGS = { plans = overseer.agenda.list, workers = labour.workers, members = fortress.members.list }

---@param player_name string
---@param fort Fortress
---@param body Pos
---@param now number
---@param send fun(text: string)
---@return Conversation
function Conversation.new(player_name, fort, body, now, send)
	local conversation = { player_name = player_name, fort = fort, body = body, heard = now, send = send }
	conversation.listings, conversation.pages = {}, {}
	conversation.replies, conversation.requests, conversation.sent = {}, {}, 0
	conversation.allowance = overseer.Allowance.new()
	return setmetatable(conversation, Conversation)
end

---Turns a message away without acting on it.
---@param req any
---@param reason string
---@param now number
function Conversation:refuse(req, reason, now)
	if self.allowance:spend("refusal", now) then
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

---By message type. Each is given the conversation, the message and the time, and returns any problem.
---@type table<string, fun(self: Conversation, message: table, now: number): string?>
Conversation.handlers = {}

---Whether the player still belongs to the fortress. The conversation ends if not.
---@return boolean
function Conversation:is_open()
	self.ended = self.ended or fortress.of(self.player_name) ~= self.fort and "removed" or nil
	return not self.ended
end

---Handles one message from the granted player.
---@param text string
---@param now number
function Conversation:receive(text, now)
	if not self:is_open() then
		return
	elseif not self.allowance:spend("message", now) then
		return self:refuse(wire.find_req(text), "Too many messages; slow down", now)
	end
	local message, problem = wire.decode(text)
	if not message then
		return self:refuse(wire.find_req(text), problem --[[@as string]], now)
	end
	local handler = message.v == 1 and self.handlers[message.t]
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

---All that the player's capabilities depend on.
---@param conversation Conversation
---@return string
local function standing_of(conversation)
	local fort = conversation.fort
	return ("%s %s %s"):format(fort.members[conversation.player_name], tostring(fort.paused), fort.name)
end

---The player's capabilities, which the client is then taken to have.
---@return table
function Conversation:take_capabilities()
	self.standing = standing_of(self)
	return overseer.capabilities(self.fort, self.player_name)
end

---The `page` messages that bring the client up to date, which it is then taken to have.
---@return {what: string, page: table}[]
function Conversation:take_pages()
	local old, gone, raised = self.pages, {}, {}
	self.pages, self.pages_revision = {}, pages.revision(self.fort)
	for _, page in ipairs(pages.list(self.fort)) do
		local entry = overseer.agenda.page(page, self.player_name)
		self.pages[entry.id] = table.concat({ entry.state, entry.count, entry.from, entry.text, tostring(entry.pos) })
		raised[#raised + 1] = self.pages[entry.id] ~= old[entry.id] and { what = "raised", page = entry } or nil
	end
	for id in pairs(old) do
		gone[#gone + 1] = not self.pages[id] and { what = "done", page = { id = id } } or nil
	end
	-- A client that is full drops new pages, so room is made first.
	table.insert_all(gone, raised)
	return gone
end

---Sends the lists that were asked for, and changes of rights and pages. Runs as a task, or all at once.
function Conversation:send_news()
	if not self.ready or not self:is_open() then
		return
	elseif self.standing ~= standing_of(self) then
		self.send(wire.encode("pong", { capabilities = self:take_capabilities() }))
	end
	for _, message in ipairs(self.pages_revision ~= pages.revision(self.fort) and self:take_pages() or {}) do
		self.send(wire.encode("page", message))
		fortress.budget.pause()
	end
	for kind, list in pairs(Conversation.LISTINGS) do
		if self.listings[kind] then
			fortress.budget.pause()
			self.listings[kind] = nil
			self.send(wire.listing(kind, list(self.fort, self.player_name)))
		end
	end
end

---Whether a `view` has had no layer yet.
---@return boolean
function Conversation:is_owed()
	return self.wanted ~= nil and not self.wanted.answered
end

---Sends whatever has changed in the view, or else some of what lies around it.
---@param stream Stream
---@param wanted Wanted
---@param now number
---@param has_time boolean
function Conversation:send_tiles(stream, wanted, now, has_time)
	local is_due = not wanted.answered or now - wanted.answered >= (has_time and REFRESH or BUSY_REFRESH)
	if
		now < wanted.quiet_until
		or not (is_due or has_time)
		or not (wanted.answered or self.allowance:spend("layer", now))
	then
		return
	end
	local bytes = stream:update(wanted, is_due)
	bytes = bytes + (wanted.answered and stream:survey(wanted) or 0)
	wanted.answered = is_due and now or wanted.answered
	wanted.quiet_until = now + math.max(REST, bytes / BYTES_PER_SECOND)
end

---Sends at most one layer: an answer that is owed, the refresh, a level ahead, or news of a change.
---Runs as a task, or all at once.
---@param now number
---@param has_time boolean False leaves out the last two, and slows the refresh.
function Conversation:send_due(now, has_time)
	local view, wanted = self.view, self.wanted
	if not self:is_open() or not wanted then
		return
	elseif not view then
		self:send_tiles(assert(self.stream), wanted, now, has_time)
	elseif not wanted.answered then
		if self.allowance:spend("layer", now) then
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
