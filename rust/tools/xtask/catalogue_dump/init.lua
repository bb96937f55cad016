---Writes the list in each `catalogue` message as a line of a file, and shuts the server down.

core.register_globalstep(function()
	local lists = {}
	for i, message in ipairs(overseer.catalogue("en")) do
		lists[i] = core.decompress(core.decode_base64(core.parse_json(message).data), "zstd")
	end
	core.safe_file_write(core.get_worldpath() .. "/catalogue.jsonl", table.concat(lists, "\n"))
	core.request_shutdown()
end)
