extends RefCounted
## Settings for a Luanti server that a suite starts for itself, as a host would.

const PRIVATE := """
port = %d
bind_address = 127.0.0.1
ipv6_server = false
server_announce = false
prometheus_listener_address = 127.0.0.1:0
fixed_map_seed = 42
"""


## Writes a file of `settings` and those that keep the server private. Returns its port.
static func write_settings(file: String, settings: String) -> int:
	var socket := UDPServer.new()
	socket.listen(0, "127.0.0.1")
	var free_port := socket.get_local_port()
	socket.stop()
	DirAccess.make_dir_recursive_absolute(file.get_base_dir())
	FileAccess.open(file, FileAccess.WRITE).store_string(PRIVATE % free_port + settings)
	return free_port
