"""An encounter, a party, an evening or a fight, from a laptop to a tablet and back."""

import json
from random import Random

import pytest

from sfcore.files.links import packed, unpacked
from sfcore.model.actions import Recruit
from tests.referee.party.test_party_screen import dana, encounter, evening, hurt, titles
from tests.support.table_top import TableTop

PICTURE = "data:image/png;base64,AAAA"
WAYS = ["link", "paste", "file"]


@pytest.fixture
def laptop():
    return evening()


@pytest.fixture
def tablet():
    return TableTop("library")


def link_of(top, what):
    link = top.go(f"send/{what}").tap("Copy the link").host.clipboard
    top.go("party")
    return link


def file_of(top, what):
    top.host.downloads.clear()
    (text,) = top.go(f"send/{what}").tap("Save as a file").host.downloads.values()
    top.go("party")
    return text


def visit(top, link):
    return top.go(link.partition("#")[2])


def carry(source, what, to, way="link"):
    if way == "file":
        return to.send("open-file", "sent.json.txt", file_of(source, what))
    link = link_of(source, what)
    if way == "link":
        return visit(to, link)
    wrapped = "\r\n> ".join(link[at : at + 17] for at in range(0, len(link), 17))
    return to.go("library").type("Or paste a link", f"Try (<{wrapped}>). Bye!")


def play(top):
    """All that is stored of parties, encounters and fights."""
    kinds = ("state/", "entry/", "picture/")
    items = top.host.items.items()
    return {k: v for k, v in items if k.startswith(kinds) and "000000000000" not in k}


def fights(top):
    return [each.fight for each in (top.app.state.party, *top.app.state.encounters)]


def later(top, other):
    top.host.clock = other.host.clock + 3600
    return top


def docks(top):
    return top.app.state.encounters[0].id


@pytest.mark.parametrize("way", WAYS)
def test_an_evening_is_previewed_and_then_arrives_whole(laptop, tablet, way):
    carry(laptop, "evening", tablet, way)
    assert tablet.text("arrived") == (
        "New party The party Dana, Vek New encounter Docks Thug New encounter Alley Thug"
    )
    assert play(tablet) == {}
    tablet = tablet.tap("Add it").reloaded()
    assert fights(tablet)[1:] == fights(laptop)[1:]
    assert fights(tablet)[0].characters == fights(laptop)[0].characters
    assert tablet.tap("Start Alley", "Dana", "Thug").node("field-range").attrs["value"] == "35"


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("what", ["evening", "party", "encounter"])
def test_an_identical_copy_says_so_on_either_device(laptop, tablet, way, what):
    what = docks(laptop) if what == "encounter" else what
    carry(laptop, what, tablet, way).tap("Add it")
    for top in (tablet, laptop):
        before = play(top)
        assert "already here, just the same" in carry(laptop, what, top, way).text()
        assert play(top.tap("Go to it")) == before


def test_cancelling_or_undoing_leaves_nothing(laptop, tablet):
    assert play(carry(laptop, "evening", tablet).tap("Cancel")) == {}
    carry(laptop, "evening", tablet).tap("Add it").tap("Undo", within="notice")
    assert play(tablet) == {}
    assert "No party yet" in tablet.text()


@pytest.mark.parametrize("way", ["link", "file"])
def test_the_fight_that_the_party_is_in_goes_with_the_evening(laptop, tablet, way):
    hurt(laptop.tap("Start Docks"), "Dana", 25)
    carry(laptop, "evening", tablet, way).tap("Add it", "Go to the fight")
    assert bool(tablet.app.desk.log.cursor) == (way == "file")
    assert dana(tablet.go("party").tap("End the fight")).stamina == 35


def test_a_party_alone_goes_as_it_stands_and_leaves_the_encounters_here(laptop, tablet):
    carry(laptop, "evening", tablet).tap("Add it")
    hurt(later(laptop, tablet).tap("Start Docks"), "Dana", 25)
    carry(laptop, "party", tablet).tap("Replace mine")
    assert (dana(tablet).stamina, titles(tablet)) == (35, ["Docks", "Alley"])
    assert not tablet.node("away")


def test_an_encounter_alone_joins_the_present_party(laptop):
    other = evening()
    carry(laptop, docks(laptop), other)
    assert "It joins the encounters of The party" in other.text()
    assert titles(other.tap("Add it").reloaded()) == ["Docks", "Alley", "Docks (2)"]
    assert "just the same" in carry(laptop, docks(laptop), other).text()
    assert "Thug" in other.tap("Go to it", "Start Docks (2)").text("roster")


