local t = ...

local function weight_at(arena, x, z)
	local flat = arena:overlay("traffic")
	for i = 1, #flat, 3 do
		if flat[i] == arena.home.x + x and flat[i + 1] == arena.home.z + z then
			return flat[i + 2]
		end
	end
	return 0
end

t.case("traffic counts where workers have stood and fades, and a trail follows each", function()
	local arena = t.arena.new(function(arena)
		arena:fill(4, 0, -3, 20, 2, 3, "default:stone")
		arena:plan_view(0, 0, 1, 0, "w..................")
	end)
	local worker, steps = arena:wake(), arena:record_steps()
	t.equal(arena:overlay("traffic")[1], nil)
	arena:wait_for(arena:dig(19, 0, 0, 19, 0), "Done")
	arena:settle()
	local weight = weight_at(arena, 10, 0)
	assert(weight >= 18 and weight <= 20, "there and back is not two visits: " .. weight)
	t.equal(weight_at(arena, 10, 9), 0)
	t.equal(arena:overlay("traffic", 1)[1], nil, "traffic on another level")

	-- A step of its own keeps the trail fresh, however long the settling took.
	labour.emit("step", worker)
	local entry = arena:overlay("workers")[1]
	t.equal(("%s %s %s %d"):format(entry.name, entry.activity, entry.here, #entry.trail), "Brok Idle true 24")
	for i = 1, 12 do
		t.equal(vector.new(entry.trail[2 * i - 1], arena.home.y, entry.trail[2 * i]), steps[#steps - 12 + i])
	end
	t.equal(entry.x .. " " .. entry.z, worker.record.pos.x .. " " .. worker.record.pos.z)

	local function after(seconds, check)
		local later = labour.time() + seconds
		t.replacing(labour, {
			time = function()
				return later
			end,
		}, check)
	end
	after(600, function()
		local faded = weight_at(arena, 10, 0)
		assert(math.abs(faded - weight / 2) <= 1, "half-life: " .. faded)
	end)
	after(3600, function()
		t.equal(arena:overlay("traffic")[1], nil, "traffic long ago")
	end)
end)
