-- Checks and waiting for the small server scenarios, each of which has a link to this file.
local scenario = {}

local PATIENCE = 120
local STATE_FILE = core.get_worldpath() .. "/scenario"

local function load_state()
	local file = io.open(STATE_FILE)
	if not file then
		return { run = 0, passed = 0, failed = 0 }
	end
	local saved = core.deserialize(file:read("*a"))
	file:close()
	return saved
end

-- This outlives restarts and kills, and a scenario may add fields to it. `run` counts the server's starts.
local state = load_state()
state.run = state.run + 1
scenario.state = state

local function save_state()
	core.safe_file_write(STATE_FILE, core.serialize(state))
end

function scenario.equal(actual, expected, what)
	if actual == expected then
		state.passed = state.passed + 1
	else
		state.failed = state.failed + 1
		print(("FAILED in run %d, %s: expected %s, got %s"):format(state.run, what, dump(expected), dump(actual)))
	end
end

function scenario.wait(what, condition)
	local deadline = fortress.budget.now() + PATIENCE
	while not condition() do
		assert(fortress.budget.now() < deadline, "gave up waiting for " .. what)
		coroutine.yield()
	end
end

function scenario.pass(seconds)
	local deadline = fortress.budget.now() + seconds
	scenario.wait("the time to pass", function()
		return fortress.budget.now() >= deadline
	end)
end

function scenario.emerge(min, max)
	local is_emerged = false
	core.emerge_area(min, max, function(_, _, remaining)
		is_emerged = remaining == 0
	end)
	scenario.wait("the map", function()
		return is_emerged
	end)
end

function scenario.finish_plans(fort)
	local function is_all_done()
		for _, plan in ipairs(labour.plans(fort)) do
			if plan.state ~= "Done" then
				return false
			end
		end
		return true
	end
	scenario.wait("every plan to be done", is_all_done)
end

local function describe_error(thread, problem)
	local text = debug.traceback(thread, problem)
	for _, fort in ipairs(fortress.all) do
		text = text .. "\n" .. dump(labour.plans(fort))
	end
	return text
end

---Runs `body` over as many steps as it waits for. It returns "restart wanted", "kill wanted", or nil at the end.
function scenario.run(body)
	local thread = coroutine.create(body)
	core.register_globalstep(function()
		if coroutine.status(thread) == "dead" then
			return
		end
		local ok, wish = coroutine.resume(thread)
		if not ok then
			scenario.equal(describe_error(thread, wish), nil, "an error")
			wish = nil
		end
		if coroutine.status(thread) == "dead" then
			save_state()
			print(wish or ("%d passed, %d failed"):format(state.passed, state.failed))
			if wish ~= "kill wanted" then
				core.request_shutdown()
			end
		end
	end)
end

return scenario
