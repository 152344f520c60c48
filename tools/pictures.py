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
    "lesson": "lesson lesson-throw lesson-picked",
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
    width, height, gap, shots = 360, 700, 12, []
    players = "Zoë:totals,Gran:totals,Dad:totals,Pip:totals"
    with OwnedDriver(state, players, Rules(target=5000, opening=350)) as console, chromium() as browser:
        phone, page = console.paired(), browser.new_page(viewport={"width": width, "height": height})
        page.add_init_script(f"localStorage.token = '{phone.token}'")

        def bank(*totals):
            for points in totals:
                phone.do("game/bank", turn=phone.state("game")["game"]["turn"], points=points)

        def shoot(place, *taps):
            page.goto("about:blank")
            page.goto(f"{console.url}#{place}")
            page.locator(".tab").wait_for()
            for text in taps:
                page.get_by_text(text, exact=True).click()
            page.wait_for_timeout(500)  # for the console's answer to the last tap
            shots.append(Image.open(BytesIO(page.screenshot())))

        shoot("game", "Change the players", "+ Computer")
        bank(600, 1500, 350, 450, 2500)
        shoot("game", "7", "5", "0")
        shoot("rules", "Winning")
        bank(750, 400, 900, 2000, 300, 550, 1100)
        shoot("past/evening/1")
    image = Image.new("RGB", (len(shots) * (width + gap) + gap, height + 2 * gap), "grey")
    for index, shot in enumerate(shots):
        image.paste(shot, (gap + index * (width + gap), gap))
    image.save(PICTURES / "owner.png", optimize=True)


if __name__ == "__main__":
    for title, screens in SHEETS.items():
        sheet(screens.split()).save(PICTURES / f"{title}.png", optimize=True)
    with tempfile.TemporaryDirectory() as folder:
        photograph(Path(folder, "scoreboard"))
        photograph_owners_page(Path(folder, "owner"))
