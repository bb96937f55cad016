labour = {}

local path = core.get_modpath("labour")

for _, file in ipairs({
	"map/columns",
	"map/heap",
	"map/walk",
	"map/ground",
	"map/field",
	"map/outlook",
	"map/route",
	"map/reach",
	"crew/kit",
	"works/hazard",
	"works/dig",
	"works/build",
	"works/gather",
	"works/chest",
	"plans/plan",
	"plans/board",
	"plans/sequence",
	"plans/survey",
	"plans/safety",
	"crew/supply",
	"plans/way_in",
	"plans/review",
	"plans/orders",
	"plans/tools",
	"plans/reports",
	"crew/health",
	"crew/puppet",
	"crew/footing",
	"crew/doors",
	"crew/errands",
	"crew/worker",
	"crew/dispatch",
	"crew/foreman",
	"clock",
}) do
	dofile(("%s/%s.lua"):format(path, file))
end
