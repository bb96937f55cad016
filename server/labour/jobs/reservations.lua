---What each of a fortress's workers has reserved: cells to work on, places to stand, and items in the stock.
---@class Reservations
---@field cells table<number, Worker> Who is to work on each position.
---@field stands table<NavNode, Worker> Who is to work from each node.
---@field sites table<number, Worker> Who is to use each bed, pile of items, or the like.
---@field items table<string, integer> How many of each are reserved in all.
---@field items_by_worker table<Worker, table<string, integer>>
local Reservations = {}
Reservations.__index = Reservations
labour.Reservations = Reservations

---@return Reservations
function Reservations.new()
	return setmetatable({ cells = {}, stands = {}, sites = {}, items = {}, items_by_worker = {} }, Reservations)
end

---@param item string
---@return integer
function Reservations:count(item)
	return self.items[item] or 0
end

---Replaces the items that a worker has reserved.
---@param worker Worker
---@param items table<string, integer>?
function Reservations:set_items(worker, items)
	local old = self.items_by_worker[worker]
	if old then
		for item, count in pairs(old) do
			self.items[item] = self.items[item] - count
		end
	end
	if items then
		for item, count in pairs(items) do
			self.items[item] = self:count(item) + count
		end
	end
	self.items_by_worker[worker] = items
end

---Notes the positions that a task needs for itself.
---@param task Task
---@param worker Worker? It is nil when the task ends.
function Reservations:set_positions(task, worker)
	if task.kind == "work" then
		self.cells[task.job.key] = worker
		self.stands[task.stand] = worker
	elseif task.is_exclusive then
		self.sites[fortress.grid.key_of(task.pos)] = worker
	end
end
