local t = ...

t.case("names: the largest fortress has no name twice and none with a number, even after many deaths", function()
	local fort = t.arena.new().fort
	local crowd = { workers = {} }
	for number = 1, 1000 do
		if #crowd.workers == fortress.roster.LIMIT then
			-- The oldest live on, so their names are still taken when they come round again.
			table.remove(crowd.workers)
		end
		local name = fortress.new_worker_name(crowd, number)
		assert(name:match("^%u%l+$"), name .. " is not a plain name")
		for _, other in ipairs(crowd.workers) do
			assert(other.name ~= name, name .. " is given twice")
		end
		table.insert(crowd.workers, { name = name })
	end
	t.equal(#crowd.workers, 256)
	fort.workers[1].name = "Jorun"
	t.equal(assert(labour.add_worker(fort)).name, "Ketil", "the eighth, whose own name has been taken")
end)
