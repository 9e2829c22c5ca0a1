"""Selectors that make the browser restyle far more than a tap has changed."""

import re
from pathlib import Path

import pytest

STYLES = sorted((Path(__file__).parent.parent / "web/styles").glob("*.css"))


def loose_siblings(css):
    """What stands before a `+` or `~` with no class, id or attribute to know it by."""
    selectors = re.findall(r"([^{};]+)\{", re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL))
    plain = (re.sub(r":(not|nth-child)\([^)]*\)", "", each) for each in selectors)
    lefts = (left for each in plain for left in re.findall(r"([^\s,(>]+) [+~] ", each))
    return [each for each in lefts if not re.search(r"[.#\[]", each)]


def test_loose_siblings_are_found():
    css = ".a > * + * { b: calc(1px + 2px); } .c + p, :is(li:not(.d) ~ li) { e: f }"
    assert loose_siblings(css) == ["*", "li"]


@pytest.mark.parametrize("sheet", STYLES, ids=lambda path: path.name)
def test_no_sibling_selector_starts_from_any_element(sheet):
    """With one anywhere, replacing a token or a row restyles all the others."""
    assert loose_siblings(sheet.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize("sheet", STYLES, ids=lambda path: path.name)
def test_no_selector_reaches_from_a_style_attribute_to_other_elements(sheet):
    """The map's own changes in each frame of a pan, which would restyle all that it reaches."""
    assert re.findall(r"\[style[^]]*\][^\s,{]* +[^\s{].*", sheet.read_text(encoding="utf-8")) == []
