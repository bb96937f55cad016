extends "support/bench_suite.gd"
## What the main thread spends on each frame while the player walks into land that is being made.
## display: required

const SECONDS := 75
## A walker that a cliff or a trunk has stopped is lifted over it.
const GUIDE := """
	player:set_armor_groups({immortal = 1})
	player:set_look_horizontal(0)
	for _, stack in ipairs({"default:pick_steel", "default:torch 99", "map:mapping_kit"}) do
		player:get_inventory():add_item("main", stack)
	end
	map.update_hud_flags(player)
	local last = -math.huge
	local function watch()
		local pos = player:get_pos()
		if not pos then return end
		if pos.z < last + 0.5 then player:set_pos(pos:offset(0, 3, 1)) end
		last = pos.z
		core.after(0.5, watch)
	end
	core.after(0.5, watch)
"""


## The game's command line.
func arguments():
	return []


func test_walking():
	Engine.max_fps = 60
	await start_game("walker", arguments())
	# Our work is rationed by the frame, and software drawing would leave very few of those.
	RenderingServer.render_loop_enabled = false
	RenderingServer.viewport_set_active(root.get_viewport_rid(), false)
	await lua(GUIDE)
	var start = session.get_body_position()
	InputSimulator.press(KEY_V)
	InputSimulator.hold(KEY_W, true)
	InputSimulator.hold(KEY_SPACE, true)
	var frames = []
	var busy = []
	var received = 0
	var end = Time.get_ticks_msec() + SECONDS * 1000
	while Time.get_ticks_msec() < end:
		await process_frame
		frames.append(session.get_frame_cpu_ms())
		var stats = session.get_stats()
		if stats.blocks_received > received or stats.blocks_unmeshed > 0:
			busy.append(frames.back())
		received = stats.blocks_received
	var walked = session.get_body_position().z - start.z
	check(walked > 120, "the player has left the first land behind")
	equal(session.get_stats().problems, PackedStringArray(), "problems")
	print("Walked %d nodes, and received %d blocks" % [walked, received])
	report("Main thread per frame (target 4 ms at p99)", frames)
	report("The same, in the frames in which blocks came or waited", busy)
