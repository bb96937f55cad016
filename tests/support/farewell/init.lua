local storage = core.get_mod_storage()

core.log("action", ("farewell: saved %d times"):format(storage:get_int("saves")))

core.register_on_shutdown(function()
	-- As slow as a large world, so that a server that is ended early does not count this.
	local done = core.get_us_time() + 100000
	repeat
	until core.get_us_time() > done
	storage:set_int("saves", storage:get_int("saves") + 1)
end)
