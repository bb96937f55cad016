-- The server heeds only the form that it showed last, and the probe answers with a form. So this
-- is asked through the unnamed form, and answers in the chat.
core.register_on_player_receive_fields(function(player, form_name, fields)
	local name = player:get_player_name()
	if fields.forms_show then
		core.show_formspec(name, fields.forms_show, fields.text)
		return true
	elseif form_name:find("^forms:") then
		core.chat_send_player(name, form_name .. " " .. core.write_json(fields))
		return true
	end
	return false
end)
