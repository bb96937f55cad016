-- Lays out a fortress's plots and chests, in proportion to its workers. It reads the map and not what the fortress
-- knows, so that every run on a site has the same plots.
local site = {}
workload.site = site

site.MATERIAL = "default:stonebrick"

local PLOT_WIDTH = 13
-- Ground is looked for this far above and below home.
local RELIEF = 16
local WORKERS_PER_CHEST, BRICK_STACKS_PER_CHEST = 4, 4

---The cell above the ground of a column, or nil if that is under water or out of range.
local function surface(column)
	local top, bottom = column:offset(0, RELIEF, 0), column:offset(0, -RELIEF, 0)
	core.load_area(bottom, top)
	for y = top.y, bottom.y, -1 do
		local def = core.registered_nodes[core.get_node(vector.new(column.x, y, column.z)).name]
		local is_ground = def.walkable and not def.groups.tree and not def.groups.leaves
		if def.liquidtype ~= "none" or (is_ground and y == top.y) then
			return nil
		elseif is_ground then
			return vector.new(column.x, y + 1, column.z)
		end
	end
end

local function list_plots(home, rings)
	local columns = {}
	for x = -rings, rings do
		for z = -rings, rings do
			if x ~= 0 or z ~= 0 then
				table.insert(columns, { x = x, z = z, distance = math.sqrt(x * x + z * z), number = #columns })
			end
		end
	end
	table.sort(columns, function(a, b)
		if a.distance ~= b.distance then
			return a.distance < b.distance
		end
		return a.number < b.number
	end)
	local plots = {}
	for _, column in ipairs(columns) do
		plots[#plots + 1] = surface(home:offset(column.x * PLOT_WIDTH, 0, column.z * PLOT_WIDTH))
	end
	return plots
end

---Generates the land around a fortress, and calls `done` with the middles of its dry plots, nearest first.
function site.find_plots(fort, workers, done)
	local home, rings = vector.copy(fort.home), math.ceil(math.sqrt(workers) / 3) + 1
	local half_width = (rings + 1) * PLOT_WIDTH
	local reach = vector.new(half_width, RELIEF, half_width)
	core.emerge_area(home - reach, home + reach, function(_, _, remaining)
		if remaining == 0 then
			core.after(0, function()
				done(list_plots(home, rings))
			end)
		end
	end)
end

local function add_chest(fort, pos)
	core.set_node(pos, { name = "default:chest" })
	for _ = 1, BRICK_STACKS_PER_CHEST do
		core.get_meta(pos):get_inventory():add_item("main", site.MATERIAL .. " 99")
	end
	fortress.sight.discover(fort, pos.x, pos.y, pos.z)
	local problem = fortress.stock.add(fort, pos, fort.owner)
	assert(not problem, problem)
end

---Puts chests of bricks in the lanes beside the nearest plots, so that a large fortress has no farther to haul.
function site.add_chests(fort, plots)
	local wanted = math.ceil(#fort.workers / WORKERS_PER_CHEST)
	for _, plot in ipairs(plots) do
		local pos = wanted > 0 and surface(plot:offset(math.floor(PLOT_WIDTH / 2), 0, 0))
		if pos then
			add_chest(fort, pos)
			wanted = wanted - 1
		end
	end
end
