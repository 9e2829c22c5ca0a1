"""Playing the page by touch."""

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 800}
UPRIGHT = {"width": 820, "height": 1180}
# The app's dice follow from the number of taps, so that each run plays the same fight.
COUNTING = """() => {
  let state = 0;
  window.taps = 0;
  addEventListener("pointerdown", () => { state = ++window.taps; }, true);
  crypto.getRandomValues = (array) => {
    for (const place of array.keys()) {
      state = (Math.imul(state, 1103515245) + 12345) >>> 0;
      array[place] = state >>> 16;
    }
    return array;
  };
}"""


def tap(holder, *labels):
    """Tap the first button with each label, in a page or a part of one."""
    for label in labels:
        holder.get_by_role("button", name=label, exact=True).first.tap()


def row(page, *ids):
    for ident in ids:
        page.locator(f"#row-{ident}").tap()


def go_to(page, screen):
    page.get_by_role("navigation").get_by_role("link", name=screen).tap()
    expect(page.get_by_role("link", name=screen, exact=True).first).to_have_attribute(
        "aria-current", "page"
    )


def type_roll(page, *rolls):
    """Each prompt takes digits with no tap first."""
    for roll in rolls:
        expect(page.locator("#roll")).to_be_focused()
        page.keyboard.type(f"{roll}\n")


def open_file(page, name, text):
    go_to(page, "Library")
    content = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("[data-do=open-file]").set_input_files(content)


def open_scenario(page, text):
    open_file(page, "scenario.toml", text)
    expect(page.locator("#turn")).to_be_visible()


def download(page, label):
    with page.expect_download() as started:
        tap(page, label)
    return started.value.path().read_text(encoding="utf-8")


def wait_saved(page):
    expect(page.locator("html")).to_have_attribute("data-saved", "yes")
