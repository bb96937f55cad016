---Sounding water. Nobody sees through it, so a worker finds out how deep it is before anything is built in it.

local S = fortress.S

local DEPTH_LIMIT = 32
labour.SOUNDING_DEPTH = DEPTH_LIMIT

labour.works.sounding = {
	verb = S("Sounding the water"),
	seconds = 0.2,
	is_access = true,
	is_done = function(job)
		local pos, knowledge = job.pos, job.plan.fort.knowledge
		for y = pos.y, pos.y - DEPTH_LIMIT, -1 do
			local node = knowledge:node(pos.x, y, pos.z)
			if not node.liquid then
				return not node.unknown
			end
		end
		return true
	end,
	perform = function(_, act)
		local pos = act.pos
		core.load_area(vector.offset(pos, 0, -DEPTH_LIMIT, 0), pos)
		for y = pos.y, pos.y - DEPTH_LIMIT, -1 do
			if not fortress.sight.discover(act.fort, pos.x, y, pos.z).liquid then
				return
			end
		end
	end,
}
