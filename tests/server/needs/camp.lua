-- More that an arena can do, for the cases about needs.
local t = ...

local Arena = t.arena

-- An arena with some workers, and only these things in its chest. No member is online yet, so no time passes for it.
function Arena.camp(workers, items, build)
	local arena = Arena.new(function(arena)
		arena:plan_view(0, 0, 0, 0, ("w"):rep(workers))
		if build then
			build(arena)
		end
	end)
	arena:set_online(false)
	arena:chest():set_list("main", items)
	return arena
end

-- The workers stay about while a case waits, even if no member is online.
local wait = Arena.wait
function Arena:wait(what, condition)
	return wait(self, what, function()
		labour.keep_awake(self.fort)
		return condition()
	end)
end

local rounds, keep_warnings = {}, needs.keep_warnings
function needs.keep_warnings(fort, ...)
	rounds[fort] = (rounds[fort] or 0) + 1
	return keep_warnings(fort, ...)
end

-- Waits until the fortress's needs have been gone over that many more times.
function Arena:await_rounds(count)
	local last = (rounds[self.fort] or 0) + count
	self:wait("some rounds", function()
		return (rounds[self.fort] or 0) >= last
	end)
end

function Arena:hunger()
	return needs.state_of(self.fort).hunger.w1
end

function Arena:set_hunger(days)
	needs.state_of(self.fort).hunger.w1 = days
	labour.reconsider(self.fort)
end

function Arena:await_page(text)
	return self:wait("a page with " .. text, function()
		return self:entry(text)
	end)
end

-- A table as a client gets it, with a line for each row.
function Arena:table(name)
	for _, entry in ipairs(fortress.tables) do
		if entry.name == name then
			local lines = {}
			for i, row in
				ipairs(core.parse_json(overseer.tables.message(name, entry.definition, self.fort, self.name, "")).rows)
			do
				lines[i] = table.concat(row.cells, " | ")
			end
			return table.concat(lines, "\n")
		end
	end
end

function Arena:await_row(name, text)
	self:wait(("%q in %s"):format(text, name), function()
		return self:table(name):find(text, 1, true)
	end)
end

-- Builds a hall with a door and a row of beds, which counts as furnished.
function Arena.hall(beds)
	return function(arena)
		arena:fill(-6, 0, 2, 6, 2, 6, "default:stone")
		arena:fill(-5, 0, 3, 5, 1, 5, "air")
		arena:hang_door(0, 2, 0)
		for x = -5, beds - 6 do
			arena:lay_bed(x, 4)
		end
	end
end

function Arena.mark_hall(arena)
	fortress.sight.survey(arena.fort, arena:at(0, 1, 3))
	fortress.sight.survey(arena.fort, arena:at(-4, 1, 3))
	fortress.sight.survey(arena.fort, arena:at(4, 1, 3))
	arena:order("room:bedroom", -5, 0, 3, 5, 5)
end
