std = "luajit"
max_line_length = 120
globals = { "fortress", "labour", "overseer", "rooms", "miasma", "devices", "defence", "officers", "industry", "needs", "agriculture" }
read_globals = {
	"core",
	"vector",
	"dump",
	"ItemStack",
	"PcgRandom",
	"SecureRandom",
	"VoxelArea",
	"VoxelManip",
	table = { fields = { "copy", "indexof", "insert_all", "key_value_swap", "keyof" } },
}

-- A local server's mod stands in for some of the engine's functions.
files["rust/luanti/local-server/mod"] = { globals = { "core" } }
-- These wrap functions of the engine.
for _, file in ipairs({ "fortress/loader", "fortress/protection", "fortress/rollback", "labour/workers/belongings" }) do
	files["server/" .. file .. ".lua"] = { globals = { "core" } }
end
-- Tests replace engine hooks such as core.is_protected.
files["tests"] = { globals = { "core" } }
files["tests/server/modpack"] = { read_globals = { "tnt" } }
files["tests/mods/probe"] = { globals = { "probe" } }
files["tests/mods/workload"] = { globals = { "workload" } }
files["tests/mods/troupe"] = { globals = { "troupe" } }
files["tests/mods/course"] = { globals = { "course" } }
files["tests/mods/mine"] = { globals = { "mine" } }
