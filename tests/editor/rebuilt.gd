@tool
extends RefCounted
## Stands in for a new build of the library, by changing one text in a copy of it.

const LIBRARY := "res://addons/overseer/bin/liboverseer.so"


static func replace(old, new):
	var path = ProjectSettings.globalize_path(LIBRARY)
	# It writes a new file and renames that, as `cargo xtask install` does.
	OS.execute("env", ["LC_ALL=C", "sed", "-i", "s/%s/%s/g" % [old, new], path])
