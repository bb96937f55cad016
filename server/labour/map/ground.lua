---The map as workers plan by it: what the fortress knows, less the cells that they are keeping out of.
---@class Ground
---@field knowledge Knowledge
---@field overlay table<number, Node>
---@field barriers table<number, Node>
---@field bars table<number, {pos: Pos, expires: number}>
local Ground = {}
Ground.__index = Ground
labour.Ground = Ground

local budget, grid = fortress.budget, fortress.grid
local key_of = grid.key

---What a cell would hold after some work.
---@alias Change {x: integer, y: integer, z: integer, node: Node}

---@type Node
local BARRED = { code = 0, name = "ignore", param2 = 0, title = "Barred", top = 0.5 }
Ground.BARRED = BARRED

---@param knowledge Knowledge
---@param barriers table<number, Node>
---@return Ground
function Ground.new(knowledge, barriers)
	return setmetatable({ knowledge = knowledge, overlay = {}, barriers = barriers, bars = {} }, Ground)
end

---@return Node
function Ground:node(x, y, z)
	local key = key_of(x, y, z)
	return self.overlay[key] or self.barriers[key] or self.knowledge:node(x, y, z)
end

---Runs as a task.
---@param barriers table<number, Node>
function Ground:set_barriers(barriers)
	local old = self.barriers
	self.barriers = barriers
	for _, cells in ipairs({ old, barriers }) do
		for key in pairs(cells) do
			if old[key] ~= barriers[key] then
				local pos = core.get_position_from_hash(key)
				self.knowledge.on_change(pos.x, pos.y, pos.z)
			end
			budget.pause()
		end
	end
end

---Calls `run`, which must not pause, with the map as it would be after some changes.
---@param changes Change[]
---@param run fun(): any
---@return any
function Ground:suppose(changes, run)
	local overlay = self.overlay
	for _, change in ipairs(changes) do
		overlay[grid.key_of(change)] = change.node
	end
	local result = run()
	for _, change in ipairs(changes) do
		local key = grid.key_of(change)
		overlay[key] = self.bars[key] and BARRED or nil
	end
	return result
end

---Keeps workers out of a cell for a while: a door that would not open, or where sand is falling.
---@param pos Pos
---@param seconds number
function Ground:bar(pos, seconds)
	local key = grid.key_of(pos)
	self.overlay[key], self.bars[key] = BARRED, { pos = pos, expires = budget.now() + seconds }
	self.knowledge.on_change(pos.x, pos.y, pos.z)
end

function Ground:lift_bars()
	for key, bar in pairs(self.bars) do
		if bar.expires <= budget.now() then
			self.overlay[key], self.bars[key] = nil, nil
			self.knowledge.on_change(bar.pos.x, bar.pos.y, bar.pos.z)
		end
	end
end