def test_an_encounter_that_was_removed_comes_back(laptop):
    link = link_of(laptop, docks(laptop))
    laptop.tap("Docks", "Remove")
    assert "has been removed" in visit(laptop, link).text("arrived")
    assert titles(laptop.tap("Replace mine")) == ["Alley", "Docks"]


def test_an_evening_takes_no_encounter_from_another_party(laptop, tablet):
    first = carry(laptop, docks(laptop), tablet).tap("Add it").app.state.party_id
    carry(laptop, "evening", tablet).tap("Add it")
    assert (tablet.fight.title, titles(tablet)) == ("The party (2)", ["Docks", "Alley"])
    assert "just the same" in carry(laptop, "evening", tablet).text()
    tablet.go("party").send("party-choose", value=first)
    assert [each.fight.evening.party for each in tablet.app.state.encounters] == [first]


def played_on(laptop, tablet):
    carry(laptop, "evening", tablet).tap("Add it")
    hurt(later(laptop, tablet), "Dana", 25).send("encounter-file", "a.toml", encounter("Roof"))
    return laptop


@pytest.mark.parametrize("way", ["link", "file"])
def test_a_newer_copy_says_what_differs_and_replacing_can_be_undone(laptop, tablet, way):
    played_on(laptop, tablet)
    before = play(tablet)
    shown = carry(laptop, "evening", tablet, way).text("arrived")
    for said in ("is newer", "Dana: Stamina 60 of 60 → 35 of 60", "Encounters added: Roof"):
        assert said in shown
    tablet.tap("Replace mine")
    assert (dana(tablet).stamina, titles(tablet)) == (35, ["Docks", "Alley", "Roof"])
    assert play(tablet.tap("Undo", within="notice")) == before
    assert dana(tablet).stamina == 60

    # It is also a step in the party's own log, which outlasts the notice.
    tablet = carry(laptop, "evening", tablet, way).tap("Replace mine").reloaded()
    assert dana(tablet.tap("Undo")).stamina == 60


def test_a_copy_is_dated_by_its_last_change_and_not_by_its_arrival(laptop, tablet):
    old = link_of(laptop, "party")
    hurt(later(laptop, laptop), "Dana", 25)
    visit(later(tablet, laptop), old).tap("Add it")
    assert "is newer" in carry(laptop, "party", tablet).text("arrived")
    assert "is older" in visit(tablet.tap("Replace mine"), old).text("arrived")


@pytest.mark.parametrize("way", ["link", "file"])
def test_a_copy_that_is_kept_has_its_own_name_encounters_and_fight(laptop, tablet, way):
    played_on(laptop, tablet).tap("Start Docks")
    before = play(tablet)
    carry(laptop, "evening", tablet, way).tap("Keep both")
    assert play(tablet).items() >= before.items()
    assert tablet.fight.title.startswith("The party (copy of ")
    assert "kept this copy already" in carry(laptop, "evening", tablet, way).text()
    tablet.go("party").tap("End the fight")
    while tablet.app.desk.log.cursor:
        assert {e.fight.evening.party for e in tablet.app.state.encounters} <= {tablet.app.desk.id}
        tablet.send("undo")
    assert play(tablet).items() >= before.items()


def exported(top):
    top.host.downloads.clear()
    (text,) = top.send("export-fight").host.downloads.values()
    return text


def test_an_exported_fight_replaces_with_its_log_or_is_kept_beside(tablet):
    laptop = TableTop().open_scenario(encounter("Docks"))
    tablet.send("open-file", "docks.json", exported(laptop)).tap("Add it", "End turn", "End turn")
    before = play(tablet)
    hurt(later(laptop, tablet), "Thug", 5)
    tablet.send("open-file", "docks.json", exported(laptop))
    assert "Turn 3 → 1 Thug: Stamina 45 of 45 → 40 of 45" in tablet.text("arrived")
    tablet.tap("Replace mine")
    assert len(tablet.reloaded().app.desk.log) == len(laptop.app.desk.log)
    assert [h.title for h in tablet.app.store.fights.values() if h.deleted] == ["Docks (replaced)"]
    assert play(tablet.tap("Undo", within="notice")) == before
    tablet.send("open-file", "docks.json", exported(laptop)).tap("Keep both")
    assert sorted(t[:14] for t in tablet.app.store.titles("fight").values()) == [
        "Docks",
        "Docks (copy of",
    ]


def test_a_fight_that_comes_without_its_party_can_make_one(laptop, tablet):
    tablet.send("open-file", "docks.json", exported(laptop.tap("Start Docks"))).tap("Add it")
    hurt(later(tablet, laptop), "Dana", 25)
    assert "Make a party of Party" in tablet.tap("This fight").text()
    laptop.send("open-file", "docks.json", exported(tablet)).tap("Replace mine")
    assert dana(laptop.go("party").tap("End the fight")).stamina == 35


