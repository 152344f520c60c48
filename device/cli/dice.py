"""`score` and `rules`."""

import json
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

import farkle
from device.cli.common import language_in_force, rules_in_force, warn_if_not_at_the_table
from device.config.instructions import instructions, on_line, parse_faces
from device.errors import UserError
from device.web.printed_card import printed_card
from farkle import Rules
from farkle.dice import Faces, without
from farkle.scoring import winning_throw


def score(arguments: Namespace) -> None:
    in_force = rules_in_force(arguments)
    if arguments.dice != ["-"]:
        print(_scored(parse_faces(" ".join(arguments.dice)), in_force, arguments.json))
        return
    for number, line in instructions("-"):
        with on_line(number, line):
            print(_scored(parse_faces(line), in_force, arguments.json), flush=True)


def rules(arguments: Namespace) -> None:
    in_force = rules_in_force(arguments)
    warn_if_not_at_the_table(arguments, in_force)
    card = farkle.rules_card(in_force)
    if arguments.card:
        _write_card(arguments.card, printed_card(in_force, language_in_force(arguments)))
    if arguments.json:
        print(json.dumps({"preset": in_force.preset, "rules": asdict(in_force), "card": card}))
        return
    if arguments.card:
        print(f"Wrote {arguments.card}: open it in a browser, and print it.")
        return
    print(f"{(in_force.preset or 'house').capitalize()} rules")
    for label, value in card:
        print(f"  {label:<14}{value:>10}")


def _write_card(path: Path, page: str) -> None:
    if path.suffix.lower() not in (".html", ".htm"):  # nor does a slip overwrite the rules file
        raise UserError(f"--card: the card is a web page, so its name must end in .html, unlike {path}")
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise UserError(f"--card: cannot write {path}: {error.strerror}") from None


def _scored(dice: Faces, rules: Rules, as_json: bool) -> str:
    if not dice:
        raise UserError(f"no dice: give 1 to {rules.dice} faces, as in 4 4 4 1")
    best = farkle.best_pick(dice, rules)
    points, most = farkle.score(dice, rules), farkle.score(best, rules)
    if as_json:
        return json.dumps({"valid": points > 0, "points": points, "best": most})
    if winning_throw(dice, rules):
        return "It wins outright"
    if not best:
        return "0: a farkle"
    best_pick = f"the best pick is {_explained(best, rules)}"
    if points:
        return f"{_explained(dice, rules)}; {best_pick}" if most > points else _explained(dice, rules)
    return f"Not a valid pick (no score for {' '.join(map(str, without(dice, best)))}); {best_pick}"


def _explained(dice: Faces, rules: Rules) -> str:
    parts = " + ".join(f"{part.name} {part.points}" for part in farkle.split(dice, rules))
    return f"{farkle.score(dice, rules)}: {parts}"
