-- The files are sine tones of our own: `tone` and `left` (stereo) of 440 Hz for half a second,
-- `pair` of 300 or 600 Hz, and `long` of 500 Hz for 20 seconds. `damaged` is no sound at all.
-- The sounds named below are silent until a suite sends files for them.

core.register_node("sounds:floor", {
	tiles = { "[fill:1x1:#888" },
	groups = { not_in_creative_inventory = 1, oddly_breakable_by_hand = 3 },
	sounds = {
		footstep = "sounds_step",
		dig = "sounds_dig",
		dug = "sounds_dug",
		place = "sounds_place",
		place_failed = "sounds_refused",
	},
})

core.register_craftitem("sounds:rattle", {
	inventory_image = "[fill:1x1:#888",
	groups = { not_in_creative_inventory = 1 },
	sound = { punch_use = "sounds_use", punch_use_air = "sounds_swing" },
	on_use = function() end,
})

core.register_entity("sounds:walker", {
	initial_properties = { physical = false, pointable = false, static_save = false },
})
