---Pages: what a fortress's officers want its members to know.
local pages = {}
fortress.pages = pages

local S = fortress.S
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
local NO_PAGE = S("There is no such alert")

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
	assert(
		fortress.text_fits(expect.text(notice.text) .. expect.text(notice.from), TEXT_LIMIT),
		"a page's text is too long"
	)
	page.topic = expect.text(notice.topic)
	page.key = expect.text(notice.key)
	page.level = notice.level
	page.from = notice.from
	page.text = notice.text
	page.pos = notice.pos and expect.position(notice.pos)
	return page
end

---@return Page
local function decode(data)
	local page = {
		number = expect.count(data.number),
		count = expect.count(data.count),
		seen = expect.map(data.seen, assert),
		lasting = data.lasting == true,
		dropped = data.dropped == true,
	}
	return fill(page, data)
end

---@type (fun(fort: Fortress): Page[]), fun(fort: Fortress)
local pages_of, save = store.ledger("pages", decode)

---@param fort Fortress
local function mark_changed(fort)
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
	for _, page in ipairs(pages_of(fort)) do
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
	local list = pages_of(fort)
	local page = fill({ count = 0, seen = {} }, notice)
	if #list >= LIMIT then
		local least = 1
		for i, other in ipairs(list) do
			if WEIGHTS[other.level] < WEIGHTS[list[least].level] then
				least = i
			end
		end
		local is_rival = lasting and list[least].lasting and list[least].level == notice.level
		if is_rival or WEIGHTS[list[least].level] > WEIGHTS[notice.level] then
			return nil
		end
		table.remove(list, least)
	end
	page.number = store.next_number("page:" .. fort.id)
	table.insert(list, page)
	return page
end

---Tells of an event, or counts a repeat of it.
---@param fort Fortress
---@param notice Notice
function pages.raise(fort, notice)
	local page = find_same(fort, notice) or add(fort, notice)
	if page then
		fill(page, notice)
		if not raised_at[page] or budget.now() - raised_at[page] >= QUIET_SECONDS then
			page.seen = {}
		end
		page.count = page.count + 1
		raised_at[page] = budget.now()
		mark_changed(fort)
	end
end

---Points a page at another place, without counting a repeat.
---@param fort Fortress
---@param page Page
---@param pos Pos
function pages.move(fort, page, pos)
	page.pos = pos
	mark_changed(fort)
end

---Clears the pages of a topic: all, or those that pass a test.
---@param fort Fortress
---@param topic string
---@param test (fun(page: Page): any)?
function pages.clear(fort, topic, test)
	local list = pages_of(fort)
	for i = #list, 1, -1 do
		if list[i].topic == topic and (not test or test(list[i])) then
			table.remove(list, i)
			mark_changed(fort)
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
		table.insert(keys, key)
	end
	table.sort(keys)
	for _, key in ipairs(keys) do
		local notice = notices[key]
		local page = find_same(fort, notice) or add(fort, notice, true)
		if page and (page.count == 0 or page.text ~= notice.text or page.pos ~= notice.pos) then
			fill(page, notice)
			page.count = 1
			page.lasting = true
			mark_changed(fort)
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
	for _, page in ipairs(pages_of(fort)) do
		if not page.dropped then
			table.insert(list, page)
		end
	end
	table.sort(list, function(a, b)
		if a.level ~= b.level then
			return WEIGHTS[a.level] > WEIGHTS[b.level]
		end
		return a.number > b.number
	end)
	return list
end

---@param fort Fortress
---@param id any
---@return Page?
local function find(fort, id)
	for _, page in ipairs(pages_of(fort)) do
		if pages.id(page) == id and not page.dropped then
			return page
		end
	end
end

---@param player_name string
---@param id string
function pages.see(player_name, id)
	local fort = members.with_right(player_name, "viewer")
	if not fort then
		return
	end
	local page = find(fort, id)
	if not page or page.seen[player_name] then
		return
	end
	-- Members come and go, and a page may outlast any number of them.
	for name in pairs(page.seen) do
		if not fort.members[name] then
			page.seen[name] = nil
		end
	end
	page.seen[player_name] = true
	mark_changed(fort)
end

---@param player_name string
---@param id string
---@return boolean ok
---@return string reason
function pages.drop(player_name, id)
	local fort, problem = members.with_right(player_name, "manager")
	if not fort then
		return false, problem
	end
	local page = find(fort, id)
	if not page then
		return false, NO_PAGE
	end
	if page.lasting then
		page.dropped = true
	else
		table.remove(pages_of(fort), table.indexof(pages_of(fort), page))
	end
	mark_changed(fort)
	return true, S("Alert cleared")
end

---@param player_name string
---@param id string
---@param reply fun(ok: boolean, reason: string)
function pages.act(player_name, id, reply)
	local fort, problem = members.with_right(player_name, "manager")
	if not fort then
		reply(false, problem)
		return
	end
	local page = find(fort, id)
	if not page then
		reply(false, NO_PAGE)
	elseif not pages.remedies[page.topic] then
		reply(false, S("There is nothing to do about that"))
	else
		pages.see(player_name, id)
		pages.remedies[page.topic].act(player_name, page, reply, fort)
	end
end
