---The categories of work that a manager can allow or bar for each worker. See docs/lua-api.md.

local S = fortress.S
local roster = fortress.roster

---@class WorkCategory
---@field name string
---@field title string Such as "Digging".
---@field nobody string Such as "Nobody is allowed to dig".

---@type WorkCategory[]
labour.work_categories = {}
---@type table<string, WorkCategory>
local by_name = {}

---@param name string
---@param texts {title: string, nobody: string}
function labour.register_work_category(name, texts)
	fortress.expect.new_name(name, labour.work_categories, "a category of work")
	by_name[name] =
		{ name = name, title = fortress.expect.text(texts.title), nobody = fortress.expect.text(texts.nobody) }
	table.insert(labour.work_categories, by_name[name])
end

labour.register_work_category("dig", { title = S("Digging"), nobody = S("Nobody is allowed to dig") })
labour.register_work_category("build", { title = S("Building"), nobody = S("Nobody is allowed to build") })
labour.register_work_category("gather", { title = S("Gathering"), nobody = S("Nobody is allowed to gather") })
labour.register_work_category("clean", { title = S("Cleaning"), nobody = S("Nobody is allowed to clean") })

---@param name string
---@return boolean
function labour.is_work_category(name)
	return by_name[name] ~= nil
end

---@param record WorkerRecord
---@param category string? Work that has none is for anyone.
---@return boolean
function labour.is_allowed(record, category)
	return not (record.barred and record.barred[category])
end

---Says that nobody is allowed a category of work, if the fortress has workers and that is so.
---@param fort Fortress
---@param category string?
---@return string? problem
function labour.check_allowed(fort, category)
	for _, record in ipairs(fort.workers) do
		if labour.is_allowed(record, category) then
			return nil
		end
	end
	return fort.workers[1] and by_name[category].nobody
end

---Whether none of what is left of a section is allowed to a worker. A way in is digging, whatever it leads to.
---@param record WorkerRecord
---@param section Section
---@return boolean
function labour.is_barred_from(record, section)
	local tally = section.tally
	return not labour.is_allowed(record, section.work.category)
		and (tally.left == tally.ordered or not labour.is_allowed(record, "dig"))
end

---It checks no rights. A worker who is barred from something chooses its part in the plans anew.
---@param fort Fortress
---@param record WorkerRecord
---@param category string
---@param is_allowed boolean
function labour.set_allowed(fort, record, category, is_allowed)
	assert(by_name[category], "there is no such category of work")
	local barred = table.copy(record.barred or {})
	barred[category] = not is_allowed or nil
	record.barred = next(barred) and barred or nil
	fortress.store.together(function()
		roster.save(fort, record)
	end)
	local board = labour.board(fort)
	local worker = board.workers[table.indexof(fort.workers, record)]
	if worker and not is_allowed and (worker.lease or (worker.task and worker.task.plan)) then
		board:interrupt(worker)
	end
	board.review_due = 0
	board:changed()
end
