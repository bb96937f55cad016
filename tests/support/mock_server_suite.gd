extends "suite.gd"
## For suites in which the probe's puppet stands for some other server of wire version 1.
##
## Its world is an 8 by 8 room with a stone floor, far from any map that the client has.

const LEVEL := 500
const ROOM := {"x0": 0, "x1": 7, "z0": 0, "z1": 7}
const CLAIM := {"min": {"x": -200, "y": 480, "z": -200}, "max": {"x": 200, "y": 520, "z": 200}}
const AIR := 1
const STONE := 2
const GRASS := 3
const UNEXPLORED := 0
const REMEMBERED := 1
const VISIBLE := 2
const WITHHELD := 4

var channel := ""
var rev := 0
## What the puppet announces beyond wire version 1.
var features := []
var summary := ""
var tables := []


func grant():
	channel = "dorfcraft:o:" + Crypto.new().generate_random_bytes(16).hex_encode()
	await lua("probe.puppet.grant(player, arg)", channel)
	await until("the client is ready", func(): return await last_heard("ready") != null)


func open(more = {}):
	await grant()
	# Each opening stands for another fortress, which has not been left anywhere.
	if game != null:
		game.settings.set_places([])
	var tools = [{"id": "inspect", "title": "Inspect"}, {"id": "dig", "title": "Dig", "height": 2}]
	var body = {"x": 4, "y": LEVEL, "z": 4}
	await say(more.merged({"t": "hello", "claim": CLAIM, "y": LEVEL, "body": body, "tools": tools}))
	return await asked_for(LEVEL)


## Returns once the client has dealt with the message.
func say(message):
	if message is Dictionary:
		message = JSON.stringify(message.merged({"v": 1}))
	await lua("probe.puppet.say(arg)", message)
	if not view.is_ready():
		return
	# Messages are handled in order, so when this one has had its effect, so has the other.
	var marker = str(Time.get_ticks_usec())
	var capabilities = {"fortress": marker, "summary": summary, "features": features}
	if not tables.is_empty():
		capabilities.tables = tables
	var pong = {"v": 1, "t": "pong", "capabilities": capabilities}
	await lua("probe.puppet.say(arg)", JSON.stringify(pong))
	await until(
		"it is handled", func(): return view.get_fortress_name() == marker or not view.is_open()
	)
	await process_frame
	await until("it is meshed", func(): return not view.is_building())


func heard(type):
	var texts = await lua("return probe.puppet.heard")
	var messages = (texts if texts else []).map(func(text): return JSON.parse_string(text))
	return messages.filter(func(message): return message.t == type)


func last_heard(type):
	return (await heard(type)).pop_back()


func asked_for(level):
	var is_asked = func():
		var request = await last_heard("view")
		return request != null and request.y == level
	await until("the client asks for level %d" % level, is_asked)
	return await last_heard("view")


func span(x0, x1, z0, z1):
	return {"x0": x0, "x1": x1, "z0": z0, "z1": z1}


func layer(request, level = LEVEL):
	rev += 1
	var all = func(value): return range(64).map(func(_index): return value)
	return {
		"t": "layer",
		"seq": request.seq,
		"rev": rev,
		"y": level,
		"rect": ROOM,
		"palette":
		[
			{"name": "default:stone", "texture": ""},
			{"name": "default:grass_3", "texture": "", "open": true}
		],
		"cells": all.call(AIR),
		"states": all.call(VISIBLE),
		"dates": all.call(3),
		"floors": all.call(STONE),
		"below": [{"cells": all.call(STONE), "states": all.call(VISIBLE)}],
	}


## Sets one column of a layer: a code and a state for its level, and the same for the floor.
func put(message, x, z, top, below):
	var index = z * 8 + x
	message.cells[index] = top[0]
	message.states[index] = top[1]
	message.floors[index] = below[0]
	message.below[0].cells[index] = below[0]
	message.below[0].states[index] = below[1]
	return message


## The middles of the upward triangles on show, in the server's coordinates.
func tops():
	var found = []
	for instance in view.get_meshes():
		var corners = instance.mesh.get_faces()
		for first in range(0, corners.size(), 3):
			var plane = Plane(corners[first], corners[first + 1], corners[first + 2])
			if plane.normal.y > 0.9:
				var middle = (corners[first] + corners[first + 1] + corners[first + 2]) / 3
				found.append((instance.global_position + middle) * Vector3(1, 1, -1))
	return found


func heights_at(x, z):
	var heights = {}
	for top in tops():
		if roundi(top.x) == x and roundi(top.z) == z:
			heights[snappedf(top.y - LEVEL, 0.01)] = true
	return heights.keys()


func actor_named(object_name):
	for actor in game.first_person.entities.get_actors():
		if actor.get_meta("object_name", "") == object_name:
			return actor
	return null
