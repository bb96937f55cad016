extends SceneTree
## Compiles each script named on the command line. Unlike --check-only, this resolves autoloads.


func _initialize() -> void:
	var paths: PackedStringArray = OS.get_cmdline_user_args()
	var failed: int = 0
	for path: String in paths:
		var script: GDScript = load(path)
		if script == null or not (script.can_instantiate() or script.is_abstract()):
			failed += 1
	print("%d passed, %d failed" % [paths.size() - failed, failed])
	quit()
