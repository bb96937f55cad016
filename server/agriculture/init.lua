agriculture = {}

local S = fortress.S

agriculture.CATEGORY = "farm"
labour.register_work_category(agriculture.CATEGORY, { title = S("Farming"), nobody = S("Nobody is allowed to farm") })

local path = core.get_modpath("agriculture")

for _, file in ipairs({
	"stores",
	"holding",
	"reports",
	"kinds",
	"watering",
	"crops",
	"fields",
	"field_table",
	"field_sheet",
	"woods",
	"crews",
	"rounds",
}) do
	dofile(("%s/%s.lua"):format(path, file))
end
