"""What several commands work out from their options."""

import logging
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from device.config import places
from device.config.load import Config, load_config, load_rules
from device.errors import UserError
from device.saves import database, files, queries
from device.saves.errors import StorageError
from device.state.settings import Settings
from farkle import Rules

log = logging.getLogger(__name__)


def state_to_read(arguments: Namespace) -> Path:
    state: Path = arguments.state or places.state_to_read()
    if arguments.state and not state.is_dir():
        raise UserError(f"--state: {state} is not a folder")
    return state


def rules_in_force(arguments: Namespace) -> Rules:
    """The rules that a console would start its next game with."""
    config = load_config(arguments.config)
    if arguments.rules is not None:
        return load_rules(arguments.rules)
    settings, skipped = _chosen(arguments, config)
    rules = settings.rules
    if reason := skipped.get(queries.setting_subject("rules")):
        log.warning("the rules chosen on the console cannot be read (%s); using those of the config", reason)
    if rules != config.rules:
        log.warning("using the rules chosen on the console (%s); --rules overrides them", rules.preset or "house rules")
    return rules


def warn_if_not_at_the_table(arguments: Namespace, rules: Rules) -> None:
    """Says why the rules in force may not be those that are being played by."""
    path = _saves(arguments)
    with suppress(StorageError), database.reading(path) as db:  # reading the settings reports any fault
        if arguments.state and not path.exists():
            log.warning("--state: %s has no saves, so nothing chosen on a console applies", arguments.state)
        saves, _skipped = queries.read_last_games(db)
        games = [save.history.game for save in saves[:1] if save.history.begun and not save.abandoned]
        if arguments.rules is None and any(game.rules != rules and not game.is_over for game in games):
            log.warning("these are the next game's rules: the game in progress keeps those that it started with")


def language_in_force(arguments: Namespace) -> str:
    settings, _skipped = _chosen(arguments, load_config(arguments.config))
    return settings.language


def _saves(arguments: Namespace) -> Path:
    state: Path = arguments.state or places.state_to_read()
    return state / files.FILE_NAME


def _chosen(arguments: Namespace, config: Config) -> tuple[Settings, dict[str, str]]:
    try:
        with database.reading(_saves(arguments)) as db:
            return queries.read_settings(db, config.settings)
    except StorageError as error:
        log.warning("%s", error)
        return config.settings, {}
