industry = {}

local S = fortress.S

industry.CATEGORY = "craft"
labour.register_work_category(industry.CATEGORY, { title = S("Crafting"), nobody = S("Nobody is allowed to craft") })

local path = core.get_modpath("industry")

for _, file in ipairs({
	"recipes",
	"costs",
	"sources",
	"fuel",
	"mixing",
	"chain",
	"land",
	"workshops",
	"bench",
	"furnace",
	"standing_orders",
	"schedule",
	"camp",
	"duty",
	"proposals",
	"supplier",
	"item_search",
	"filters",
	"tables",
	"sheets",
	"commands",
}) do
	dofile(("%s/%s.lua"):format(path, file))
end

-- Some games add recipes as late as `on_mods_loaded`, and this still comes before any work.
core.after(0, function()
	industry.recipes.read()
	industry.sources.read()
	industry.fuel.read()
end)
