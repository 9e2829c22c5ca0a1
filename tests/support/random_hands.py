"""Typing and tapping at random in a browser, beside the same play with no browser.

The play with no browser has no typed text to go stale, so its boxes are what is in use.
"""

from random import Random

from tests.support.table_top import TableTop

TYPED = ["7", "45", "-30", "1,500", "12o", "", "007", "2.5", "Vek"]
# Each start is a screen, and the taps that lead to its boxes.
STARTS = {
    "shot": [],
    "library": ["[value=skimmer-chase]", "#row-yalua", "#row-getaway"],
    "fight": ["[data-do=panel][value=add]"],
    "rules/travel": [],
    "rules/vehicles.explorer": [],
}
_BUTTONS = ", ".join(
    f"button[data-do={each}]:enabled"
    for each in ("set", "tap", "panel", "rules-pick", "undo", "next-orders", "next-change")
)
# Those that a finger can reach, each with a selector of its own.
_CONTROLS = """(buttons) => {
  const place = (each) => [...each.parentElement.children].indexOf(each) + 1;
  const path = (each) => each.id ? `#${CSS.escape(each.id)}` :
    `${path(each.parentElement)} > :nth-child(${place(each)})`;
  return [...document.querySelectorAll(`#app input[data-do]:not([type=file]), #go, ${buttons}`)]
    .filter((each) => each.getClientRects().length && !each.closest("details:not([open]), [inert]"))
    .map((each) => ({
      selector: path(each), id: each.id, box: each.tagName === "INPUT", shows: each.value,
      attrs: Object.fromEntries([...each.attributes].map(({ name, value }) => [name, value])),
    }));
}"""
_DRAWN = """() => new Promise((done) => {
  const look = () => document.querySelector("[data-held]") ? setTimeout(look, 20) : done();
  setTimeout(look, 30);
})"""


def _twin(top, attrs):
    """The same button with no browser. A stepper's value moves, so it goes by its label."""
    stepper = attrs.get("aria-label", "").startswith(("Less ", "More "))
    names = "data-do", "data-key", "aria-label" if stepper else "value"
    same = (b for b in top.buttons() if all(b.attrs.get(n) == attrs.get(n) for n in names))
    return next(same, None)


class RandomHands:
    """`browser` can `run(script, argument)`, `tap(selector)`, `type(selector, text)`, `tab()`."""

    def __init__(self, browser, seed):
        self.browser, self.random, self.top = browser, Random(seed), TableTop()
        # The box being typed in, and its text.
        self.typing = None
        self.steps = []

    def play(self, steps_each):
        for screen, taps in STARTS.items():
            self.browser.run("(screen) => { location.hash = screen; }", screen)
            self._end_typing()
            self.top.go(screen)
            for selector in taps:
                self._tap_by(selector)
            for _ in range(steps_each):
                self._step(self._checked())
            self._checked()

    def _tap_by(self, selector):
        self._checked()
        attrs = self.browser.run(
            """(selector) => Object.fromEntries([...document.querySelector(selector).attributes]
            .map(({ name, value }) => [name, value]))""",
            selector,
        )
        self._tap({"selector": selector, "attrs": attrs})

    def _checked(self):
        self.browser.run(_DRAWN, None)
        controls = self.browser.run(_CONTROLS, _BUTTONS)
        for box in (each for each in controls if each["box"]):
            node = self.top.node(box["id"])
            assert node, (box["id"], self.steps[-6:])
            typed = self.typing and self.typing[0]["id"] == box["id"]
            shown = box["shows"], "aria-invalid" in box["attrs"]
            in_use = self.typing[1] if typed else node.attrs["value"], "aria-invalid" in node.attrs
            assert shown == in_use, (box["id"], self.steps[-6:])
        return controls

    def _step(self, controls):
        boxes = [each for each in controls if each["box"] and "data-enter" not in each["attrs"]]
        buttons = [each for each in controls if not each["box"] and each["id"] != "go"]
        if self.typing and "data-live" in self.typing[0]["attrs"] and self._needs_no_dice():
            buttons += [each for each in controls if each["id"] == "go"] * len(buttons)
        if boxes and not self.typing and self.random.random() < 0.7:
            self._type(self.random.choice(boxes), self.random.choice(TYPED))
        elif self.typing and self.random.random() < 0.2:
            self.steps.append("Tab")
            self.browser.tab()
            self._end_typing()
        else:
            kind = self.random.choice(sorted({each["attrs"]["data-do"] for each in buttons}))
            self._tap(self.random.choice([b for b in buttons if b["attrs"]["data-do"] == kind]))

    def _needs_no_dice(self):
        return self.top.app.foresight.ready and not self.top.app.foresight.rolls

    def _type(self, box, text):
        self.steps.append((box["id"], text))
        self.browser.type(box["selector"], text)
        if box["shows"] or text:
            self.typing = box, text
            if "data-live" in box["attrs"]:
                self._send(box, text)

    def _send(self, box, text):
        self.top.send(box["attrs"]["data-do"], box["attrs"]["data-key"], text)

    def _end_typing(self):
        if self.typing and "data-live" not in self.typing[0]["attrs"]:
            self._send(*self.typing)
        self.typing = None

    def _tap(self, button):
        self.steps.append(button["attrs"])
        self.browser.tap(button["selector"])
        self._end_typing()
        if twin := _twin(self.top, button["attrs"]):
            self.top.press(twin)
