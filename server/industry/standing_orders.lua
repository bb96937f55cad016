---Standing orders: make so many of an item, or keep so many in stock.
local standing_orders = {}
industry.standing_orders = standing_orders

local S, P = fortress.S, fortress.P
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
---@param mode "make"|"keep"
---@param item string
---@return StandingOrder?
function standing_orders.find_for(fort, mode, item)
	for _, order in ipairs(list_of(fort)) do
		if order.item == item and order.mode == mode then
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

---@param item string
---@param workshop Workshop? Without one, any will do.
---@return boolean
function standing_orders.is_made_at(item, workshop)
	for _, recipe in ipairs(industry.recipes.making[item] or {}) do
		if not recipe.is_salvage and (not workshop or recipe.is_cooked == (workshop.kind == "furnace")) then
			return true
		end
	end
	return false
end

---@param fort Fortress
---@param request StandingRequest
---@return string? problem
local function check_item(fort, request)
	local item, workshop = request.item, request.workshop and industry.workshops.at(fort, request.workshop)
	local is_made_there = standing_orders.is_made_at(item, workshop)
	if not core.registered_items[item] or item == "" then
		return S("The game has no such item")
	elseif request.workshop and not workshop then
		return S("There is no workshop there")
	elseif workshop and not is_made_there then
		local title = fortress.nodes.label(item)
		return workshop.kind == "furnace" and S("@1 is not made at a furnace", title)
			or S("@1 is not made at a bench", title)
	elseif request.mode == "make" and not is_made_there then
		return S("Workers know no recipe for @1", fortress.nodes.label(item))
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
	local count, title = request.count, fortress.nodes.label(request.item)
	if not fort then
		return false, refusal
	elseif not count or not fortress.grid.is_int(count, 0, COUNT_LIMIT) then
		return false, S("Give a whole number from 0 to @1", COUNT_LIMIT)
	end
	local is_kept = request.mode == "keep"
	local order = standing_orders.find_for(fort, request.mode, request.item)
	if count == 0 then
		if not order then
			return false,
				is_kept and S("There is no order to keep @1", title) or S("There is no order to make @1", title)
		end
		set_count(fort, order, 0)
		return true,
			is_kept and S("The order to keep @1 has ended", title) or S("The order to make @1 has ended", title)
	end
	local problem = check_item(fort, request)
	if problem then
		return false, problem
	elseif not order and #list_of(fort) >= LIMIT then
		return false, P("A fortress may have @1 standing order", "A fortress may have @1 standing orders", LIMIT)
	elseif not order then
		local number = store.next_number("standing_order:" .. fort.id)
		order = { number = number, mode = request.mode, item = request.item, count = 0, by = player_name }
		table.insert(list_of(fort), order)
	end
	order.by, order.workshop = player_name, request.workshop and vector.copy(request.workshop)
	set_count(fort, order, count --[[@as integer]])
	labour.keep_awake(fort)
	return true, is_kept and S("Workers will keep @1 @2", count, title) or S("Workers will make @1 @2", count, title)
end

-- A fortress that was at work when the server stopped goes on, though it may have no plan to wake it.
core.after(0, function()
	for _, fort in ipairs(fortress.all) do
		if not fort.dormant and list_of(fort)[1] then
			labour.keep_awake(fort)
		end
	end
end)
