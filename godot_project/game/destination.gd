class_name Destination
extends RefCounted
## A local world or a server, and who to be there. Its password is kept only for reconnecting.

## What to call it on the screen.
var title: String = ""
## A local world's folder, or empty for a server.
var world: String = ""
var address: String = ""
var port: int = Options.DEFAULT_PORT
## In a local world, empty for its first player.
var player_name: String = ""
## In a local world, empty for the world's key.
var password: String = ""
## Whether to list it among the recent servers once it has let us in.
var is_remembered: bool = false


## An address as people write it, with its port unless that is the usual one.
static func written(host: String, number: int) -> String:
	if number == Options.DEFAULT_PORT:
		return host
	return ("[%s]:%d" if ":" in host else "%s:%d") % [host, number]


func is_local() -> bool:
	return not world.is_empty()
