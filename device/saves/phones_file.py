"""The paired phones. They have a file of their own, so that no backup holds them."""

import json
import logging
import time
from pathlib import Path

from device.saves import files
from device.state.pairing import Phone

log = logging.getLogger(__name__)

FILE_NAME = "phones.json"


def read_phones(folder: Path) -> tuple[Phone, ...]:
    try:
        phones = [
            Phone(str(digest), int(paired_s)) for digest, paired_s in json.loads((folder / FILE_NAME).read_bytes())
        ]
    except (FileNotFoundError, NotADirectoryError):
        return ()
    except (OSError, ValueError, TypeError, OverflowError) as error:
        log.warning("phones must pair again, because %s cannot be read: %s", folder / FILE_NAME, error)
        return ()
    return tuple(phone for phone in phones if phone.is_current(time.time()))


def write_phones(folder: Path, phones: tuple[Phone, ...]) -> bool:
    """Whether it worked. Forgetting them all needs no room on the disk."""
    try:
        if phones:
            files.write_whole(folder / FILE_NAME, [json.dumps(phones).encode()])
        else:
            (folder / FILE_NAME).unlink(missing_ok=True)
            files.sync_folder(folder)
    except OSError as error:
        log.warning("the change of phones will not outlast a restart: %s", error)
        return False
    return True
