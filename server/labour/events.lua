---What other mods can hear of workers. Listeners run on the main thread, often, and must be quick.

---@type table<string, function[]>
local listeners = {
	-- (worker, seconds): about twice in each labour second.
	live = {},
	-- (worker): it has arrived in another cell.
	step = {},
	-- (worker, cause): it has lost health, and is `gone` if it has died.
	hurt = {},
	-- (worker, job, pos): it has worked on the node at that position.
	stroke = {},
}

---@param event "live"|"step"|"hurt"|"stroke"
---@param listener function
function labour.register_on(event, listener)
	table.insert(assert(listeners[event], "there is no such event"), listener)
end

---@param event string
---@param worker Worker
function labour.emit(event, worker, a, b)
	local list = listeners[event]
	for i = 1, #list do
		list[i](worker, a, b)
	end
end
