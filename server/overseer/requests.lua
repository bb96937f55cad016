---What the server does with each type of message from a client.

local S = fortress.S
local clock, grid, members = fortress.clock, fortress.grid, fortress.members
local plan_list, wire = overseer.plan_list, overseer.wire
local handlers = overseer.Session.handlers

local SIDE_LIMIT = 64
local TILED_SIDE_LIMIT = 256
local TILES_VERSION = 1
-- One large plan may come in this many messages.
local UPLOAD_LIMIT = 256
local REMEMBERED_REPLIES = 1024
-- The clock shows the time in steps of ten minutes, so that clients seldom have to draw it anew.
local MINUTES_A_DAY, CLOCK_MINUTES = 1440, 10

---Forgets what the client holds. Whatever a paused coroutine still sends on the old stream is dropped.
---@param session Session
local function start_stream(session)
	local stream
	stream = overseer.TileStream.new(session.fort, session.language, function(text)
		if session.stream == stream then
			session.send(text)
		end
	end)
	session.stream = stream
end

---@param session Session
local function send_hello(session)
	local capabilities = session:take_capabilities()
	local hello = {
		claim = session.fort.claim,
		y = grid.feet(session.body).y,
		body = session.body,
		tools = capabilities.tools,
		capabilities = capabilities,
		materials = labour.materials(session.fort),
		tiles = session.stream and TILES_VERSION,
		pages = {},
	}
	capabilities.tools = nil
	session.sent_pages = {}
	for i, update in ipairs(session:take_page_updates()) do
		hello.pages[i] = update.page
	end
	local text = wire.encode("hello", hello, session.language)
	if #text > wire.MESSAGE_LIMIT then
		-- The pages follow one by one instead.
		hello.pages = nil
		session.sent_pages = {}
		session.pages_revision = nil
		text = wire.encode("hello", hello, session.language)
	end
	session.send(text)
end

---@param session Session
function handlers.ready(session, message, now)
	if not session.rate_limiter:allow("listing", now) then
		return S("Too many messages; slow down")
	end
	if message.catalogue == true and not session.ready then
		for _, text in ipairs(overseer.catalogue(session.language)) do
			session.send(text)
		end
	end
	session.ready = true
	session.prefetch = message.prefetch == true
	-- A repeated `ready` does not switch between layers and tiles.
	if message.tiles == TILES_VERSION and not session.stream and not session.layer_builder then
		start_stream(session)
	end
	send_hello(session)
end

---@param session Session
function handlers.ping(session)
	session.send(wire.encode("pong"))
end

---@param session Session
function handlers.seen(session, message)
	plan_list.mark_seen(session.player_name, message.id)
end

---@param session Session
function handlers.leave(session)
	session.ended = "left"
end

for kind in pairs(overseer.Session.LISTS) do
	---@param session Session
	handlers[kind] = function(session, _, now)
		if not session.rate_limiter:allow("listing", now) then
			return S("Too many messages; slow down")
		end
		session.requested_lists[kind] = true
	end
end

---@param session Session
function handlers.table(session, message, now)
	if not session.rate_limiter:allow("listing", now) then
		return S("Too many messages; slow down")
	end
	local search = message.search or ""
	if type(search) ~= "string" or #search > overseer.tables.TYPED_LIMIT then
		return S("A search is text of at most @1 bytes", overseer.tables.TYPED_LIMIT)
	end
	for _, entry in ipairs(fortress.tables) do
		if entry.name == message.id then
			session.requested_tables[entry.name] = search
		end
	end
end

---@param session Session
function handlers.sheets(session, message, now)
	local seq, id, pos = message.seq, message.id, message.pos
	if not session.rate_limiter:allow("listing", now) then
		return S("Too many messages; slow down")
	elseif
		not grid.is_int(seq, 0, 2 ^ 31)
		or (pos ~= nil and not grid.is_pos(pos))
		or (id ~= nil and type(id) ~= "string")
	then
		return S("Sheets are asked for with a whole seq, and an id or a cell")
	end
	session.requested_sheets = { seq = seq, id = id, pos = pos and vector.copy(pos) }
