-- Runs the cases in order, a few at once, each as a coroutine that waits on conditions.
local t = { storage = core.get_mod_storage(), arenas = {} }

local PATIENCE, AT_ONCE = 60, 4
local STEP = tonumber(core.settings:get("dedicated_server_step"))

-- The modpack is told that no step was late, so that on a slow machine a case still sees each stage of the work.
for i, callback in ipairs(core.registered_globalsteps) do
	if core.callback_origins[callback].mod == "fortress" then
		core.registered_globalsteps[i] = function(dtime)
			return callback(math.min(dtime, STEP))
		end
		core.callback_origins[core.registered_globalsteps[i]] = core.callback_origins[callback]
	end
end

-- The first run ends with a clean stop, and the second is killed. A file keeps the score, since mod storage
-- may lose its last seconds.
local SCORE = core.get_worldpath() .. "/score"
local file = io.open(SCORE)
local run, passed, failed = unpack(core.deserialize(file and file:read("*a") or "return {1, 0, 0}"))
local only = (core.settings:get("scenario_filter") or ""):split("|")
local cases, active, finished = {}, {}, false

local function is_chosen(name)
	for _, part in ipairs(only) do
		if name:find(part, 1, true) then
			return true
		end
	end
	return not only[1]
end

local function registrar(its_run, alone)
	return function(name, body)
		if its_run == run and is_chosen(name) then
			cases[#cases + 1] = { name = name, thread = coroutine.create(body), alone = alone, arenas = {} }
		end
	end
end

-- A case runs alone if it replaces something global, or depends on the one before.
t.case, t.case_alone = registrar(1, false), registrar(1, true)
t.case_after_restart, t.case_after_kill = registrar(2, true), registrar(3, true)

-- Cases are written in English, without translation marks.
function t.plain(value)
	return type(value) == "string" and fortress.plain_text(value, "en") or value
end

function t.equal(actual, expected, what)
	actual, expected = t.plain(actual), t.plain(expected)
	if actual ~= expected then
		error(("%s: expected %s, got %s"):format(what or "value", dump(expected), dump(actual)), 2)
	end
end

-- For long texts: shows only where they first differ.
function t.same_text(actual, expected)
	local same = 0
	while same < #expected and actual:byte(same + 1) == expected:byte(same + 1) do
		same = same + 1
	end
	t.equal(actual:sub(math.max(1, same - 60), same + 30), expected:sub(math.max(1, same - 60), same + 30))
end

function t.contains(text, part)
	text, part = t.plain(text), t.plain(part)
	if not tostring(text):find(part, 1, true) then
		error(("expected %s to contain %q"):format(dump(text), part), 2)
	end
end

function t.wait(what, condition)
	local deadline = fortress.budget.now() + PATIENCE
	while true do
		local result = condition()
		if result then
			return result
		elseif fortress.budget.now() > deadline then
			error("gave up waiting for " .. (type(what) == "function" and what() or what), 2)
		end
		coroutine.yield()
	end
end

-- Replaces fields of a table while `body` runs, which may wait.
function t.replacing(owner, fields, body)
	local originals = {}
	for name, value in pairs(fields) do
		originals[name], owner[name] = owner[name], value
	end
	local ok, problem = pcall(body)
	for name, value in pairs(originals) do
		owner[name] = value
	end
	assert(ok, problem)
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

-- Whatever any case has the modpack save must be fit to read back.
local log = core.log
function core.log(level, ...)
	if level == "error" and tostring(...):find("was not saved", 1, true) then
		failed = failed + 1
		print("FAILED " .. ...)
	end
	return log(level, ...)
end

local function finish()
	finished = true
	core.safe_file_write(SCORE, core.serialize({ run + 1, passed, failed }))
	print(({ "restart wanted", "kill wanted", ("%d passed, %d failed"):format(passed, failed) })[run])
	if run ~= 2 then
		core.request_shutdown()
	end
end

-- Cancels what a case has left, so that its fortresses go dormant, unless it is wanted after the server stops.
local function tidy()
	for _, arena in ipairs(t.arenas) do
		arena:set_online(false)
		for _, plan in ipairs(arena.keeps_working and {} or labour.plans(arena.fort)) do
			labour.remove_plan(arena.fort, plan.id)
		end
	end
end

-- Returns whether the case has ended.
local function resume(case)
	case.started, t.arenas = case.started or core.get_us_time(), case.arenas
	local ok, problem = coroutine.resume(case.thread)
	if not ok then
		failed = failed + 1
		print(("FAILED %s: %s"):format(case.name, debug.traceback(case.thread, problem)))
	elseif coroutine.status(case.thread) == "dead" then
		passed = passed + 1
		print(("ok %s (%.1f s)"):format(case.name, (core.get_us_time() - case.started) / 1e6))
	else
		return false
	end
	tidy()
	return true
end

core.register_globalstep(function()
	if cases[1] and (not active[1] or (#active < AT_ONCE and not active[1].alone and not cases[1].alone)) then
		table.insert(active, table.remove(cases, 1))
	elseif not active[1] and not finished then
		finish()
	end
	for i = #active, 1, -1 do
		if resume(active[i]) then
			table.remove(active, i)
		end
	end
end)

return t
