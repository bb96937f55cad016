---The server's side of one opening of the view. It is handed messages and the time, and knows nothing of
---channels or bodies.
---@class Session
---@field player_name string
---@field fort Fortress
---@field body Pos
---@field language string It is the player's.
---@field send fun(text: string) It translates whatever is still marked.
---@field last_heard number It is when the client last spoke, or when the view was opened.
---@field ready boolean?
---@field prefetch boolean?
---@field ended string? It says why the session is over: "left", "silent", "removed", or "idle" in the form.
---@field rate_limiter RateLimiter
---@field replies table<string, string|true> Its keys are request ids. A value is true until the answer is known.
---@field request_ids string[] It has the same ids, oldest first.
---@field requested_lists table<string, boolean> These have been asked for and not yet sent.
---@field requested_tables table<string, string> So have these, each with its search.
---@field requested_sheets SheetRequest? So have these.
---@field sent_rights {role: string?, paused: boolean?, fortress_name: string?} The client's capabilities came of these.
---@field sent_bottom integer? They gave this as the claim's lowest level.
---@field sent_pages table<string, string> It has what the client was last told of each page, by id.
---@field pages_revision integer?
---@field layer_builder LayerBuilder?
---@field stream TileStream? It takes the place of `layer_builder` on the tiled channel.
---@field dry_run Coroutine? The last that was started.
---@field upload {req: string, count: integer, strokes: CellRuns[]}? It is a large plan, as far as it has come.
---@field view ViewRequest?
---@field layer_count integer It numbers both the revisions of layers and their sets of parts.
local Session = {}
Session.__index = Session
overseer.Session = Session

---The latest `view` message, and how far it has been answered.
---@class ViewRequest
---@field seq integer
---@field y integer
---@field rect Rect
---@field levels_to_prefetch integer[]
---@field answered number? It is when its level was last sent in full.
---@field revision integer? It is what the layer builder's revision was then.
---@field reach boolean? The client wants to know where workers can walk.
---@field quiet_until number Nothing more is sent before this.

local S = fortress.S
local pages, wire = fortress.pages, overseer.wire

local SILENCE_TIMEOUT = 15
local REFRESH_SECONDS = 1
local BUSY_REFRESH_SECONDS = 2
-- After a layer the channel rests this long, or longer for a big one, so that the client's queue stays short.
local REST_SECONDS = 0.25
local BYTES_PER_SECOND = 550000

---@type table<string, fun(fort: Fortress, player_name: string): table[]>
Session.LISTS = { plans = overseer.plan_list.entries, workers = labour.workers, members = fortress.members.list }

---There is a handler for each type of message. It returns the reason if it refuses the message.
---@type table<string, fun(session: Session, message: table, now: number): string?>
Session.handlers = {}

---@param player_name string
---@param fort Fortress
---@param body Pos
---@param now number
---@param send fun(text: string)
---@return Session
function Session.new(player_name, fort, body, now, send)
	local language = fortress.language_of(player_name)
	return setmetatable({
		player_name = player_name,
		language = language,
		fort = fort,
		body = body,
		send = function(text)
			send(overseer.json.translate(text, language))
		end,
		last_heard = now,
		rate_limiter = overseer.RateLimiter.new(),
		replies = {},
		request_ids = {},
		requested_lists = {},
		requested_tables = {},
		sent_rights = {},
		sent_pages = {},
		layer_count = 0,
	}, Session)
end

---Turns a message away without acting on it. A request that has been answered gets the same answer again.
---@param req any
---@param reason string
---@param now number
function Session:refuse(req, reason, now)
	if not self.rate_limiter:allow("refusal", now) then
		return
	end
	local earlier = self.replies[req or ""]
	if type(earlier) == "string" then
		self.send(earlier)
	elseif not earlier then
		self.send(wire.encode("reply", { req = wire.is_req(req) and req or "", ok = false, reason = reason }))
	end
end

---Says whether the session goes on. It ends once the player no longer belongs to the fortress.
---@return boolean
function Session:is_open()
	if not self.ended and fortress.of(self.player_name) ~= self.fort then
		self.ended = "removed"
	end
	return not self.ended
end

---Handles one message from the granted player.
---@param text string
---@param now number
function Session:receive(text, now)
	if not self:is_open() then
		return
	end
	if not self.rate_limiter:allow("message", now) then
		self:refuse(wire.find_req(text), S("Too many messages; slow down"), now)
		return
	end
	local message, problem = wire.decode(text)
	if not message then
		self:refuse(wire.find_req(text), assert(problem), now)
		return
	end
	local handler = self.handlers[message.t]
	if message.v ~= 1 or not handler then
		return
	end
	if not self.ready and message.t ~= "ready" and message.t ~= "leave" then
		self:refuse(message.req, S("Send ready first"), now)
		return
	end
	self.last_heard = now
	problem = handler(self, message, now)
	if problem then
		self:refuse(message.req, problem, now)
	end
end

---Ends the session of a client that has gone quiet.
---@param now number
function Session:check_timeout(now)
	if not self.ended and self.ready and now - self.last_heard > SILENCE_TIMEOUT then
		self.ended = "silent"
	end
end

---@return boolean
function Session:have_rights_changed()
	local fort, sent = self.fort, self.sent_rights
	return sent.role ~= fort.members[self.player_name] or sent.paused ~= fort.paused or sent.fortress_name ~= fort.name
end

---Returns the player's capabilities, which the client is then taken to have.
---@return table
function Session:take_capabilities()
	local fort = self.fort
	self.sent_rights = { role = fort.members[self.player_name], paused = fort.paused, fortress_name = fort.name }
	self.sent_bottom = fort.claim.min.y
	return overseer.capabilities(fort, self.player_name)
