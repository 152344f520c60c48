"""Makes the manual's screenshots, from the golden screens and from the simulator in Chromium."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from farkle import Rules
from rig.browser import chromium, simulator
from rig.driver import FARKLE, STRAIGHT, TRIPLES, Driver
from rig.owner import OwnedDriver
from rig.programs import ROOT

PICTURES = ROOT / "docs/pictures"
SHEETS = {
    "turn": "first-hand-off picking picking-more refused-die hot-dice farkle hand-off final-round winner",
    "real-dice": "real-entry real-thrown real-question",
    "menus": "menu undo players seating spelling records rules-card rules-points scoreboard",
    "club": "totals-entry totals-hand-off tables-tonight",
    "coach": "computer-turn coach review",
    "faults": "stuck not-saving self-test-report",
}
SMALL = "dice 1 5 5 5 2 3; roll; 1; 2; 3; 4; bank"
EVENING = [SMALL, STRAIGHT, FARKLE, SMALL, TRIPLES, FARKLE, STRAIGHT, SMALL, FARKLE, STRAIGHT, SMALL, STRAIGHT]
MID_TURN = "dice 1 2 3 4 6 6 4 4 2 4 6; roll; 1; roll"


def sheet(names):
    scale, gap, across = 2, 8, 3
    width, height = 128 * scale + 2 * gap, 64 * scale + 2 * gap
    image = Image.new("L", (across * (width + gap) + gap, len(names) // across * (height + gap) + gap), 70)
    for index, name in enumerate(names):
        x, y = gap + index % across * (width + gap), gap + index // across * (height + gap)
        image.paste(0, (x, y, x + width, y + height))
        image.paste(
            Image.open(ROOT / f"tests/golden/{name}.png").resize((128 * scale, 64 * scale), 0), (x + gap, y + gap)
        )
    return image


def photograph(state):
    with Driver(state, "Zoë,Gran,Dad,Pip", Rules(target=5000)) as console:
        console.do(*EVENING, MID_TURN)
    with simulator(state) as url, chromium() as browser:
        page = browser.new_page(viewport={"width": 820, "height": 740})
        page.goto(url)
        page.get_by_role("status").get_by_text("4").wait_for()
        page.keyboard.type("235", delay=60)
        page.get_by_role("status").get_by_text("500").wait_for()
        page.wait_for_timeout(1500)  # for the moment to pass
        for lit in ("false", "true"):  # a picked die's lamp blinks, and the picture should show it lit
            page.wait_for_function(f"() => buttonNamed('2').matches('.lit') === {lit}")
        page.screenshot(path=PICTURES / "console.png")
        for name, width, height in (("tv", 1280, 720), ("phone", 360, 640)):
            page.set_viewport_size({"width": width, "height": height})
            page.goto(f"{url}scoreboard")
            page.get_by_role("status").get_by_text("at stake").wait_for()
            page.screenshot(path=PICTURES / f"scoreboard-{name}.png")


def photograph_owners_page(state):
    tabs, width, height, gap = ("game", "rules", "files"), 340, 620, 12
    image = Image.new("RGB", (len(tabs) * (width + gap) + gap, height + 2 * gap), "grey")
    with OwnedDriver(state) as console, chromium() as browser:
        page = browser.new_page(viewport={"width": width, "height": height})
        page.add_init_script(f"localStorage.token = '{console.paired().token}'")
        for index, tab in enumerate(tabs):
            page.goto(f"{console.url}#{tab}")
            page.locator(f"[href='#{tab}'][aria-current]").wait_for()
            image.paste(Image.open(BytesIO(page.screenshot())), (gap + index * (width + gap), gap))
    image.save(PICTURES / "owner.png", optimize=True)


if __name__ == "__main__":
    for title, screens in SHEETS.items():
        sheet(screens.split()).save(PICTURES / f"{title}.png", optimize=True)
    with tempfile.TemporaryDirectory() as folder:
        photograph(Path(folder, "scoreboard"))
        photograph_owners_page(Path(folder, "owner"))
