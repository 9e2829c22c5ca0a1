"""The app in WebKit and Firefox. `python3 build.py test --engines` runs this."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.interaction import POINTER_TOUCH
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.random_hands import RandomHands
from tests.support.unhurried import UNHURRIED
from tools import engines, site, visits
from tools.paths import DIST
from tools.server import Server

PICTURES = DIST / "engines"
PAINTED = "requestAnimationFrame(() => setTimeout(arguments[0], 200))"
TOO_WIDE = """return [...document.querySelectorAll("html, .screen, .scroll")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.id || each.tagName)"""


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    return site.build(tmp_path_factory.mktemp("dist"))


class Tablet:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, visits.PATIENCE_SECONDS, 0.05).until

    def find(self, selector):
        return self.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector), selector)

    def tap(self, *selectors):
        for selector in selectors:
            self.find(selector).click()

    def touch(self, *labels):
        """Put a finger on the last control that begins with each label."""
        for label in labels:
            starts = f"starts-with(normalize-space(), '{label}') or @aria-label='{label}'"
            path = f"(//main//button | //main//a)[{starts}][last()]"
            self.finger(self.until(lambda d, path=path: d.find_element(By.XPATH, path), label))

    def finger(self, element):
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        actions = ActionBuilder(self.driver, PointerInput(POINTER_TOUCH, "finger"), duration=0)
        actions.pointer_action.move_to(element).pointer_down().pointer_up()
        actions.perform()
        self.driver.execute_async_script(PAINTED)

    def type(self, selector, text):
        self.tap(selector)
        self.run("(selector) => document.querySelector(selector).select()", selector)
        ActionChains(self.driver).send_keys(text or Keys.DELETE).perform()

    def tab(self):
        ActionChains(self.driver).send_keys(Keys.TAB).perform()

    def run(self, function, argument):
        script = f"Promise.resolve(({function})(arguments[0])).then(arguments[1])"
        return self.driver.execute_async_script(script, argument)

    def text(self, selector):
        return " ".join(self.find(selector).get_property("textContent").split())

    def go_to(self, screen):
        self.tap(f"nav [href='#{screen}']")
        self.find(f"#{screen}-screen")

    def boot(self):
        """How the page started, once it has."""
        root = self.find("html:not([data-state=loading])")
        assert root.get_attribute("data-state") == "ready", self.text("#failed-detail")
        self.driver.execute_script(UNHURRIED)
        return root.get_attribute("data-boot")

    def wait_kept(self):
        """Until the offline copy and the snapshot are stored."""
        self.find("html[data-offline=ready]")
        owners = f"({visits.SNAPSHOT_OWNERS})().then(arguments[0])"
        self.until(lambda driver: driver.execute_async_script(owners), "no snapshot was stored")

    def reload(self):
        root = self.find("html")
        self.driver.refresh()
        self.until(staleness_of(root))
        return self.boot()

    def resize(self, width, height):
        self.driver.set_window_size(width, height + 80)
        self.until(lambda driver: abs(driver.execute_script("return innerWidth") - width) < 20)


@pytest.mark.parametrize("engine", ["webkit", "firefox"])
def test_two_visits_a_shot_and_a_fight_that_lasts(built_site, engine):
    with Server({"/referee/": built_site}) as server, getattr(engines, engine)() as driver:
        tablet = Tablet(driver)
        driver.get(server.url + "#shot")
        tablet.resize(1180, 820)
        assert tablet.boot() == "install"
        tablet.tap("[value=cycle-damage]")
        assert tablet.text("#chance") == "15%"
        assert "Steering Jammed Right" in tablet.text("#result")

        tablet.wait_kept()
        assert tablet.reload() == "snapshot"
        tablet.go_to("library")
        tablet.tap("[value=skimmer-chase]", "[data-do=end-turn]", "#row-yalua", "#row-getaway")
        tablet.tap("[value=by-hand]")
        ActionChains(driver).send_keys("01", Keys.ENTER).perform()
        while driver.find_elements(By.ID, "prompt"):
            tablet.tap("[data-do=roll-for-me], [data-do=choose]")
        played = [tablet.text(part) for part in ("#turn", "#roster", "#result")]
        assert played[0] == "Turn 2"
        assert "Yalua hits" in played[2]
        assert tablet.reload() == "snapshot"
        assert [tablet.text(part) for part in ("#turn", "#roster", "#result")] == played

        tablet.tap("[data-do=panel][value=fight]", "[data-do=party-of-side]")
        tablet.go_to("fight")
        tablet.tap("#row-yalua", "#row-getaway")
        PICTURES.mkdir(parents=True, exist_ok=True)
        for width, height in ((1180, 820), (820, 1180), (500, 820)):
            tablet.resize(width, height)
            for screen in ("party", "shot", "fight", "map", "library", "rules"):
                tablet.go_to(screen)
                driver.execute_async_script(PAINTED)
                driver.save_screenshot(PICTURES / f"{engine}-{width}-{screen}.png")
                assert driver.execute_script(TOO_WIDE) == [], (width, screen)
        assert not driver.find_elements(By.CSS_SELECTOR, "#fault, #unsaved")


@pytest.mark.parametrize("engine", ["webkit", "firefox"])
def test_every_box_shows_what_is_in_use_and_a_bounce_acts_once(built_site, engine):
    with Server({"/referee/": built_site}) as server, getattr(engines, engine)() as driver:
        tablet = Tablet(driver)
        driver.get(server.url + "#shot")
        tablet.resize(1180, 820)
        tablet.boot()
        RandomHands(tablet, seed=2).play(14)
        tablet.go_to("fight")
        turn = int(tablet.text("#turn").split()[1])
        driver.execute_script("window.hurried = true")
        ActionChains(driver).double_click(tablet.find("[data-do=end-turn]")).perform()
        assert tablet.text("#turn") == f"Turn {turn + 1}"


@pytest.mark.parametrize("engine", ["webkit", "firefox"])
def test_a_party_by_touch_with_a_restart_in_the_middle_of_a_roll(built_site, engine):
    with Server({"/referee/": built_site}) as server, getattr(engines, engine)() as driver:
        tablet = Tablet(driver)
        driver.get(server.url)
        tablet.resize(1180, 820)
        tablet.boot()
        tablet.wait_kept()
        driver.execute_script("addEventListener('pointerdown', (e) => (window.by = e.pointerType))")
        tablet.touch("Add your party")
        # WebKitGTK's driver hands the page a finger as if it were a mouse.
        assert driver.execute_script("return window.by") == "touch" or engine == "webkit"
        tablet.type("input[data-key=name]", "Dana")
        tablet.tab()
        tablet.touch("Laser pistol", "Add Dana")
        tablet.touch("New encounter", "Build one from nothing", "Thug", "Done", "Next: Encounter 1")
        for ident in ("dana", "thug"):
            tablet.finger(tablet.find(f"#row-{ident}"))
        tablet.type("input[data-key=range]", "5")
        tablet.tab()
        tablet.touch("Type dice", "0", "3")
        assert tablet.text("#prompt-name").startswith("Damage")

        driver.get("about:blank")
        driver.get(server.url)
        tablet.boot()
        assert tablet.text("#prompt-name").startswith("Damage")
        tablet.touch("Roll it for me")
        while driver.find_elements(By.ID, "prompt"):
            tablet.touch("Roll it for me")
        assert "Dana hits Thug" in tablet.text("#result")
        tablet.touch("This fight", "End the fight")
        assert "Dana" in tablet.text("#party-screen")
        assert not driver.find_elements(By.CSS_SELECTOR, "#fault, #unsaved")