def test_a_picture_goes_only_in_a_file_and_a_link_leaves_the_one_here(laptop, tablet):
    laptop.tap("Docks", "Edit").go("map").send("map-picture", value=PICTURE)
    assert "A picture goes only in a file" in laptop.go("send/evening").text("how")
    assert "<qr-code" not in laptop.html
    link = laptop.tap("Copy a link with no picture").host.clipboard
    carry(laptop, "evening", tablet, "file").tap("Add it")
    assert tablet.app.state.encounters[0].picture.endswith("AAAA")
    assert "just the same" in visit(tablet, link).text()


def test_what_changes_under_a_preview_is_not_replaced_unseen(laptop, tablet):
    carry(played_on(laptop, tablet), "evening", tablet)
    hurt(TableTop("party", tablet.host.items), "Vek", 7)
    assert "look again" in tablet.tap("Replace mine").text("notice")
    assert "Vek: Stamina 38 of 45 → 45 of 45" in tablet.text("arrived")


def test_a_bad_link_or_file_is_refused_with_the_cause(laptop, tablet):
    link, text = link_of(laptop, "evening"), file_of(laptop, "evening")
    assert "cut short" in visit(tablet, link[:-30]).text("refusal")
    for pasted, cause in [("hello", "has #open/ in it"), (link[:-30], "cut short")]:
        assert cause in tablet.go("library").send("open-link", value=pasted).text("notice")
    for bad, cause in [
        (text[:-30], "cut short"),
        (text.replace("auto-pistol", "pea-shooter"), "pea-shooter"),
        (json.dumps(json.loads(text) | {"format": 99}), "newer version"),
        (text.replace(f"fight/{docks(laptop)}", f"desk/{docks(laptop)}"), "part of it is missing"),
        (text.replace(docks(laptop), "abc"), "cannot be an id"),
    ]:
        assert cause in tablet.send("open-file", "sent.json", bad).text("notice")
    assert play(tablet) == {}


def test_markup_in_a_link_stays_text(laptop, tablet):
    markup = '<img src="x">'
    laptop.tap("This party").type("Name", markup)
    assert markup in carry(laptop, "evening", tablet).text("arrived")
    assert markup not in tablet.html + tablet.tap("Add it").html + laptop.go("send/party").html
    assert markup in tablet.go("send/cards").text()
    assert markup not in tablet.html


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


def test_a_link_with_any_value_changed_is_refused_or_opens_again(laptop):
    link = link_of(laptop.tap("Start Docks"), "evening")
    random, letters = Random(1), link.rpartition("/")[2]
    ids = [each[0] for each in unpacked(letters)]
    values = [None, -1, 10**400, "", "party", "encounter", "fight", [], {}, [[]], ids, *ids]
    refused = 0
    for _ in range(40):
        data = unpacked(letters)
        links = [
            (e[3]["evening"], k) for e in data for k in ("role", "party", "away", "encounters")
        ]
        holder, key = random.choice(random.choice([links, [*places(data)]]))
        holder[key] = random.choice(values)
        top = visit(TableTop("library"), link).tap("Add it").go(f"open/{packed(data)}")
        if top.node("refusal"):
            refused += 1
            continue
        top = top.send("accept", value=random.choice(["both", "replace"])).reloaded()
        assert not top.go("party").node("notice")
    assert 0 < refused < 40


def under_zebulon():
    top = TableTop("rules").tap("Zebulon")
    top.go("library").send("new-fight").play(Recruit("thug", side="Party"))
    return top.tap("This fight", "Make a party of Party", "End the fight")


@pytest.mark.parametrize("way", WAYS)
def test_an_evening_brings_its_rules_to_a_device_that_has_chosen_none(tablet, way):
    carry(under_zebulon(), "evening", tablet, way)
    assert "Zebulon. The Shot screen and new fights on this device will" in tablet.text("its-rules")
    assert tablet.app.default_rules.system == "alpha-dawn"
    again = TableTop("shot", dict(tablet.tap("Add it").host.items))
    assert again.app.state.shot.rules.system == "zebulon"
    assert again.go("library").send("new-fight").fight.system == "zebulon"
    assert tablet.tap("Undo", within="notice").app.default_rules.system == "alpha-dawn"


def test_a_device_keeps_the_rules_that_were_chosen_on_it_and_says_so():
    tablet = carry(under_zebulon(), "evening", TableTop("rules").tap("Zebulon", "Alpha Dawn"))
    assert "keep your own choice, Alpha Dawn" in tablet.text("its-rules")
    assert tablet.tap("Add it").app.default_rules.system == "alpha-dawn"