end

---Sets the speed if one is given, and answers with the clock either way.
---@param session Session
function handlers.clock(session, message, now)
	if not session.rate_limiter:allow("listing", now) then
		return S("Too many messages; slow down")
	end
	local problem = message.speed ~= nil and clock.set_speed(session.player_name, message.speed) or nil
	local minute = math.floor(core.get_timeofday() * MINUTES_A_DAY / CLOCK_MINUTES) * CLOCK_MINUTES
	local speeds = not clock.refusal(session.player_name) and clock.SPEEDS or nil
	local fields = { day = core.get_day_count(), minute = minute, speed = clock.speed(), speeds = speeds }
	session.send(wire.encode("clock", fields))
	return problem
end

---@return boolean
local function is_span(low, high, limit)
	return grid.is_int(low, -31000, 31000) and grid.is_int(high, low, math.min(low + limit - 1, 31000))
end

---@param a Rect
---@param b Rect
---@return boolean
local function is_same_rect(a, b)
	return a.x0 == b.x0 and a.x1 == b.x1 and a.z0 == b.z0 and a.z1 == b.z1
end

---Gets ready to answer a view with layers.
---@param session Session
---@param view ViewRequest
local function prepare_layers(session, view)
	if not session.view or not is_same_rect(session.view.rect, view.rect) then
		session.layer_builder = overseer.LayerBuilder.new(session.fort, view.rect, session.language)
	end
	if not session.prefetch then
		return
	end
	for _, level in ipairs({ view.y + 1, view.y - 1 }) do
		if session.layer_builder:shown_rect(level) then
			table.insert(view.levels_to_prefetch, level)
		end
	end
end

---@param session Session
function handlers.view(session, message, now)
	local rect = message.rect
	local limit = session.stream and TILED_SIDE_LIMIT or SIDE_LIMIT
	if not grid.is_int(message.seq, -2 ^ 53, 2 ^ 53) or not grid.is_int(message.y, -30999, 30999) then
		return S("A view needs a whole seq and a level within the world")
	elseif type(rect) ~= "table" or not is_span(rect.x0, rect.x1, limit) or not is_span(rect.z0, rect.z1, limit) then
		return S("A view needs a rectangle of at most @1 by @2", limit, limit)
	end
	local view = {
		seq = message.seq,
		y = message.y,
		rect = rect,
		reach = message.reach == true,
		levels_to_prefetch = {},
		quiet_until = now,
	}
	if not session.stream then
		prepare_layers(session, view)
	elseif message.afresh == true then
		start_stream(session)
	end
	session.view = view
end

---Makes a handler that acts once for each request id, and gives a repeat the same reply.
---@param act fun(session: Session, message: table, reply: Reply)
---@return fun(session: Session, message: table, now: number): string?
local function idempotent(act)
	return function(session, message, now)
		local req = message.req
		if not wire.is_req(req) then
			return S("A request needs an id of 1 to 128 bytes")
		elseif session.replies[req] or not session.rate_limiter:allow("request", now) then
			-- For a repeat, `Session:refuse` sends the first reply in place of this.
			return S("Too many requests; slow down")
		end
		session.replies[req] = true
		table.insert(session.request_ids, req)
		if #session.request_ids > REMEMBERED_REPLIES then
			local oldest = table.remove(session.request_ids, 1)
			session.replies[oldest] = nil
		end
		act(session, message, function(ok, reason, plan)
			overseer.commit_if_ok(ok)
			local reply = wire.encode("reply", { req = req, ok = ok, reason = reason, id = plan and plan:id() })
			if session.replies[req] then
				session.replies[req] = reply
			end
			session.send(reply)
		end)
	end
end

