---Pages: what a fortress's officers want its members to know.
local pages = {}
fortress.pages = pages

local budget, expect, members, store = fortress.budget, fortress.expect, fortress.members, fortress.store

---What a page says.
---@class Notice
---@field topic string
---@field key string With the topic, tells a repeat from a new page.
---@field level "danger"|"urgent"|"note"
---@field from string
---@field text string
---@field pos Pos?

---@class Page: Notice
---@field number integer
---@field count integer
---@field seen table<string, boolean> By player.
---@field lasting boolean? It tells of a state of things, and goes when that does.
---@field dropped boolean? A lasting page that is not to be shown, or raised again.

---What Act does to the pages of a topic.
---@class Remedy
---@field title string
---@field act fun(player_name: string, page: Page, reply: fun(ok: boolean, reason: string), fort: Fortress)

local LIMIT, TEXT_LIMIT = 64, 400
local WEIGHTS = { note = 1, urgent = 2, danger = 3 }
-- A repeat sooner than this is counted, but does not make a page new again.
local QUIET_SECONDS = 30
local NO_PAGE = "There is no such page"

---@type table<string, Remedy>
pages.remedies = {}

---@type table<Fortress, integer>
local revisions = {}
---@type table<Page, number>
local raised_at = setmetatable({}, { __mode = "k" })

---@param topic string
---@param remedy Remedy
function pages.register_remedy(topic, remedy)
	assert(not pages.remedies[topic], "a topic may have one remedy")
	assert(type(remedy.title) == "string" and type(remedy.act) == "function", "a remedy needs a title and act")
	pages.remedies[topic] = remedy
end

