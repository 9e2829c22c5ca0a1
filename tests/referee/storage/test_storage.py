import json

import pytest

from referee.browser.host import Device, StorageError
from referee.shot.state import SHOT_ID
from sfcore.files.saves import FORMAT
from tests.referee.fight.test_fight_screen import STREET
from tests.support.table_top import Host, TableTop


@pytest.fixture
def top():
    return TableTop().open_scenario(STREET)


def test_a_half_typed_action_survives_a_reload(top):
    top.tap("Ann", "Guard", "20 m", "Type dice").type_roll(20).tap("3", within="prompt")
    top = top.reloaded()
    assert top.text("prompt-name") == "Damage"
    assert "takes 21 damage" in top.tap("1", within="prompt").text("result")


def test_a_new_action_replaces_what_was_undone(top):
    top = top.tap("End turn", "End turn", "End turn", "Undo", "Undo", "Initiative").reloaded()
    assert len(top.app.state.open_fight.log) == 2
    assert top.text("turn") == "Turn 2"


def test_a_stale_tab_catches_up_and_what_it_did_is_kept_as_a_copy(top):
    other = top.reloaded()
    top.tap("End turn", "End turn")
    other.tap("Initiative")
    assert "“Street (copy)”" in other.text("notice")
    assert other.fight == top.fight == top.reloaded().fight
    assert other.go("library").tap("Street (copy)").fight.order


@pytest.mark.parametrize("glance", [lambda top: top.go("map"), lambda top: top.tap("Ann")])
def test_a_look_or_a_draft_in_a_stale_tab_catches_up_quietly(top, glance):
    other = top.reloaded()
    top.tap("End turn")
    assert glance(other).fight.turn == 2
    assert not other.node("notice")
    assert len(other.app.store.fights) == 1
    assert not top.tap("End turn").node("notice")


def test_unsaved_actions_outlive_a_tap_in_another_tab_with_all_their_log(top):
    other = top.tap("End turn").reloaded()
    top.host.full = True
    top.tap(*["End turn"] * 5)
    other.tap("Initiative")
    top.host.full = False
    top.tap("Try again").go("library").tap("Street (copy)")
    assert top.text("turn") == "Turn 7"
    assert top.reloaded().tap(*["Undo"] * 6).text("turn") == "Turn 1"


def test_all_that_the_tab_holds_is_written_back_to_a_cleared_site(top):
    top.tap("End turn", "Ann", "Sheet", "Keep in Library").go("shot").tap("Hover cycle hit")
    top.go("rules").tap("Zebulon").go("rules/vehicles.hover-cycle").type("Top speed", 200)
    before = dict(top.host.items) | {"setting/screen": "fight"}
    top.host.items.clear()
    after = top.go("fight").host.items
    assert after.pop("setting/site") != before.pop("setting/site")
    assert after == before


def test_a_fight_that_another_tab_erases_is_written_back(top):
    top.tap("End turn").reloaded().go("library").tap("Delete Street", "Erase for good")
    assert not top.tap("End turn").node("notice")
    assert top.reloaded().tap("Undo", "Undo").text("turn") == "Turn 1"


class Unreadable(Host):
    async def read(self, *_prefixes):
        raise StorageError("the connection is lost")


def test_a_failed_read_at_the_start_shows_and_erases_nothing(top):
    shot = top.go("shot").tap("Hover cycle hit").fight
    top = TableTop("library", top.host.items, Unreadable)
    assert "could not be read" in top.text("fights")
    assert "No fights yet" not in top.text()
    top.host.__class__ = Host
    assert "Street" in top.tap("Try again").text("fights")
    assert top.go("shot").fight == shot


@pytest.mark.parametrize("damage", ["{", "[" * 200_000], ids=["cut short", "deep"])
def test_a_damaged_shot_screen_is_set_aside(damage):
    items = TableTop().tap("Hover cycle hit").host.items
    items[f"state/{SHOT_ID}"] = damage
    top = TableTop("shot", items)
    assert "“Shot screen (damaged)” is set aside" in top.text("notice")
    assert damage in items.values()
    assert not top.tap("Hover cycle hit").reloaded().node("notice")


def test_the_app_starts_whichever_item_nests_too_deep(top):
    top.tap("End turn", "Ann", "Sheet", "Keep in Library").go("shot").tap("Hover cycle hit")
    settings = [f"setting/{name}" for name in ("rules", "switches", "shot", "fight")]
    for key in [*top.host.items, *settings, "jotted/tab-dead"]:
        assert TableTop("library", top.host.items | {key: "[" * 200_000}).node("fights")


