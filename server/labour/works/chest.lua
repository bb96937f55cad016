---Adding a chest to the stock, or adopting one. A worker goes to try its lid, so a locked one is found out there.

local S = fortress.S

labour.works.stock = {
	verb = S("Opening a chest"),
	seconds = 0.5,
	is_done = function(job)
		return fortress.stock.is_in_use(job.plan.fort, job.pos)
	end,
	obstacle = function(job, knowledge)
		if not fortress.game.is_chest(knowledge:node(job.pos.x, job.pos.y, job.pos.z).name) then
			return S("There is no chest there")
		end
	end,
	perform = function(_, act)
		return fortress.stock.add(act.fort, act.pos, act.planner)
	end,
}
