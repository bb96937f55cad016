class_name Destination
extends RefCounted
## A local world or a server, and who to be there. Its password is kept only for reconnecting.

## Whether the server must have an account of the name, must not, or may.
enum Access { LOG_IN_OR_REGISTER, LOG_IN, REGISTER }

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
var access: Access = Access.LOG_IN_OR_REGISTER
## In a local world, what the player has said about the modpack.
var modpack_use: int = LuantiLocalServer.MODPACK_IF_AGREED
## Whether to list it among the recent servers once it has let us in.
var is_remembered: bool = false


## An address as people write it, with its port unless that is the usual one.
static func written(host: String, number: int) -> String:
	if number == Options.DEFAULT_PORT:
		return host
	return ("[%s]:%d" if ":" in host else "%s:%d") % [host, number]


func is_local() -> bool:
	return not world.is_empty()


## Whether going there may make an account on someone's server.
func may_register() -> bool:
	return not is_local() and access != Access.LOG_IN


## Starts joining its server.
func join(session: GoannaSession) -> void:
	match access:
		Access.LOG_IN_OR_REGISTER:
			session.connect_to_server(address, port, player_name, password)
		Access.LOG_IN:
			session.log_in_to_server(address, port, player_name, password)
		Access.REGISTER:
			session.register_on_server(address, port, player_name, password)
