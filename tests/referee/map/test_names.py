"""Tokens can be told apart by what little is written on them."""

from random import Random

from referee.map.names import initials, keeping_number


def test_the_first_keeps_its_initials_and_the_next_shows_where_it_differs():
    names = "HOVERCAR", "HOVERCYCLE", "Pirate 1", "Pilot 1", "Pirate 2", "Kara Voss"
    assert list(initials(names).values()) == ["HO", "HY", "P1", "Pl1", "P2", "KV"]


def test_no_two_names_share_initials():
    words = ["Hover", "Hovercar", "Hovercycle", "Guard", "Gunner", "Gorp", "car", "cycle", "1", "2"]
    random = Random(1)
    for _ in range(200):
        names = tuple(f"{random.choice(words[:6])} {random.choice(words)}" for _ in range(6))
        marks = initials(names)
        assert len({each.lower() for each in marks.values()}) == len(set(names))


def test_a_long_name_sets_its_number_apart_and_stays_text():
    assert "<span>&lt;Engine&gt; pirate</span> 12<" in keeping_number("<Engine> pirate 12")
    assert keeping_number("<Pirate> 2") == "&lt;Pirate&gt; 2"
