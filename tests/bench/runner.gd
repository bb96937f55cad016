extends SceneTree
## Our side of `cargo xtask bench course`: the real game, played from outside, until it is stopped.

const GAME := preload("res://game/game.tscn")


func _initialize():
	Engine.max_fps = 60
	# Drawing in software would leave few frames, and so few reports to measure.
	RenderingServer.render_loop_enabled = false
	root.add_child(GAME.instantiate())
