---A worker's sheet.

local S = fortress.S
local roster = fortress.roster

-- A page may name two workers, and its text is limited.
local NAME_BYTES = 32

---@param fort Fortress
---@param record WorkerRecord
---@param typed string
---@return boolean ok
---@return string reason
local function rename(fort, record, typed)
	local name, problem = fortress.typed_name(typed)
	if not name then
		return false, assert(problem)
	elseif name == "" or #name > NAME_BYTES then
		return false, S("A worker's name has 1 to @1 letters, or fewer in some scripts", NAME_BYTES)
	elseif name ~= record.name and fortress.is_worker_name_taken(fort, name) then
		return false, S("Another worker is called @1", name)
	end
	local old = record.name
	record.name = name
	fortress.store.together(function()
		roster.save(fort, record)
	end)
	local worker = labour.live_workers(fort)[table.indexof(fort.workers, record)]
	if worker and worker.body.object then
		worker.body.object:set_properties({ nametag = name })
	end
	return true, S("@1 is now called @2", old, name)
end

---@param fort Fortress
---@param record WorkerRecord
---@return SheetAction[]
local function list_actions(fort, record)
	local actions = {
		{
			id = "rename",
			title = S("Rename"),
			prompt = S("Name"),
			text = record.name,
			act = function(reply, text)
				reply(rename(fort, record, text))
			end,
		},
	}
	for _, category in ipairs(labour.work_categories) do
		table.insert(actions, {
			id = "allow:" .. category.name,
			title = category.title,
			group = S("Allowed work"),
			on = labour.is_allowed(record, category.name),
			act = function(reply, is_allowed)
				labour.set_allowed(fort, record, category.name, is_allowed)
				reply(true, "")
			end,
		})
	end
	return actions
end

fortress.register_sheet("worker", {
	rank = 0,
	-- Workers move, so a client names the one that it drew under the pointer.
	find = function()
		return {}
	end,
	describe = function(fort, id)
		local record = roster.find(fort, id)
		if not record then
			return nil
		end
		local entry = labour.workers(fort)[table.indexof(fort.workers, record)]
		return {
			title = record.name,
			subtitle = entry.activity,
			worker = id,
			colour = record.colour,
			pos = record.pos,
			facts = {
				{ label = S("Health"), percent = 100 * record.health / roster.FULL_HEALTH },
				{ label = S("Vigour"), percent = entry.vigour },
				{ label = S("Tools"), text = roster.describe_tools(record, "\n") },
			},
			items_title = next(record.items) and S("Carrying") or S("Carrying nothing"),
			items = record.items,
			actions = list_actions(fort, record),
		}
	end,
})
