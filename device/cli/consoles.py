"""`run`, `sim` and `script`. Each loads the panel's libraries itself, so that `run` can light the LEDs first."""

from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from device.commands.run import run as start
from device.config import places
from device.config.instructions import instructions
from device.config.load import ConfigError, Options, load_config, load_rules, parse_players
from device.errors import UserError


def run(arguments: Namespace) -> None:
    state = arguments.state or places.user_state()
    try:
        options = _options(arguments, state)
    except ConfigError as error:
        if error.display:
            from device.commands.fault import show_fault

            show_fault(error.display, state, "Config error", error.reason)
        raise
    start(options)


def sim(arguments: Namespace) -> None:
    from device.commands import simulator

    options = _options(arguments, arguments.state or places.user_state())
    simulator.run(options, arguments.port, arguments.seed, arguments.open)


def script(arguments: Namespace) -> None:
    from device.commands.script import VirtualConsole, play

    with ExitStack() as stack:
        state = arguments.state or Path(stack.enter_context(TemporaryDirectory(prefix="farkle-")))
        options, lines = _options(arguments, state), instructions(arguments.file)
        console = stack.enter_context(VirtualConsole(options, arguments.seed))
        for line in play(console, lines, arguments.frames):
            print(line, flush=True)


def _options(arguments: Namespace, state: Path) -> Options:
    if arguments.teams and arguments.players is None:
        raise UserError("--teams needs --players, to say who is in them")
    return Options(
        load_config(arguments.config),
        state,
        None if arguments.rules is None else load_rules(arguments.rules),
        () if arguments.players is None else parse_players(arguments.players, arguments.teams or 0),
    )
