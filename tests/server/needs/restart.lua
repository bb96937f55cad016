local t = ...

t.case("restart: two fortresses are saved, one of them as it was before there were needs", function()
	local hungry = t.arena.camp(1, { "default:goldblock 9" })
	hungry:set_hunger(1.6)
	hungry:set_online(true)
	hungry:await_row("wealth", "In 0.")
	hungry:set_online(false)
	hungry:await_rounds(1)
	t.storage:set_string("hungry", hungry.name)
	t.storage:set_string("tables", hungry:table("wealth") .. hungry:table("needs"))

	local old = t.arena.camp(1, { "farming:bread 5" })
	old:await_rounds(1)
	t.equal(old:entry("This is new"), nil, "news for a new fortress")
	fortress.store.delete("needs:" .. old.fort.id)
	t.storage:set_string("old", old.name)
end)

t.case_after_restart(
	"restart: hunger and a warning last, and an older fortress is told what is new and has time",
	function()
		local hungry, old = t.arena.of(t.storage:get("hungry")), t.arena.of(t.storage:get("old"))
		hungry:set_online(false)
		old:set_online(false)
		labour.keep_awake(hungry.fort)
		old:await_page("Nobody gets hungry for 3 more days of play")
		hungry:await_rounds(1)
		t.equal(hungry:table("wealth") .. hungry:table("needs"), t.storage:get("tables"))
		t.equal(hungry:wake().pace, 0.85)
		t.equal(hungry:entry("This is new"), nil)

		t.contains(old:table("needs"), "Hunger begins | In 3 days")
		old:set_online(true)
		old:await_row("needs", "Hunger begins | In 2.")
		t.equal(old:hunger(), 0)
		needs.state_of(old.fort).grace = 1
		old:wait("hunger to begin", function()
			return old:hunger() > 0 and not old:entry("This is new")
		end)
		t.equal(table.concat(fortress.store.kept, " "), "", "the unreadable records")
	end
)
