extends Logger
## Keeps the errors and warnings that are logged while it is added.

var lines := []


func _log_error(_function, _file, _line, code, rationale, _editor_notify, _type, _backtraces):
	lines.append(code + " " + rationale)


## Takes the lines so far.
func take():
	var taken = lines
	lines = []
	return taken
