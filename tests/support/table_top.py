"""The app without a browser: storage in a dict, and taps found in the HTML by their labels.

top = TableTop()
top.tap("Flier", "Type dice").type_roll("07")
assert "hits Jetcopter" in top.text("prompt")
"""

import json
from functools import partial
from html.parser import HTMLParser

from referee import jobs
from referee import update as taps
from referee.app import App
from referee.browser.host import Device, StorageError
from referee.chosen_files import Opener
from referee.storage import saving


def finish(coroutine):
    """Nothing here ever waits. asyncio.run would refuse to start beside Playwright's loop."""
    try:
        coroutine.send(None)
    except StopIteration as stop:
        return stop.value
    raise AssertionError("it waited for something")


class Host:
    def __init__(self, items):
        self.items = items
        self.tasks = []
        self.downloads = {}
        self.clipboard = ""
        self.full = False
        self.clock = 1e9

    def _under(self, prefix):
        return {key: self.items[key] for key in sorted(self.items) if key.startswith(prefix)}

    async def read(self, *prefixes):
        return self._under(prefixes)

    async def read_together(self, *prefixes):
        return [list(self._under(prefix).values()) for prefix in prefixes]

    async def write(self, write):
        if any(self.items.get(key, "") != text for key, text in write.guards.items()):
            return False
        if self.full and write.put:
            raise StorageError("storage is full")
        self.items.update(write.put)
        for key in [key for key, text in write.put.items() if text is None]:
            del self.items[key]
        return True

    def jot(self, name, text):
        self.items.pop(f"jotted/{name}", None)
        if text:
            self.items[f"jotted/{name}"] = text
        return True

    def jotted(self):
        return {key.removeprefix("jotted/"): text for key, text in self._under("jotted/").items()}

    def device(self):
        return Device(address="https://example.org/referee/")

    async def copy(self, text):
        self.clipboard = text
        return True

    async def protect(self):
        return False

    async def back_up(self, unwritten):
        items = self.items | unwritten
        self.downloads["backup"] = {k: v for k, v in items.items() if v and "jotted/" not in k}

    def download(self, name, text):
        self.downloads[name] = text

    share = download

    def workers(self):
        return 1

    def work(self, job, heard, _failed, _lane):
        for text in filter(None, jobs.run(job)):
            heard(text)

    def cancel_work(self, _lane):
        pass

    def spawn(self, task):
        self.tasks.append(task)

    def show(self, fragment):
        pass

    def now(self):
        self.clock += 1
        return self.clock


class Node:
    def __init__(self, tag, attrs, parent):
        self.tag, self.attrs, self.parent, self.parts = tag, attrs, parent, []

    def walk(self):
        yield self
        for part in self.parts:
            if isinstance(part, Node):
                yield from part.walk()

    @property
    def text(self):
        return " ".join(" ".join(p if isinstance(p, str) else p.text for p in self.parts).split())

    def is_called(self, label):
        """By its aria-label, its whole text, or its first words up to any smaller print."""
        first = next(
            (p for p in self.walk() if any(isinstance(s, str) and s.strip() for s in p.parts)), self
        )
        lead = next((p.strip() for p in first.parts if isinstance(p, str) and p.strip()), "")
        return label in (self.attrs.get("aria-label"), self.text, lead)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.root = self._open = Node("main", {}, None)
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        # Jinja drops the line break after a block, which can run two attributes together.
        assert not any("aria-" in name[1:] or "data-" in name[1:] for name, _ in attrs), attrs
        node = Node(tag, dict(attrs), self._open)
        self._open.parts.append(node)
        if tag not in {"input", "br", "img"}:
            self._open = node

    def handle_endtag(self, tag):
        assert self._open.tag == tag, f"<{self._open.tag}> is closed by </{tag}>"
        self._open = self._open.parent

    def handle_data(self, data):
        self._open.parts.append(data)


class EveryFold(frozenset):
    def __contains__(self, _fold):
        return True


class TableTop:
    """One tab. Give another's `host.items` for a second tab, or for a reload."""

    def __init__(self, screen="shot", items=None, host=Host):
        self.host = host({} if items is None else items)
        self.app = App(self.host)
        self.app.state.unfolded = EveryFold()
        finish(saving.load(self.app))
        self.go(screen)

    def reloaded(self):
        return TableTop(self.app.state.screen, self.host.items)

    @property
    def fight(self):
        return self.app.desk.fight

    def go(self, fragment):
        taps.navigate(self.app, fragment)
        self.host.spawn(taps.save(self.app, look=self.app.state.screen == "library"))
        return self._settle()

    def send(self, command, key="", value=""):
        taps.handle(self.app, command, key, value)
        self.host.spawn(taps.save(self.app))
        return self._settle()

    def choose(self, command, file):
        """Choose a file through the control of this command."""
        opener = Opener(self.app, partial(taps.handle, self.app), lambda: None)
        self.host.spawn(taps.task_of(self.app, opener.open(command, file), (command,)))
        self.host.spawn(taps.save(self.app))
        return self._settle()

    def _settle(self):
        async def drain():
            while self.host.tasks:
                await self.host.tasks.pop(0)

        finish(drain())
        taps.refresh(self.app)
        self.html = taps.paint(self.app)
        while self.app.sightlines.waiting or self.app.dealer.waiting:
            if taps.think(self.app) != {}:
                self.html = taps.paint(self.app)
        if taps.think(self.app) != {}:
            self.html = taps.paint(self.app)
        self.page = Page(self.html).root
        assert not self.app.report, json.loads(self.app.report)["fault"]["traceback"]
        return self

    def node(self, ident):
        return next((n for n in self.page.walk() if n.attrs.get("id") == ident), None)

    def text(self, ident=None):
        return (self.node(ident) if ident else self.page).text

    def buttons(self, within=None):
        """Those that can be tapped, under an id or in the group of controls with that label."""
        holders = [self.page]
        if within:
            holders = [
                n
                for n in self.page.walk()
                if within in (n.attrs.get("id"), n.attrs.get("aria-label"))
            ]
        nodes = (node for holder in holders for node in holder.walk())
        return [n for n in nodes if n.tag == "button" and "disabled" not in n.attrs]

    def press(self, button):
        attrs = button.attrs
        return self.send(attrs["data-do"], attrs.get("data-key", ""), attrs.get("value", ""))

    def tap(self, *labels, within=None):
        for label in labels:
            found = [each for each in self.buttons(within) if each.is_called(label)]
            assert found, (
                f"no button {label!r} among {[each.text for each in self.buttons(within)]}"
            )
            self.press(found[0])
        return self

    def type(self, label, text):
        labels = [n for n in self.page.walk() if n.tag == "label" and n.is_called(label)]
        assert labels, f"no field {label!r}"
        field = self.node(labels[0].attrs["for"])
        return self.send(field.attrs["data-do"], field.attrs["data-key"], str(text))

    def type_roll(self, *rolls):
        for roll in rolls:
            assert self.node("roll"), f"no roll is asked for {roll}"
            self.send("digits", value=str(roll)).send("enter")
        return self

    def go_on(self):
        """Take the answer that the waiting choice proposes."""
        answers = (each for each in self.buttons("prompt") if each.attrs["data-do"] == "choose")
        return self.press(next(each for each in answers if each.attrs["class"] == "primary"))

    def play(self, action):
        """An action in the open fight, with no form."""
        self.app.put(self.app.state.open_fight.start(action))
        self.host.spawn(taps.save(self.app))
        return self._settle()

    def open_scenario(self, text):
        return self.send("open-file", "scenario.toml", text)
