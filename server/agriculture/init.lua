agriculture = {}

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
	"woods",
	"crews",
	"rounds",
}) do
	dofile(("%s/%s.lua"):format(path, file))
end
