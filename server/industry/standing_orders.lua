---Standing orders: make so many of an item, or keep so many in stock.
local standing_orders = {}
industry.standing_orders = standing_orders

local expect, store = fortress.expect, fortress.store

local LIMIT, COUNT_LIMIT = 64, 9999

---@class StandingOrder
---@field number integer
---@field mode "make"|"keep"
---@field item string
---@field count integer How many to keep, or are still to be made.
---@field by string
---@field workshop Pos? Where the last step is to be done, if not anywhere.

---@return StandingOrder
local function decode(data)
	assert(data.mode == "make" or data.mode == "keep", "a standing order's mode is malformed")
	return {
		number = expect.count(data.number),
		mode = data.mode,
		item = expect.text(data.item),
		count = expect.count(data.count),
		by = expect.text(data.by),
		workshop = data.workshop and expect.position(data.workshop),
	}
end

local list_of, save = store.ledger("standing_orders", decode)
standing_orders.of = list_of

---@param fort Fortress
---@param number integer?
---@return StandingOrder?
function standing_orders.find(fort, number)
	for _, order in ipairs(list_of(fort)) do
		if order.number == number then
			return order
		end
	end
end

---@param fort Fortress
---@param order StandingOrder
---@param count integer With 0, the order ends.
local function set_count(fort, order, count)
	order.count = count
	if count == 0 then
		table.remove(list_of(fort), table.indexof(list_of(fort), order))
	end
	store.together(function()
		save(fort)
	end)
end

---Counts items that have been made for an order.
---@param fort Fortress
---@param number integer?
---@param made table<string, integer>
function standing_orders.count_made(fort, number, made)
	local order = standing_orders.find(fort, number)
	if order and order.mode == "make" and made[order.item] then
		set_count(fort, order, math.max(0, order.count - made[order.item]))
	end
end

---@alias StandingRequest {mode: "make"|"keep", item: string, count: number?, workshop: Pos?}

---@param fort Fortress
---@param request StandingRequest
---@return string? problem
local function check_item(fort, request)
	local item, workshop = request.item, request.workshop and industry.workshops.at(fort, request.workshop)
	local is_made_there = false
	for _, recipe in ipairs(industry.recipes.making[item] or {}) do
		local fits = not workshop or recipe.is_cooked == (workshop.kind == "furnace")
		is_made_there = is_made_there or (fits and not recipe.is_salvage)
	end
	if not core.registered_items[item] or item == "" then
		return "The game has no such item"
	elseif request.workshop and not workshop then
		return "There is no workshop there"
	elseif workshop and not is_made_there then
		return ("%s is not made at a %s"):format(fortress.nodes.title(item), workshop.kind)
	elseif request.mode == "make" and not is_made_there then
		return ("Workers know no recipe for %s"):format(fortress.nodes.title(item))
	end
end

---Gives a standing order, in place of any for the same item and mode. A count of 0 ends it.
---@param player_name string
---@param request StandingRequest
---@return boolean ok
---@return string reason
function industry.order(player_name, request)
	assert(request.mode == "make" or request.mode == "keep", "a standing order's mode is make or keep")
	local fort, refusal = fortress.members.with_right(player_name, "manager")
	local count, title = request.count, fortress.nodes.title(request.item)
	if not fort then
		return false, refusal
	elseif not count or not fortress.grid.is_int(count, 0, COUNT_LIMIT) then
		return false, ("Give a whole number from 0 to %d"):format(COUNT_LIMIT)
	end
	local order
	for _, other in ipairs(list_of(fort)) do
		if other.item == request.item and other.mode == request.mode then
			order = other
		end
	end
	if count == 0 then
		if not order then
			return false, ("There is no order to %s %s"):format(request.mode, title)
		end
		set_count(fort, order, 0)
		return true, ("The order to %s %s has ended"):format(request.mode, title)
	end
	local problem = check_item(fort, request)
	if problem then
		return false, problem
	elseif not order and #list_of(fort) >= LIMIT then
		return false, ("A fortress may have %d standing orders"):format(LIMIT)
	elseif not order then
		order = { number = store.next_number("standing_order:" .. fort.id), mode = request.mode, item = request.item }
		table.insert(list_of(fort), order)
	end
	order.by, order.workshop = player_name, request.workshop and vector.copy(request.workshop)
	set_count(fort, order, count --[[@as integer]])
	labour.keep_awake(fort)
	return true, ("Workers will %s %d %s"):format(request.mode, count, title)
end

-- A fortress that was at work when the server stopped goes on, though it may have no plan to wake it.
core.after(0, function()
	for _, fort in ipairs(fortress.all) do
		if not fort.dormant and list_of(fort)[1] then
			labour.keep_awake(fort)
		end
	end
end)
