-- Runs the cases one after another, each as a coroutine that waits on conditions.
local t = { storage = core.get_mod_storage() }

local PATIENCE = 60

local restarted = t.storage:contains("passed")
local only = core.settings:get("scenario_filter") or ""
local passed, failed = t.storage:get_int("passed"), t.storage:get_int("failed")
local cases, current, finished = {}, nil, false

local function register(name, run)
	if name:find(only, 1, true) then
		cases[#cases + 1] = { name = name, thread = coroutine.create(run) }
	end
end

function t.case(name, run)
	if not restarted then
		register(name, run)
	end
end

function t.case_after_restart(name, run)
	if restarted then
		register(name, run)
	end
end

function t.equal(actual, expected, what)
	if actual ~= expected then
		error(("%s: expected %s, got %s"):format(what or "value", dump(expected), dump(actual)), 2)
	end
end

function t.contains(text, part)
	if not tostring(text):find(part, 1, true) then
		error(("expected %s to contain %q"):format(dump(text), part), 2)
	end
end

function t.wait(what, condition)
	local deadline = core.get_us_time() + PATIENCE * 1e6
	while true do
		local result = condition()
		if result then
			return result
		elseif core.get_us_time() > deadline then
			error("gave up waiting for " .. (type(what) == "function" and what() or what), 2)
		end
		coroutine.yield()
	end
end

function t.emerge(min, max)
	local done = false
	core.emerge_area(min, max, function(_, _, remaining)
		done = remaining == 0
	end)
	t.wait("the map", function()
		return done
	end)
end

local function finish()
	finished = true
	if restarted then
		print(("%d passed, %d failed"):format(passed, failed))
	else
		t.storage:set_string("passed", tostring(passed))
		t.storage:set_int("failed", failed)
		print("restart wanted")
	end
	core.request_shutdown()
end

core.register_globalstep(function()
	current = current or table.remove(cases, 1)
	if not current then
		return finished or finish()
	end
	current.started = current.started or core.get_us_time()
	local ok, problem = coroutine.resume(current.thread)
	if not ok then
		failed = failed + 1
		print(("FAILED %s: %s"):format(current.name, debug.traceback(current.thread, problem)))
		current = nil
	elseif coroutine.status(current.thread) == "dead" then
		passed = passed + 1
		print(("ok %s (%.1f s)"):format(current.name, (core.get_us_time() - current.started) / 1e6))
		current = nil
	end
end)

return t
