-- The mods of fortress life may use only the names that docs/lua-api.md gives.
local t = ...

local MODS =
	{ "rooms", "miasma", "traffic", "devices", "defence", "officers", "industry", "needs", "agriculture", "scouting" }
local ROOTS = { fortress = true, labour = true }
-- A variable is taken to be one of these objects if its name ends so, or if it is annotated with the type.
local OBJECT_TYPES = {
	worker = "Worker",
	record = "WorkerRecord",
	fort = "Fortress",
	knowledge = "Knowledge",
	cell = "Cell",
	plan = "Plan",
	chest = "Chest",
}

local function read(path)
	local file = assert(io.open(path))
	local text = file:read("*a")
	file:close()
	return text
end

-- Mod security lets other mods' files be read only while mods load.
local sources = {}
local function read_sources(path, label)
	for _, name in ipairs(core.get_dir_list(path, false)) do
		if name:match("%.lua$") then
			sources[label .. "/" .. name] = read(path .. "/" .. name)
		end
	end
	for _, name in ipairs(core.get_dir_list(path, true)) do
		read_sources(path .. "/" .. name, label .. "/" .. name)
	end
end
for _, mod in ipairs(MODS) do
	read_sources(core.get_modpath(mod), mod)
end

-- Iterates over names such as `a.b:c`, each as the list of its words.
local function each_chain(text)
	local next_chain = text:gmatch("[%a_][%w_.:]*")
	return function()
		local chain = next_chain()
		return chain and chain:split("[.:]", false, -1, true)
	end
end

-- The page's whole names, such as "labour.zones.of", and its pairs of words, such as "worker.hurt".
local documented = {}
local page = read(core.get_modpath(core.get_current_modname()) .. "/lua-api.md")
for words in each_chain(page) do
	documented[table.concat(words, ".")] = true
	for i = 2, #words do
		documented[words[i - 1] .. "." .. words[i]] = true
	end
end
for code in page:match("## Game adapters(.-)\n## "):gmatch("`([%l_]+)") do
	documented["fortress.game." .. code] = true
end

-- Finds lines such as `local budget, zones = fortress.budget, labour.zones`. It returns what each name stands for, and
-- the code without those values.
local function extract_aliases(code)
	local aliases = {}
	local rest = code:gsub("local ([%w_, ]+) =%s+([%w_., ]+)\n", function(names, values)
		names, values = names:split(", "), values:split(", ")
		for i, value in ipairs(values) do
			if names[i] and (ROOTS[value] or ROOTS[value:match("^([%w_]+)%.[%w_]+$")]) then
				aliases[names[i]] = value
				values[i] = "nil"
			end
		end
		return table.concat(values, ", ") .. "\n"
	end)
	return aliases, rest
end

local function object_kind(variable, source)
	for kind, type_name in pairs(OBJECT_TYPES) do
		local is_named_so = variable == kind or variable:match("_" .. kind .. "$")
		if is_named_so or source:find("@param " .. variable .. " " .. type_name .. "%f[^%w%[]") then
			return kind
		end
	end
end

local function private_names(source)
	local aliases, code = extract_aliases(source:gsub('"[^"\n]*"', '""'):gsub("%s*%-%-[^\n]*", ""))
	local found = {}
	for words in each_chain((code:gsub("%.%.", " "))) do
		if ROOTS[words[1]] or (aliases[words[1]] and words[2]) then
			words[1] = aliases[words[1]] or words[1]
			local name = table.concat(words, ".")
			if not documented[name] then
				found[name] = true
			end
		else
			for i = 2, #words do
				local kind = object_kind(words[i - 1], source)
				if kind and not documented[kind .. "." .. words[i]] then
					found[kind .. "." .. words[i]] = true
				end
			end
		end
	end
	local names = {}
	for name in pairs(found) do
		table.insert(names, name)
	end
	table.sort(names)
	return table.concat(names, " ")
end

t.case("public names: the check finds private ones, through aliases and annotations too", function()
	local sample = [[
		local zones, budget = labour.zones, fortress.budget
		---@param prey Worker
		local function bite(prey, worker)
			prey.body:remove() -- labour.comment
			budget.hurry(labour.secret(worker.fort.litter), zones.of(worker.fort, "labour.text"))
			return worker:activity() .. worker.record.colour .. worker.record.name
		end
	]]
	t.equal(private_names(sample), "fort.litter fortress.budget.hurry labour.secret record.colour worker.body")
end)

t.case("public names: the mods of fortress life use no others", function()
	assert(sources["officers/init.lua"], "no sources were read")
	local problems = {}
	for file, source in pairs(sources) do
		local names = private_names(source)
		if names ~= "" then
			table.insert(problems, file .. ": " .. names)
		end
	end
	table.sort(problems)
	assert(#problems == 0, "docs/lua-api.md does not name these:\n" .. table.concat(problems, "\n"))
end)
