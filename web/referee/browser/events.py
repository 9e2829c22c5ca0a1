"""Turning the page's events into taps. The bridge hands in the page's objects.

A control's `data-do` names the command, and its `data-key` and `value` go with it.
"""

from collections.abc import Callable

from referee.browser.bounce import Touch
from referee.browser.boxes import Boxes, Js, Tap, command_of

_BOXES = "input[data-do]:not([type=file]), textarea[data-do]"
_ACTS = "button, a, summary, #map-port"
# What is meant to be tapped in quick runs.
_RUNS = (
    ".number button, [data-do=keypad], [data-do=undo], [data-do=redo], [data-zoom],"
    " [data-key=plot], [data-do=rules-check-page]"
)


def _purpose(control: Js) -> str:
    """What a control is for. A stepper's value moves with its box, so its label stands in."""
    value = "aria-label" if control.matches(".number button") else "value"
    named = map(control.getAttribute, ("data-do", "data-key", value, "href"))
    return " ".join(each for each in named if each)


def _stop(event: Js) -> None:
    event.preventDefault()
    event.stopImmediatePropagation()


class Events:
    def __init__(
        self,
        window: Js,
        tap: Tap,
        opened: Callable[[str, Js], None],
        unfolded: Callable[[str, bool], None],
    ) -> None:
        self._window = window
        self._document = window.document
        self._tap = tap
        self._opened = opened
        self._unfolded = unfolded
        self.boxes = Boxes(tap, window.host.showValues)
        self._last_tap: Touch | None = None
        self._look_at_focus: Js = None

    def bind(self, proxy: Callable[[Callable[..., None]], Js]) -> None:
        """`proxy` makes a function that the page can keep."""
        self._look_at_focus = proxy(self._finish_if_left)
        # Caught on the way down, these come before all other listeners. A toggle never bubbles.
        first = {"mousedown": self._mousedown, "click": self._sift, "toggle": self._toggle}
        for kind, listener in first.items():
            self._window.addEventListener(kind, proxy(listener), True)
        for kind, listener in {
            "click": self._click,
            "input": self._input,
            "focusout": self._focusout,
            "change": self._change,
            "keydown": self._keydown,
            "map-command": self._map_command,
            "visibilitychange": lambda _: self.boxes.finish(),
        }.items():
            self._document.addEventListener(kind, proxy(listener))

    # Taps.

    def _touch(self, event: Js, control: Js) -> Touch:
        touch = Touch(event.timeStamp, (event.clientX, event.clientY))
        if not control:
            return touch
        touch = touch._replace(control=_purpose(control))
        if control.matches(_RUNS):
            # A keypad's key names its roll, so a run of digits does not reach into the next roll.
            named = map(control.getAttribute, ("data-do", "data-key"))
            touch = touch._replace(run=" ".join(each for each in named if each) or "zoom")
        if control.matches("[data-do=keypad]"):
            ok = control.parentElement.querySelector("[data-do=enter]").getBoundingClientRect()
            touch = touch._replace(ok=(ok.left, ok.top, ok.right, ok.bottom))
        return touch

    def _mousedown(self, event: Js) -> None:
        """A bounce must not take the focus from a prompt, or raise the keyboard."""
        if self._touch(event, event.target.closest(_ACTS)).bounces_from(self._last_tap):
            event.preventDefault()

    def _sift(self, event: Js) -> None:
        """Stop a click that is a bounce, and send what was typed before any other acts."""
        control = event.target.closest(_ACTS)
        if event.detail:  # A key's click has none.
            touch = self._touch(event, control)
            if touch.bounces_from(self._last_tap):
                _stop(event)
                if touch.ok and control.value.isdigit():
                    self._tap("bounced-digit", "", control.value)
                return
            self._last_tap = touch if control else None
        if self.boxes.typed_in and event.target != self.boxes.typed_in:
            meant = control and _purpose(control)
            self.boxes.finish()
            # What was typed may have turned the button into another, or put it out of use.
            if control and (_purpose(control) != meant or control.matches(":disabled")):
                _stop(event)

    def _click(self, event: Js) -> None:
        if event.target.matches(_BOXES):
            self.boxes.tapped(event.target)
        button = event.target.closest("button[data-do]")
        if not button and (heading := event.target.closest("[data-fold]:not([open]) > summary")):
            # The toggle comes a frame too late to fill it.
            self._unfolded(heading.parentElement.id, True)
        if button:
            # Safari leaves the focus in a box when a button is tapped, and the keyboard up.
            active = self._document.activeElement
            if active and active.matches("input:not([data-enter])"):
                button.focus()
            self._tap(*command_of(button))

    def _toggle(self, event: Js) -> None:
        """A `data-fold` is filled only while it is open."""
        fold = event.target
        if fold.matches("[data-fold]"):
            self._unfolded(fold.id, fold.open)

    def _map_command(self, event: Js) -> None:
        """A tap on the ground, or a finished drag on the map or the strip, in meters."""
        self.boxes.finish()
        self._tap(event.detail.name, event.detail.key, event.detail.value)

    # Typing.

    def _input(self, event: Js) -> None:
        if event.target.matches(_BOXES):
            self.boxes.keystroke(event.target)

    def _focusout(self, _event: Js) -> None:
        """It can come in the middle of a paint, which may hand the focus back."""
        if self.boxes.typed_in:
            self._window.setTimeout(self._look_at_focus)

    def _finish_if_left(self) -> None:
        if not self.boxes.typed_in or self.boxes.typed_in == self._document.activeElement:
            return
        # A press gives the focus to what is pressed, or to something around it. Anything else that
        # is active was touched earlier, and can stay so after the keyboard has moved on.
        if self._document.activeElement.matches(":active"):
            # A paint now could move what is being pressed.
            self._window.setTimeout(self._look_at_focus, 50)
        else:
            self.boxes.finish()

    def _change(self, event: Js) -> None:
        field = event.target
        if field.matches("[type=file][data-do]"):
            if field.files.length:
                self._opened(field.dataset.do, field.files.item(0))
            field.value = ""

    def _keydown(self, event: Js) -> None:
        key, target = getattr(event, "key", ""), event.target
        if key != "Enter":
            self._shortcut(event, key)
        elif event.repeat and not target.matches(f"textarea, {_RUNS}"):
            event.preventDefault()
        elif target.matches("[data-enter]"):
            self.boxes.finish()
            self._tap(target.dataset.enter, "", "")
        elif target.matches("input:not([type=file])"):
            # Leaving the box puts a tablet's keyboard away.
            if around := target.parentElement.closest("[tabindex]"):
                around.focus()
            else:
                target.blur()
            self.boxes.finish()

    def _shortcut(self, event: Js, key: str) -> None:
        """A key taps the button that lists it in `aria-keyshortcuts`."""
        if event.repeat or event.altKey or (key != "Escape" and event.target.matches(_BOXES)):
            return
        if key.isascii() and key.isalnum():
            held = ["Control"] if event.ctrlKey or event.metaKey else []
            if event.shiftKey:
                held.append("Shift")
            name = "+".join([*held, key.upper() if len(key) == 1 else key])
            find, wanted = self._document.querySelector, f'[aria-keyshortcuts~="{name}"]:enabled'
            # Escape cancels a roll before it closes the panel.
            if button := find(f"#prompt {wanted}") or find(wanted):
                event.preventDefault()
                button.click()
