extends "support/suite.gd"
## The form that a client gets when it does not join the channel.
## setting: labour_speed = 20
## setting: needs_appetite = 0

const FORM := "overseer:plan"
## Our session joins on seeing the grant, so it is sent under another name, as if to a stock client.
const HIDE_GRANT := """
	local methods = getmetatable(player)
	local hud_add = methods.hud_add
	function methods.hud_add(self, def)
		local is_grant = def.name == "dorfcraft:overseer"
		probe.granted = probe.granted or is_grant
		def.name = is_grant and "renamed" or "renamed too"
		return hud_add(self, def)
	end
	core.register_on_modchannel_message(function() probe.spoke = true end)
"""
const GRANTS := "local count = 0 for _, hud in pairs(player:hud_get_all()) do %s end return count"

var _forms := []


func grants():
	return await lua(GRANTS % "count = count + (hud.name == 'renamed' and 1 or 0)")


## The probe answers with a form of its own, as any mod might. Closing that brings ours back.
func uncover():
	var shown = _forms.size()
	session.send_fields("probe:%d" % _calls, {"quit": "true"})
	await until("the form comes back", func(): return _forms.size() > shown)


func press(field):
	check(field == "quit" or (";%s;" % field) in _forms.back(), "the form has " + field)
	var shown = _forms.size()
	session.send_fields(FORM, {field: "true"})
	await until("the form answers " + field, func(): return _forms.size() > shown)
	return _forms.back()


func says(text, fragment):
	check(fragment in text, "the form says " + fragment)


func test_plans_without_the_channel():
	session = await join(new_session(), "stock")
	session.formspec_received.connect(
		func(form, text):
			if form == FORM:
				_forms.append(session.get_plain_text(text))
	)
	await lua(HIDE_GRANT)
	session.send_chat("/embark")
	session.send_chat("/overseer")
	await until("the form is shown", func(): return not _forms.is_empty(), 120.0)
	var home = await lua("return fortress.of('stock').home")
	check(await lua("return probe.granted"), "the grant was given too")
	equal(await lua("return player:get_physics_override().speed == 0"), true, "the body's speed")
	await uncover()
	says(_forms.back(), "level %d" % home.y)
	says(await press("cell_137"), "observed day")

	for step in 5:
		says(await press("down"), "level %d" % (home.y - step - 1))
	await press("family_2")
	says(await press("cell_140"), "First corner selected")
	says(await press("cell_142"), "No work has been issued")
	equal(await lua("return #labour.plans(fortress.of('stock'))"), 0.0, "plans before Submit")
	await uncover()
	await press("submit")
	await until("it is planned", func(): return "Excavation planned: 6 cells" in _forms.back())
	var is_dug = func():
		var code = "return core.get_node(vector.offset(arg, 5, -5, 0)).name"
		return await lua(code, home) == "air"
	await until("the far corner is dug", is_dug, 90.0)
	equal(await grants(), 1.0, "grants while it is open")
	await uncover()
	says(await press("plans"), "locate_o1")

	equal(await press("quit"), "", "the form, once closed")
	equal(await grants(), 0.0, "grants afterwards")
	equal(await lua("return player:get_physics_override().speed"), 1.0, "the body's speed")
	equal(await lua("return probe.spoke"), null, "messages on the channel")
