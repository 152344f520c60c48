"""`score` and `rules`."""

from __future__ import annotations

import json
from argparse import Namespace
from dataclasses import asdict

import farkle
from device.cli.common import rules_in_force
from device.config.text import instructions, on_line, parse_faces
from device.errors import UserError
from farkle import Rules
from farkle.scoring import Faces, without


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
    card = farkle.rules_card(in_force)
    if arguments.json:
        print(json.dumps({"preset": in_force.preset, "rules": asdict(in_force), "card": card}))
        return
    print(f"{(in_force.preset or 'house').capitalize()} rules")
    for label, value in card:
        print(f"  {label:<14}{value:>10}")


def _scored(dice: Faces, rules: Rules, as_json: bool) -> str:
    if not dice:
        raise UserError("no dice: give 1 to 6 faces, as in 4 4 4 1")
    best = farkle.best_pick(dice, rules)
    points, most = farkle.score(dice, rules), farkle.score(best, rules)
    if as_json:
        return json.dumps({"valid": points > 0, "points": points, "best": most})
    if not best:
        return "0: a farkle"
    best_pick = f"the best pick is {_explained(best, rules)}"
    if points:
        return _explained(dice, rules) + f"; {best_pick}" * (most > points)
    return f"Not a valid pick (no score for {' '.join(map(str, without(dice, best)))}); {best_pick}"


def _explained(dice: Faces, rules: Rules) -> str:
    parts = " + ".join(f"{part.name} {part.points}" for part in farkle.split(dice, rules))
    return f"{farkle.score(dice, rules)}: {parts}"
