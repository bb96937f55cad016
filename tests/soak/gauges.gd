extends RefCounted
## Readings of what a long run could leak, and whether each has stayed flat.

## How much the last third's median may exceed the second third's. The first fills the caches.
## In play, much of it is the terrain that happens to be loaded.
const IN_PLAY := {
	"resident_mib": 20,
	"godot_mib": 12,
	"threads": 0,
	"files": 1,
	"objects": 300,
	"orphans": 0,
	"resources": 2,
	"server_mib": 20,
	"lua_mib": 1.5,
}
## With no world, any growth is a leak. Only the relay's sockets come and go.
const IN_THE_MENU := {"godot_mib": 0.5, "objects": 4, "orphans": 0, "resources": 0}

var allowed: Dictionary

var _readings := []


func _init(margins):
	allowed = margins


## Of this process and its server. The operating system's figures are Linux's.
func read(lua_mib = NAN):
	var server_pid = FileAccess.get_file_as_string(OS.get_environment("OVERSEER_SERVER_PID_FILE"))
	var reading = {
		"resident_mib": _resident_mib("self"),
		"godot_mib": Performance.get_monitor(Performance.MEMORY_STATIC) / 1048576.0,
		"threads": DirAccess.get_directories_at("/proc/self/task").size(),
		"files": _count_entries("/proc/self/fd"),
		"objects": Performance.get_monitor(Performance.OBJECT_COUNT),
		"orphans": Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT),
		"resources": Performance.get_monitor(Performance.OBJECT_RESOURCE_COUNT),
		"server_mib": _resident_mib(server_pid.strip_edges()),
		"lua_mib": lua_mib,
	}
	_readings.append(reading)
	return ", ".join(reading.keys().map(func(key): return "%s %.1f" % [key, reading[key]]))


## The median of a gauge in each third of the run.
func thirds(gauge):
	var median = func(third):
		var count = _readings.size()
		var part = _readings.slice(count * third / 3, count * (third + 1) / 3)
		var values = part.map(func(reading): return snappedf(reading[gauge], 0.1))
		values.sort()
		return values[values.size() / 2]
	return range(3).map(median)


func _resident_mib(process):
	var status = FileAccess.open("/proc/%s/status" % process, FileAccess.READ)
	while not status.eof_reached():
		var line = status.get_line()
		if line.begins_with("VmRSS:"):
			return line.to_int() / 1024.0
	return NAN


func _count_entries(folder):
	return DirAccess.get_files_at(folder).size() + DirAccess.get_directories_at(folder).size()
