"""What the tests of the owner's requests and files share."""

from concurrent.futures import ThreadPoolExecutor

from device.saves.backups import back_up
from device.ui.actions import people
from device.ui.actions.pairing import asked_about
from farkle import Rules
from rig.driver import STRAIGHT, Driver
from rig.programs import eventually

OWNER = "device.web.owner"
SUDDEN = Rules(target=1500, final_round=False)


def names(console):
    return sorted(player.name for player in people.saved_players(console.model))


def at_the_table(console, request, answer, meanwhile=lambda: None):
    """Sends a request, and answers the question that the console then asks."""
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(request)
        eventually(lambda: reply.done() or asked_about(console.model))
        assert not reply.done(), reply.result()
        meanwhile()
        console.do("wait 2", answer)
        return reply.result()


def backup_of(folder, players, games=1):
    with Driver(folder, players, SUDDEN) as console:
        console.do(STRAIGHT, *["wait 3; roll", STRAIGHT] * (games - 1))
    return back_up(folder, folder / "backup.db").path
