extends "support/bench_suite.gd"
## The tiled channel beside version 1: its bytes, its blank frames, and a fully known 256 by 256.

const ROUNDS := 11
const PAN_FRAMES := 600
## Knowing a strip of the claim, from well under the ground to well over it.
const REVEAL := """
	local fort = fortress.of('owner')
	local min, max, y = fort.claim.min, fort.claim.max, fort.home.y
	for z = min.z + arg * 4, min.z + arg * 4 + 3 do for x = min.x, max.x do
		for level = y - 16, y + 15 do
			if fortress.sight.discover(fort, x, level, z).unknown then return false end
		end
	end end
	return true
"""
const EMERGE := """
	local fort = fortress.of('owner')
	local min, max, y = fort.claim.min, fort.claim.max, fort.home.y
	probe.is_emerged = false
	local low, high = vector.new(min.x, y - 16, min.z), vector.new(max.x, y + 15, max.z)
	core.emerge_area(low, high, function(_, _, left)
		probe.is_emerged = left == 0
	end)
"""

var home: Vector3i
## Version 1, and then tiles.
var views = []


func add_view(player, use_tiles):
	var opened = OverseerView.new()
	opened.session = await join(new_session(), player)
	opened.use_tiles = use_tiles
	root.add_child(opened)
	opened.size = Vector2(1280, 720)
	await lua("assert(fortress.members.set_role('owner', arg, 'viewer'))", player)
	opened.session.send_chat("/fortress join")
	views.append(opened)


## Until the server's hello.
func open(opened):
	opened.session.send_chat("/overseer")
	await until("it opens", opened.is_ready)


func close(opened):
	opened.leave()
	await until("it closes", func(): return opened.session.get_hud_text("dorfcraft:overseer") == "")


func compare(what, figures, target):
	var ratio = float(figures[0]) / figures[1]
	var verdict = "met" if ratio >= target else "MISSED"
	print(
		(
			"%s: version 1 %d, tiles %d, 1/%.0f (target 1/%d), %s"
			% ([what] + figures + [ratio, target, verdict])
		)
	)


func received():
	return views.map(func(opened): return opened.get_received_bytes())


func test_bytes():
	home = await embark_bare()
	await add_view("old", false)
	await add_view("new", true)
	var pos = {"x": home.x, "y": home.y, "z": home.z}
	await lua("for _, who in ipairs(core.get_connected_players()) do who:set_pos(arg) end", pos)
	await create_timer(12.0).timeout

	var first = []
	for opened in views:
		await open(opened)
		var before = opened.get_received_bytes()
		await until("its first layer", opened.is_live)
		first.append(opened.get_received_bytes() - before)
	compare("Bytes for the first view", first, 10)
	await create_timer(5.0).timeout
	var before = received()
	print(
		"Bytes by 5 s later, with the levels and ground sent ahead: version 1 %d, tiles %d" % before
	)
	await create_timer(60.0).timeout
	compare("Bytes for a quiet minute", [received()[0] - before[0], received()[1] - before[1]], 100)


func test_panning():
	var blank = [0, 0]
	for frame in PAN_FRAMES:
		for index in 2:
			var opened = views[index]
			opened.set_focus(Vector3(home) + Vector3(45.0 * sin(frame / 50.0), 0, 0))
			blank[index] += int(
				not (opened.has_layer() and opened.is_point_drawn(opened.get_focus()))
			)
		await process_frame
	print(
		"Blank frames in %d of panning (target 0): version 1 %d, tiles %d" % ([PAN_FRAMES] + blank)
	)
	for opened in views:
		await close(opened)


func test_a_fully_known_claim():
	await lua(EMERGE)
	await until("the claim is generated", lua.bind("return probe.is_emerged"), 240.0)
	for strip in 64:
		check(await lua(REVEAL, strip), "a strip is known")
	# The server is saving all that.
	await create_timer(30.0).timeout
	var opened = views[1]
	var latencies = []
	var frames = []
	for round_number in ROUNDS:
		await open(opened)
		var start = Time.get_ticks_usec()
		# Through the hills, and then over most of them.
		opened.jump_to(home + Vector3i.UP * (round_number % 2) * 8)
		opened.zoom(-40)
		while not opened.is_live():
			await process_frame
			frames.append(opened.session.get_frame_cpu_ms())
		latencies.append((Time.get_ticks_usec() - start) / 1000.0)
		while opened.is_building():
			await process_frame
			frames.append(opened.session.get_frame_cpu_ms())
		var claim = await lua("return fortress.of('owner').claim")
		for corner in [claim.min, claim.max]:
			check(opened.inspect(corner.x, corner.z).node != "", "a corner is known")
		await close(opened)
	print("The first opening, with no tile encoded yet: %.0f ms" % latencies.pop_front())
	report("From hello to 256 by 256 meshed (target 1000 ms)", latencies)
	report("Main thread per frame meanwhile (target 4 ms at p99)", frames)