def test_a_backup_has_what_is_only_in_memory(top):
    top.host.full = True
    top.tap("End turn", "Ann", "Sheet", "Keep in Library", "Back up")
    top.host.__class__ = Unreadable
    assert "only what this tab holds" in top.tap("Back up").text("notice")
    whole, partial = top.host.downloads.values()
    for items in (whole, json.loads(partial)["items"]):
        other = TableTop("library", items)
        assert "Ann" in other.text("kept")
        assert other.tap("Street").text("turn") == "Turn 2"


def test_a_tap_writes_no_more_in_a_long_fight(top):
    sizes, write = [], top.host.write

    def measured(request):
        sizes.append(len(request.put))
        return write(request)

    top.host.write = measured
    top.tap(*["End turn"] * 30)
    assert set(sizes) == {len(["fight", "state", "desk", "entry"])}


def test_a_note_that_the_first_release_left_is_played_in(top):
    ident, items = top.app.state.open_fight.id, dict(top.host.items)
    entry = top.tap("End turn").app.state.open_fight.log.text(0)
    note = {"first": 0, "entries": [entry], "cursor": 1, "after": [items[f"fight/{ident}"]]}
    top = TableTop("fight", items | {f"jotted/{ident}": json.dumps(note)})
    assert not top.host.jotted()
    assert top.reloaded().text("turn") == "Turn 2"


def on(device, *, agrees):
    class Tablet(Host):
        def device(self):
            return device

        async def protect(self):
            return agrees

    return Tablet


@pytest.mark.parametrize("agrees", [True, False])
def test_an_installed_app_asks_to_be_kept_and_says_what_it_heard(agrees):
    top = TableTop("library", host=on(Device(installed=True), agrees=agrees))
    assert ("has agreed" in top.text("files")) == agrees
    assert not top.node("moving-in")


def test_an_ipad_is_led_from_safari_to_the_installed_app():
    safari = TableTop(host=on(Device(apart=True), agrees=True)).open_scenario(STREET)
    advice = safari.text("panel")
    assert advice.index("Back up now") < advice.index("Add to Home") < advice.index("Open the back")
    installed = on(Device(installed=True, apart=True), agrees=True)
    assert "Open the backup" in TableTop(host=installed).text("moving-in")
    assert (
        not TableTop(host=installed).tap("I\N{RIGHT SINGLE QUOTATION MARK}m new").node("moving-in")
    )
    backup = safari.tap("Back up now").host.downloads["backup"]
    assert not TableTop(items=backup, host=installed).node("moving-in")


def test_a_failed_write_shows_and_is_made_good_later(top):
    top.host.full = True
    top.tap("End turn", "End turn", "Export the fight")
    assert "storage is full" in top.text("unsaved")
    exported = json.loads(top.host.downloads["street.json"])["items"]
    assert TableTop("library", exported).tap("Street").text("turn") == "Turn 3"
    top.host.full = False
    top.tap("End turn")
    assert not top.node("unsaved")
    assert top.reloaded().tap("Undo", "Undo", "Undo").text("turn") == "Turn 1"


def test_an_unsaved_fight_is_not_left_behind(top):
    top.host.full = True
    top.tap("End turn").go("library").tap("New fight")
    assert top.go("library").tap("Street").text("turn") == "Turn 2"
    top.host.full = False
    assert len(top.tap("Try again").reloaded().app.store.fights) == 2


def test_deleting_a_fight_can_be_undone_even_after_a_reload(top):
    top.tap("End turn").go("library").tap("Delete Street", "Undo", "Delete Street")
    assert top.reloaded().tap("Bring back", "Street").text("turn") == "Turn 2"


def test_erasing_removes_all_of_a_fight(top):
    top.tap("End turn").go("library").tap("Delete Street", "Erase for good")
    assert {key.partition("/")[0] for key in top.host.items} == {"rulebook", "setting"}


@pytest.mark.parametrize("damage", ['{"format":1,"turn":', '{"format":1,"turn":[]}', "[]"])
def test_a_damaged_fight_leaves_the_others_alone(top, damage):
    top.host.items[f"state/{top.app.state.open_fight.id}"] = damage
    top = TableTop("library", top.host.items)
    assert "“Street” cannot be opened: it is damaged" in top.text("notice")
    assert top.tap("New fight").text("turn") == "Turn 1"


def test_a_save_from_a_newer_version_is_refused(top):
    key = f"state/{top.app.state.open_fight.id}"
    top.host.items[key] = top.host.items[key].replace(f'"format":{FORMAT}', '"format":99')
    assert "newer version" in top.reloaded().text("notice")


def test_a_broken_scenario_names_its_line(top):
    top.open_scenario(STREET.replace('"auto-pistol"', '"auto-pistl"'))
    assert "line 14" in top.text("notice")
    assert "did you mean 'auto-pistol'?" in top.text("notice")
    assert len(top.app.store.headers) == 1
