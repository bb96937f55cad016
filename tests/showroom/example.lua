-- cargo xtask showroom --scene tests/showroom/example.lua

local function pool(stage)
	stage.floor()
	stage.fill(-2, -1, -2, 2, -1, 2, "default:water_source")
	stage.fill(-2, -2, -2, 2, -2, 2, "default:sand")
	stage.set(3, 0, 0, "default:torch", 1)
	stage.spawn(0, -0.3, 0, "boats:boat")
end

local camera, middle = { x = -3, y = 3, z = -6 }, { x = 0, y = 0, z = 0 }
return {
	{ name = "pool-noon", build = pool, camera = camera, look_at = middle },
	{ name = "pool-night", build = pool, camera = camera, look_at = middle, time = 0 },
}
