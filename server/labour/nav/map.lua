---The map that workers plan by: what the fortress knows, less the cells that they are keeping out of.
---@class NavMap
---@field knowledge Knowledge
---@field barriers table<number, Node> The cells that planners have closed.
---@field temporary table<number, {pos: Pos, expires: number}> The cells that are closed for a while.
---@field overrides table<number, Node> Both of those, and the changes that are being tried out.
local NavMap = {}
NavMap.__index = NavMap
labour.NavMap = NavMap

local S = fortress.S
local budget, grid = fortress.budget, fortress.grid
local key_of = grid.key

---What a cell would hold after some work.
---@alias Change {x: integer, y: integer, z: integer, node: Node}

---Nobody walks through this.
---@type Node
NavMap.CLOSED = { code = 0, name = "ignore", param2 = 0, title = S("Closed"), top = 0.5 }
---Nobody walks through this, and no work is done there either.
---@type Node
NavMap.FORBIDDEN = { code = 0, name = "ignore", param2 = 0, title = S("Forbidden"), top = 0.5 }

---@param knowledge Knowledge
---@param barriers table<number, Node>
---@return NavMap
function NavMap.new(knowledge, barriers)
	local overrides = {}
	for key, node in pairs(barriers) do
		overrides[key] = node
	end
	return setmetatable({ knowledge = knowledge, barriers = barriers, temporary = {}, overrides = overrides }, NavMap)
end

---@return Node
function NavMap:node(x, y, z)
	return self.overrides[key_of(x, y, z)] or self.knowledge:node(x, y, z)
end

---@param key number
function NavMap:reset_override(key)
	if self.temporary[key] then
		self.overrides[key] = NavMap.CLOSED
	else
		self.overrides[key] = self.barriers[key]
	end
end

---@param key number
function NavMap:announce_change(key)
	self:reset_override(key)
	local pos = core.get_position_from_hash(key)
	self.knowledge.on_change(pos.x, pos.y, pos.z)
end

---Runs in a coroutine.
---@param barriers table<number, Node>
function NavMap:set_barriers(barriers)
	local old = self.barriers
	self.barriers = barriers
	for _, cells in ipairs({ old, barriers }) do
		for key in pairs(cells) do
			if old[key] ~= barriers[key] then
				self:announce_change(key)
			end
			budget.pause()
		end
	end
end

---Shows the map as it would be after some changes, until `undo`. Nothing may pause in between.
---@param changes Change[]
function NavMap:try_out(changes)
	for i = 1, #changes do
		self.overrides[grid.key_of(changes[i])] = changes[i].node
	end
end

---@param changes Change[]
function NavMap:undo(changes)
	for i = 1, #changes do
		self:reset_override(grid.key_of(changes[i]))
	end
end

---Keeps workers out of a cell for a while: a door that would not open, or where sand is falling.
---@param pos Pos
---@param seconds number
function NavMap:close_for(pos, seconds)
	local key = grid.key_of(pos)
	self.temporary[key] = { pos = pos, expires = budget.now() + seconds }
	self:announce_change(key)
end

function NavMap:reopen_expired()
	for key, closure in pairs(self.temporary) do
		if closure.expires <= budget.now() then
			self.temporary[key] = nil
			self:announce_change(key)
		end
	end
end

---A forbidden area takes in its floor and its headroom.
---@param pos Pos
---@return boolean
function NavMap:is_forbidden(pos)
	local barriers, key = self.barriers, grid.key_of(pos)
	local level = key_of(0, 1, 0) - key_of(0, 0, 0)
	return barriers[key] == NavMap.FORBIDDEN
		or barriers[key - level] == NavMap.FORBIDDEN
		or barriers[key + level] == NavMap.FORBIDDEN
end
