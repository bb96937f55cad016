---Names a plan for a list, by what it does, what it is made of, how big it is and where it lies.

local S = fortress.S
local grid, nodes = fortress.grid, fortress.nodes

-- Clockwise from +z.
local DIRECTIONS =
	{ S("north"), S("north-east"), S("east"), S("south-east"), S("south"), S("south-west"), S("west"), S("north-west") }
-- A plan this near to home has no direction worth telling.
local NEAR_HOME = 2

---What was ordered. It is kept, so that a plan's name stays while its sections are finished and cleared away.
---@class PlanOutline
---@field box Box
---@field level integer The lowest at which it was marked.
---@field material string? It is nil if the plan has none, or several.

---Only the sections of the plan's first tool count, and not those of its access.
---@param plan Order
---@return PlanOutline?
function labour.outline_of(plan)
	if plan.outline then
		return plan.outline
	end
	local outline
	for _, section in ipairs(plan.sections) do
		local job, material = section.jobs[1], section.item or section.ore
		if section.kind == plan.kind and job and not job.way then
			outline = outline or { level = section.level, material = material }
			outline.box = grid.grow_box(grid.grow_box(outline.box, section.ordered_box.min), section.ordered_box.max)
			outline.level = math.min(outline.level, section.level)
			outline.material = outline.material == material and material or nil
		end
	end
	plan.outline = outline
	return outline
end

---The name that it was given, or else its tool's.
---@param plan Order
---@return string?
function labour.title_of(plan)
	if plan.name ~= "" then
		return plan.name
	end
	local tool = labour.tools_by_id[plan.kind]
	return tool and tool.title
end

---@param title string
---@param outline PlanOutline
---@return string
local function describe_work(title, outline)
	local size = vector.subtract(outline.box.max, outline.box.min)
	local material = outline.material and nodes.label(outline.material)
	if material and nodes.title(outline.material):find(fortress.plain_text(title), 1, true) then
		title, material = material, nil
	end
	if size.x + size.z > 0 then
		title = ("%s %d×%d"):format(title, size.x + 1, size.z + 1)
	end
	return material and S("@1 of @2", title, material) or title
end

---@param home Pos
---@param outline PlanOutline
---@return string
local function describe_place(home, outline)
	local low, high = outline.box.min, outline.box.max
	local x, z = (low.x + high.x) / 2 - home.x, (low.z + high.z) / 2 - home.z
	local distance = math.floor(math.sqrt(x * x + z * z) + 0.5)
	if distance <= NEAR_HOME then
		return S("level @1", outline.level)
	end
	local eighths = math.floor(math.atan2(x, z) / (math.pi / 4) + 0.5) % #DIRECTIONS
	return S("level @1, @2 @3", outline.level, distance, DIRECTIONS[eighths + 1])
end

---@param title string An older world saved it without marks.
---@return boolean
local function is_tool_title(title)
	local written = fortress.plain_text(title)
	for _, tool in ipairs(labour.tools) do
		if tool.title and fortress.plain_text(tool.title) == written then
			return true
		end
	end
	return false
end

---Such as "Wall 5×1 of Stone Brick, level 4, 8 east", counted from home. A name that someone chose stays as it is.
---@param plan Order
---@return string?
function labour.long_title_of(plan)
	local title = labour.title_of(plan)
	local outline = title and is_tool_title(title) and labour.outline_of(plan)
	if not title or not outline then
		return title
	end
	return ("%s, %s"):format(describe_work(title, outline), describe_place(plan.fort.home, outline))
end
