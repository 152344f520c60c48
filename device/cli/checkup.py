"""`doctor`."""

import json
from argparse import Namespace

from device.config import places
from device.runtime.doctor import examine


def doctor(arguments: Namespace) -> int:
    failed = False
    for finding in examine(arguments.config, arguments.state or places.state_to_read()):
        failed |= finding.status == "failed"
        if arguments.json:
            print(json.dumps(finding._asdict()))
        else:
            print(f"{finding.status:<8} {finding.check:<12} {finding.detail}")
            if finding.fix:
                print(f"{'':<8} {'fix:':<12} {finding.fix}")
    return int(failed)
