class_name OverseerDebugText
extends Label
## The frame rate, and where the player is if the server allows that.

# TRANSLATE
const WAYS: Array[String] = ["north (+z)", "west (−x)", "south (−z)", "east (+x)"]


func describe(session: GoannaSession, pointed: Dictionary, may_locate: bool) -> void:
	var lines: PackedStringArray = [
		tr("%d frames a second  |  range %d") % [Engine.get_frames_per_second(), session.view_range]
	]
	if may_locate:
		var at: Vector3 = session.get_body_position()
		var angles: Vector3 = session.get_eye_transform().basis.get_euler() * 180.0 / PI
		var yaw: float = fposmod(angles.y, 360.0)
		var way: String = tr(WAYS[roundi(yaw / 90.0) % WAYS.size()])
		lines.append(
			(
				tr("At %.1f, %.1f, %.1f  |  facing %s  |  yaw %.1f°, pitch %.1f°")
				% [at.x, at.y, at.z, way, yaw, angles.x]
			)
		)
		if pointed.type != "nothing":
			var what: String = pointed.name.left(100) if pointed.name else tr("an entity")
			if pointed.type == "node":
				what = tr("%s at %s") % [what, pointed.under]
			lines.append(tr("Pointing at %s") % what)
	text = "\n".join(lines)
