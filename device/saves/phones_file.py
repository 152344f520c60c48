"""The paired phones. They have a file of their own, so that no backup holds them."""

import json
import logging
import time
from pathlib import Path

from device.saves import files
from device.state.pairing import LIFETIME_HOURS, Phone

log = logging.getLogger(__name__)

FILE_NAME = "phones.json"


def read_phones(folder: Path) -> tuple[Phone, ...] | None:
    """None if no phone has ever been paired."""
    try:
        saved = json.loads((folder / FILE_NAME).read_bytes() or b"{}")
        if isinstance(saved, list):
            return _converted(folder, saved)
        return tuple(Phone(digest, int(hours)) for digest, hours in dict(saved).items())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, TypeError, OverflowError) as error:
        log.warning("phones must pair again, because %s cannot be read: %s", folder / FILE_NAME, error)
        return ()


def _converted(folder: Path, paired: list[tuple[str, int]]) -> tuple[Phone, ...]:
    """Beside the saves of format 3, the file has the time of each pairing. The calendar is asked this once."""
    hours = {str(digest): LIFETIME_HOURS - max(0, int(time.time() - at_s)) // 3600 for digest, at_s in paired}
    phones = tuple(Phone(digest, left) for digest, left in hours.items() if left > 0)
    write_phones(folder, phones)
    return phones


def write_phones(folder: Path, phones: tuple[Phone, ...]) -> bool:
    """Whether it worked. Forgetting them all empties the file, which needs no room on the disk."""
    try:
        files.write_whole(folder / FILE_NAME, [json.dumps(dict(phones)).encode()] if phones else [])
    except OSError as error:
        log.warning("the change of phones will not outlast a restart: %s", error)
        return False
    return True
