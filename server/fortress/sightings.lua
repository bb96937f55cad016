---Lists of where a fortress knows some kind of node to be, such as its beds.

local expect, Knowledge = fortress.expect, fortress.Knowledge

local LIMIT = 1024

---Starts such a list for every fortress. It follows knowledge, and so tells of nothing unseen.
---@param kind string Names its saved records.
---@param test fun(node: Node): any
---@param on_change fun(fort: Fortress)
---@return fun(fort: Fortress): Pos[] list The first 1,024 that were seen.
function fortress.sightings(kind, test, on_change)
	---@type (fun(fort: Fortress): Pos[]), fun(fort: Fortress)
	local saved_list, save = fortress.store.ledger(kind, expect.position)
	---@type table<Fortress, boolean>
	local checked = {}
	local function list(fort)
		local found = saved_list(fort)
		if checked[fort] then
			return found
		end
		-- After a killed server, the list and the tiles may disagree.
		for i = #found, 1, -1 do
			if not test(fort.knowledge:node(found[i].x, found[i].y, found[i].z)) then
				table.remove(found, i)
			end
		end
		checked[fort] = true
		return found
	end
	Knowledge.listen(test, function(fort, pos, node)
		local found = list(fort)
		local index = table.indexof(found, pos)
		if index > 0 and not test(node) then
			table.remove(found, index)
		elseif index < 0 and test(node) and #found < LIMIT then
			table.insert(found, pos)
		end
		save(fort)
		on_change(fort)
	end)
	return list
end