end

---Returns the `page` messages that bring the client up to date, which it is then taken to have.
---@return {what: string, page: table}[]
function Session:take_page_updates()
	local old = self.sent_pages
	local current = {}
	local raised = {}
	for _, page in ipairs(pages.list(self.fort)) do
		local entry = overseer.plan_list.page(page, self.player_name)
		current[entry.id] = table.concat({ entry.state, entry.count, entry.from, entry.text, tostring(entry.pos) })
		if current[entry.id] ~= old[entry.id] then
			table.insert(raised, { what = "raised", page = entry })
		end
	end
	self.sent_pages = current
	self.pages_revision = pages.revision(self.fort)

	-- A client that is full drops new pages, so removals go first.
	local updates = {}
	for id in pairs(old) do
		if not current[id] then
			table.insert(updates, { what = "done", page = { id = id } })
		end
	end
	table.insert_all(updates, raised)
	return updates
end

---Sends the lists that were asked for, and changes of rights, of the claim and of pages. It may pause.
function Session:send_lists()
	if not self.ready or not self:is_open() then
		return
	end
	if self:have_rights_changed() or self.sent_bottom ~= self.fort.claim.min.y then
		self.send(wire.encode("pong", { capabilities = self:take_capabilities() }))
	end
	if self.pages_revision ~= pages.revision(self.fort) then
		for _, message in ipairs(self:take_page_updates()) do
			self.send(wire.encode("page", message))
			fortress.budget.pause()
		end
	end
	for kind, get_entries in pairs(Session.LISTS) do
		if self.requested_lists[kind] then
			fortress.budget.pause()
			self.requested_lists[kind] = nil
			self.send(wire.listing(kind, get_entries(self.fort, self.player_name), self.language))
		end
	end
	for _, entry in ipairs(fortress.tables) do
		local search = self.requested_tables[entry.name]
		if search then
			self.requested_tables[entry.name] = nil
			self.send(overseer.tables.message(entry.name, entry.definition, self.fort, self.player_name, search))
		end
	end
	local request = self.requested_sheets
	if request then
		self.requested_sheets = nil
		self.send(overseer.sheets.message(self.fort, self.player_name, request))
	end
end

---Says whether a `view` has had no answer yet.
---@return boolean
function Session:has_unanswered_view()
	return self.view ~= nil and not self.view.answered
end

---@param view ViewRequest
---@param now number
---@param has_time boolean
---@return boolean
local function is_refresh_due(view, now, has_time)
	local interval = has_time and REFRESH_SECONDS or BUSY_REFRESH_SECONDS
	return now - view.answered >= interval
end

---@param bytes integer
---@return number seconds
local function rest_after(bytes)
	return math.max(REST_SECONDS, bytes / BYTES_PER_SECOND)
end

---Sends whatever has changed in the view, and some of what lies around it.
---@param view ViewRequest
---@param now number
---@param has_time boolean
function Session:send_tiles(view, now, has_time)
	if now < view.quiet_until then
		return
	end
	local stream = assert(self.stream)
	if not view.answered then
		if self.rate_limiter:allow("layer", now) then
			stream:update(view, true)
			view.quiet_until = now + rest_after(stream:flush())
			view.answered = now
		end
		return
	end
	local is_full = is_refresh_due(view, now, has_time)
	if is_full or has_time then
		-- The view itself is read last, so that it is fresh when the two go out in one message.
		stream:prefetch(view)
		if self.view == view then
			stream:update(view, is_full)
		end
		view.quiet_until = now + rest_after(stream:flush())
	end
	if is_full then
		view.answered = now
	end
end

---@param view ViewRequest
---@param y integer
---@param now number
function Session:send_layer(view, y, now)
	local builder = assert(self.layer_builder)
	self.layer_count = self.layer_count + 1
	local revision = builder:revision(y)
	local messages, bytes = wire.split(builder:build(y, view.seq, self.layer_count), self.layer_count)
	for message in messages do
		-- A newer `view` may have come in any pause.
		if self.view ~= view then
			return
		end
		self.send(message)
		fortress.budget.pause()
	end
	view.quiet_until = now + rest_after(bytes)
	if y == view.y then
		view.answered = now
		view.revision = revision
	end
end

---Sends at most one layer: the first answer, the refresh, a prefetched level, or a change.
---@param view ViewRequest
---@param now number
---@param has_time boolean
function Session:send_next_layer(view, now, has_time)
	if not view.answered then
		if self.rate_limiter:allow("layer", now) then
			self:send_layer(view, view.y, now)
		end
	elseif is_refresh_due(view, now, has_time) then
		self:send_layer(view, view.y, now)
	elseif now < view.quiet_until or not has_time then
		return
	elseif #view.levels_to_prefetch > 0 then
		self:send_layer(view, table.remove(view.levels_to_prefetch), now)
	elseif self.layer_builder:revision(view.y) ~= view.revision and self.view == view then
		-- Waiting for the refresh would hide a worker who has just stepped into a newly dug cell.
		self:send_layer(view, view.y, now)
	end
end

---Sends what is due of the view. It may pause.
---@param now number
---@param has_time boolean A busy server only answers and refreshes, and it refreshes less often.
function Session:send_view(now, has_time)
	local view = self.view
	if not self:is_open() or not view then
		return
	end
	if self.stream then
		self:send_tiles(view, now, has_time)
	else
		self:send_next_layer(view, now, has_time)
	end
end
