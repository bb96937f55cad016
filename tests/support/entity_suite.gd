extends "suite.gd"
## The base of the entity suites: a renderer and a camera that face +z, high in the air.

## Where objects are put, in Godot's axes.
const SPOT := Vector3(4, 200, -8)
const ARM := '{visual = "mesh", mesh = "troupe_arm.x", textures = {"[fill:1x1:red"}}'

var entities := EntityRenderer.new()
var camera := Camera3D.new()


func start():
	session = await join(new_session(), "watcher")
	entities.session = session
	root.add_child(entities)
	root.add_child(camera)
	camera.position = SPOT + Vector3(0, 0, 6)
	await freeze_body()
	await lua(
		"""
		player:set_pos(vector.new(4, 200, 2))
		troupe.spot = vector.new(4, 200, 8)
		core.emerge_area(troupe.spot, troupe.spot, function() troupe.ready = true end)
		"""
	)
	await until("the air is generated", func(): return await lua("return troupe.ready == true"))


func actor(id):
	for each in entities.get_actors():
		if each.get_meta("object_name") == "troupe:" + id:
			return each
	return null


## Runs Lua in which each of the troupe's objects goes by its name.
func direct(code):
	return await lua(
		"setfenv(1, setmetatable(table.copy(troupe.objects), {__index = _G})) %s" % code
	)


func add(id, properties, code = ""):
	await lua('local o = troupe.add("%s", troupe.spot, %s) %s' % [id, properties, code])
	await until(id + " shows", func(): return actor(id) != null and actor(id).visible)
	return actor(id)


func clear():
	await lua("troupe.clear()")
	await until("only the player is left", func(): return entities.get_actors().size() == 1)