handlers.order = idempotent(function(session, message, reply)
	if type(message.name) ~= "string" then
		reply(false, S("An order needs a name, which may be empty"))
	elseif type(message.node) ~= "string" then
		reply(false, S("An order needs a node, which may be empty"))
	elseif not grid.is_int(message.facing, 0, 3) then
		reply(false, S("An order needs a facing from 0 to 3"))
	else
		labour.order(session.player_name, message, reply)
	end
end)

---Takes part `i` of a large plan. The first starts it afresh, and one that is out of turn spoils it.
---@param session Session
function handlers.strokes(session, message)
	if message.i == 1 then
		session.upload = { req = message.of, count = 0, strokes = {} }
	end
	local upload = session.upload
	if not upload then
		return
	end
	local is_next = upload.req == message.of and message.i == upload.count + 1
	if is_next and message.i <= UPLOAD_LIMIT and type(message.strokes) == "table" then
		upload.count = message.i
		table.insert_all(upload.strokes, message.strokes)
	else
		session.upload = nil
	end
end

---The large plan that a session's last `strokes` messages hold.
---@param session Session
---@param message table
---@return LargeRequest? request
---@return string problem
local function take_upload(session, message)
	local upload = session.upload
	session.upload = nil
	if not upload or upload.req ~= message.req or upload.count ~= message.n then
		return nil, S("The plan did not arrive whole, in up to @1 parts. Send it again", UPLOAD_LIMIT)
	end
	return { name = message.name, cell_runs = upload.strokes, way_in = message.way_in == true }, ""
end

handlers.plan = idempotent(function(session, message, reply)
	local request, problem = take_upload(session, message)
	if request then
		labour.large_plans.order(session.player_name, request, message.save == true, reply)
	else
		reply(false, problem)
	end
end)

---@param session Session
---@param req any
---@param now number
---@param request OrderRequest|LargeRequest|nil
---@param problem string? Why there is no request.
---@return string? problem
local function start_dry_run(session, req, now, request, problem)
	if not wire.is_req(req) then
		return S("A request needs an id of 1 to 128 bytes")
	end
	local function answer(report, reason)
		if report then
			session.send(overseer.encode_dry_run(req, report, session.language))
		else
			session.send(wire.encode("dry_run", { req = req, ok = false, reason = reason }))
		end
	end
	if not session.rate_limiter:allow("dry_run", now) then
		answer(nil, S("Too many dry runs; slow down"))
	elseif not request then
		answer(nil, problem)
	else
		session.dry_run = labour.dry_run.start(session.player_name, request, answer)
	end
end

---@param session Session
function handlers.dry_order(session, message, now)
	message.cell_runs = nil
	return start_dry_run(session, message.req, now, message)
end

---@param session Session
function handlers.dry_plan(session, message, now)
	return start_dry_run(session, message.req, now, take_upload(session, message))
end

handlers.cancel = idempotent(function(session, message, reply)
	reply(plan_list.cancel(session.player_name, message.id))
end)

handlers.act = idempotent(function(session, message, reply)
	plan_list.act(session.player_name, message.id, reply)
end)

handlers.adjust = idempotent(function(session, message, reply)
	reply(labour.adjust(session.player_name, message.id, { priority = message.priority, paused = message.paused }))
end)

handlers.table_action = idempotent(function(session, message, reply)
	reply(overseer.tables.act(session.player_name, message))
end)

handlers.sheet_action = idempotent(function(session, message, reply)
	overseer.sheets.act(session.fort, session.player_name, message, reply)
end)

handlers.recruit = idempotent(function(session, _, reply)
	reply(labour.recruit(session.player_name))
end)

handlers.enlist = idempotent(function(session, message, reply)
	local ok, reason
	-- A commit leaves workers' records out, since they change all the time.
	fortress.store.together(function()
		ok, reason = labour.enlist(session.player_name, message.id, message.enlisted)
	end)
	reply(ok, reason)
end)

handlers.role = idempotent(function(session, message, reply)
	reply(members.set_role(session.player_name, message.name, message.role))
end)

handlers.rename = idempotent(function(session, message, reply)
	reply(members.rename(session.player_name, message.name))
end)
