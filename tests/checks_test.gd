extends "support/checks.gd"
## The suites' own comparison can fail.
## server: none


func test_values_that_only_print_alike_differ():
	for pair in [
		[1, "1"],
		[true, "true"],
		[null, "<null>"],
		[[1, 2], "[1, 2]"],
		[Vector2i(1, 2), "(1, 2)"],
		[{"a": 1}, {"a": "1"}],
		[{"a": null}, {"b": null}],
		[[1], [1, 1]],
	]:
		check(not is_equal(pair[0], pair[1]), "%s differ" % [pair])


func test_the_kind_of_number_string_or_array_does_not_count():
	equal([1, &"a", PackedInt32Array([2]), {"b": 3}], [1.0, "a", [2.0], {"b": 3.0}], "alike")
