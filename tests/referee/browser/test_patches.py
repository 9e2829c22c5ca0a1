from referee.browser.patches import MARK, WHOLE, Patches
from tests.referee.fight.test_fight_screen import STREET
from tests.support.table_top import TableTop


def page(*parts, around="<h1>Fight</h1>"):
    return around + "".join(f'{MARK}<p id="{ident}">{text}</p>{MARK}' for ident, text in parts)


def test_only_a_changed_part_is_sent():
    patches = Patches()
    assert patches.to_show(page(("a", 1), ("b", 2)))[0][0] == WHOLE
    assert patches.to_show(page(("a", 1), ("b", 2))) == []
    assert patches.to_show(page(("a", 1), ("b", 3))) == [("b", '<p id="b">3</p>')]


def test_a_part_is_sent_without_the_indentation_around_it():
    patches = Patches()
    for text in ("old", "new"):
        sent = patches.to_show(f'{MARK}\n  <p id="a">{text}</p>\n  {MARK}')
    assert sent == [("a", '<p id="a">new</p>')]


def test_any_other_change_sends_the_whole():
    for changed in (page(("c", 1)), page(("a", 1), ("b", 2)), page(("a", 1), around="")):
        patches = Patches()
        patches.to_show(page(("a", 1)))
        assert patches.to_show(changed) == [(WHOLE, changed.replace(MARK, ""))]


def test_choosing_an_attacker_leaves_the_other_rows_alone():
    top, patches = TableTop().open_scenario(STREET), Patches()
    patches.to_show(top.html)
    sent = dict(patches.to_show(top.tap("Ann").html))
    assert sent.keys() == {"row-ann", "panel", "readout", "up-next"}
