-- Large plans and dry runs from lists of cells, and checks of what comes of them.
local t = ...
local Arena = t.arena

-- `groups` is a list of `{tool, node, cells}`, with cells as `{x, y, z}` from home.
function Arena:request(groups, way_in)
	local strokes = {}
	for _, group in ipairs(groups) do
		local by_level = {}
		for _, cell in ipairs(group[3]) do
			local pos = self:at(unpack(cell))
			if not by_level[pos.y] then
				by_level[pos.y] = { tool = group[1], node = group[2], facing = 0, y = pos.y, runs = {} }
				strokes[#strokes + 1] = by_level[pos.y]
			end
			table.insert(by_level[pos.y].runs, ("%d,%d,1"):format(pos.x, pos.z))
		end
	end
	for _, stroke in ipairs(strokes) do
		stroke.runs = table.concat(stroke.runs, " ")
	end
	return { name = "", cell_runs = strokes, way_in = way_in ~= false }
end

function Arena:submit(request)
	local answer
	labour.large_plans.order(self.name, request, false, function(...)
		answer = { ... }
	end)
	t.wait("a reply", function()
		return answer
	end)
	assert(answer[1], answer[2])
	return answer[3]
end

function Arena:dry_run(request)
	local answer
	labour.dry_run.start(self.name, request, function(...)
		answer = { ... }
	end)
	t.wait("a dry run", function()
		return answer
	end)
	return assert(answer[1], answer[2])
end

-- The cells of a box that pass a test.
function t.box(x0, y0, z0, x1, y1, z1, test)
	local cells = {}
	for y = y0, y1 do
		for z = z0, z1 do
			for x = x0, x1 do
				cells[#cells + 1] = (not test or test(x, y, z)) and { x, y, z } or nil
			end
		end
	end
	return cells
end

function Arena:supply(item, count)
	for left = count, 1, -99 do
		self:chest():add_item("main", item .. " " .. math.min(left, 99))
	end
end

function Arena:scaffolds()
	local min, max = self:at(-38, -24, -38), self:at(38, 38, 38)
	core.load_area(min, max)
	return core.find_nodes_in_area(min, max, "labour:scaffold")
end

-- Waits for a plan to be done, for as long as it gets on. Returns every place where a scaffold has stood.
function Arena:finish(plan)
	local seen, list = {}, {}
	while not plan.finished do
		local left = plan:count("left")
		self:wait(plan:id() .. " to get on", function()
			for _, pos in ipairs(labour.scaffold.list_standing(plan)) do
				list[#list + 1] = not seen[pos:to_string()] and pos or nil
				seen[pos:to_string()] = true
			end
			if plan.blocked and not plan.may_resume and not labour.replanning.awaits_earlier(plan) then
				error(("%s is blocked: %s"):format(plan:id(), self:describe(plan)))
			end
			return plan.finished or plan:count("left") ~= left
		end)
	end
	t.equal(#self:scaffolds(), 0, "scaffolds left")
	return list
end

function Arena:describe(plan)
	local lines = { ("stage %d of %d, %d replans"):format(plan.stage, #plan.stages, plan.replans) }
	for _, section in ipairs(plan.sections) do
		for _, job in ipairs(section.jobs) do
			if not job.done and not job:is_held_back() and #lines < 12 then
				lines[#lines + 1] = ("%s %s %d: %s"):format(
					job.work_name,
					job.pos - self.home,
					job.stage,
					job:reason() or "ready"
				)
			end
		end
	end
	return table.concat(lines, "\n")
end

function Arena:assert_all(cells, name)
	for _, cell in ipairs(cells) do
		t.equal(self:real(unpack(cell)), name, "the cell at " .. table.concat(cell, ","))
	end
end

function Arena:list_impossible(report)
	local lines = {}
	for i, group in ipairs(report.impossible) do
		lines[i] = ("%s: %d from %s"):format(group.reason, #group.cells, vector.copy(group.cells[1]) - self.home)
	end
	return table.concat(lines, "; ")
end

function Arena:list_places(positions)
	local words = {}
	for i, pos in ipairs(positions) do
		words[i] = core.pos_to_string(vector.copy(pos) - self.home)
	end
	return table.concat(words, " ")
end
