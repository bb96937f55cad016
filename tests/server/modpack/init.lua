local path = core.get_modpath(core.get_current_modname())

local function load(name, ...)
	return assert(loadfile(path .. "/" .. name .. ".lua"))(...)
end

local t = load("support/runner")
t.arena = load("support/arena", t)
load("support/life", t)
t.client = load("support/client", t)
load("support/tiles", t)

for _, name in ipairs({
	"sight",
	"layers",
	"tiles",
	"requests",
	"body",
	"digging",
	"building",
	"gathering",
	"safety",
	"movement",
	"items",
	"plans",
	"scheduling",
	"large_plans",
	"limits",
	"form",
	"rooms",
	"miasma",
	"traffic",
	"devices",
	"defence",
	"pages",
	"proposals",
	"roles",
	"rights",
	"strangers",
	"admin",
	"api",
	"public_names",
	"secrecy",
	"way_in",
	"embark",
	"random",
	"caches",
	"records",
	"restart_life",
	"restart",
}) do
	load(name, t)
end