---@param page table
---@param notice Notice
---@return Page
local function fill(page, notice)
	assert(WEIGHTS[notice.level], "a page's level is danger, urgent or note")
	assert(#expect.text(notice.text) + #expect.text(notice.from) <= TEXT_LIMIT, "a page's text is too long")
	page.topic, page.key, page.level = expect.text(notice.topic), expect.text(notice.key), notice.level
	page.from, page.text, page.pos = notice.from, notice.text, notice.pos and expect.position(notice.pos)
	return page
end

---@return Page
local function decode(data)
	local page = { number = expect.count(data.number), count = expect.count(data.count) }
	page.seen, page.lasting, page.dropped = expect.map(data.seen, assert), data.lasting == true, data.dropped == true
	return fill(page, data)
end

---@type (fun(fort: Fortress): Page[]), fun(fort: Fortress)
local held, save = store.ledger("pages", decode)

---@param fort Fortress
local function changed(fort)
	revisions[fort] = pages.revision(fort) + 1
	save(fort)
end

---Rises when any page changes.
---@param fort Fortress
---@return integer
function pages.revision(fort)
	return revisions[fort] or 0
end

---@param fort Fortress
---@param notice Notice
---@return Page?
local function find_same(fort, notice)
	for _, page in ipairs(held(fort)) do
		if page.topic == notice.topic and page.key == notice.key then
			return page
		end
	end
end

---Makes room by dropping the oldest of the least weighty, unless they all outweigh the new one.
---@param fort Fortress
---@param notice Notice
---@param lasting boolean? Such pages do not push each other out, or they would take turns for ever.
---@return Page?
local function add(fort, notice, lasting)
	local list, page, least = held(fort), fill({ count = 0, seen = {} }, notice), 1
	for i, other in ipairs(list) do
		least = WEIGHTS[other.level] < WEIGHTS[list[least].level] and i or least
	end
	if #list >= LIMIT then
		local is_rival = lasting and list[least].lasting and list[least].level == notice.level
		if is_rival or WEIGHTS[list[least].level] > WEIGHTS[notice.level] then
			return nil
		end
		table.remove(list, least)
	end
	page.number, list[#list + 1] = store.next_number("page:" .. fort.id), page
	return page
end

---Tells of an event, or counts a repeat of it.
---@param fort Fortress
---@param notice Notice
function pages.raise(fort, notice)
	local page = find_same(fort, notice) or add(fort, notice)
	if page then
		fill(page, notice)
		page.seen = budget.now() - (raised_at[page] or -math.huge) < QUIET_SECONDS and page.seen or {}
		page.count, raised_at[page] = page.count + 1, budget.now()
		changed(fort)
	end
end

---Points a page at another place, without counting a repeat.
---@param fort Fortress
---@param page Page
---@param pos Pos
function pages.move(fort, page, pos)
	page.pos = pos
	changed(fort)
end

---Clears the pages of a topic: all, or those that pass a test.
---@param fort Fortress
---@param topic string
---@param test (fun(page: Page): any)?
function pages.clear(fort, topic, test)
	local list = held(fort)
	for i = #list, 1, -1 do
		if list[i].topic == topic and (not test or test(list[i])) then
			table.remove(list, i)
			changed(fort)
		end
	end
end

---Makes a topic's pages tell how things stand, without counting what goes on as a repeat.
---@param fort Fortress
---@param topic string
---@param notices table<string, Notice> By key.
function pages.keep(fort, topic, notices)
	pages.clear(fort, topic, function(page)
		return not notices[page.key]
	end)
	local keys = {}
	for key in pairs(notices) do
		keys[#keys + 1] = key
	end
	table.sort(keys)
	for _, key in ipairs(keys) do
		local notice = notices[key]
		local page = find_same(fort, notice) or add(fort, notice, true)
		if page and (page.count == 0 or page.text ~= notice.text or page.pos ~= notice.pos) then
			fill(page, notice)
			page.count, page.lasting = 1, true
			changed(fort)
		end
	end
end

---Clients compare these as text.
---@param page Page
---@return string
function pages.id(page)
	return ("p%07d"):format(page.number)
end

---The pages to show: the weightiest first, and then the newest.
---@param fort Fortress
---@return Page[]
function pages.list(fort)
	local list = {}
	for _, page in ipairs(held(fort)) do
		list[#list + 1] = not page.dropped and page or nil
	end
	table.sort(list, function(a, b)
		return WEIGHTS[a.level] > WEIGHTS[b.level] or (a.level == b.level and a.number > b.number)
	end)
	return list
end

---@param player_name string
---@param role Role
---@param id any
---@return Fortress? fort
---@return Page page
---@return string problem
local function find(player_name, role, id)
	local fort, problem = members.with_right(player_name, role)
	for _, page in ipairs(fort and held(fort) or {}) do
		if pages.id(page) == id and not page.dropped then
			return fort, page, problem
		end
	end
	---@diagnostic disable-next-line: return-type-mismatch
	return nil, nil, fort and NO_PAGE or problem
end

---@param player_name string
---@param id string
function pages.see(player_name, id)
	local fort, page = find(player_name, "viewer", id)
	if fort and not page.seen[player_name] then
		-- Members come and go, and a page may outlast any number of them.
		for name in pairs(page.seen) do
			page.seen[name] = fort.members[name] and true or nil
		end
		page.seen[player_name] = true
		changed(fort)
	end
end

---@param player_name string
---@param id string
---@return boolean ok
---@return string reason
function pages.drop(player_name, id)
	local fort, page, problem = find(player_name, "manager", id)
	if not fort then
		return false, problem
	elseif page.lasting then
		page.dropped = true
	else
		table.remove(held(fort), table.indexof(held(fort), page))
	end
	changed(fort)
	return true, "Page dropped"
end

---@param player_name string
---@param id string
---@param reply fun(ok: boolean, reason: string)
function pages.act(player_name, id, reply)
	local fort, page, problem = find(player_name, "manager", id)
	if not fort or not pages.remedies[page.topic] then
		return reply(false, fort and "There is nothing to do about that" or problem)
	end
	pages.see(player_name, id)
	pages.remedies[page.topic].act(player_name, page, reply, fort)
end
