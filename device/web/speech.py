"""The game in short sentences, for a voice or a screen reader. A page says only those that are new."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import reduce

from device.graphics.font import BESIDE_A_DIE, DIE_FACES
from device.locale import translate
from device.ui import outputs
from device.ui.content import (
    BACK,
    MENU,
    Banner,
    Code,
    Content,
    Dialog,
    Editor,
    Grid,
    Listing,
    Note,
    Offer,
    Play,
    Trial,
    Welcome,
    Words,
    wordings,
)
from device.ui.model import Happening, Model
from device.ui.table import coach, status_words, this_turn, verdicts
from device.ui.table.status import PickState, Stage, Status, status
from device.web import captions
from device.web.wording import number, spoken
from farkle import Banked, Farkled, Game, Turn, score
from farkle.solo import is_challenge
from farkle.words import _, ngettext, pgettext


def sentences(model: Model, reads_menus: bool = False) -> list[str]:
    language = model.settings.language
    return [_without_drawings(translate(each, language), language) for each in _sentences(model, reads_menus)]


def _sentences(model: Model, reads_menus: bool) -> list[str]:
    """Anyone on the network can follow the scoreboard, so of the menus it tells only what a game's own presses open."""
    showing = outputs.screen(model)
    content, warning = showing.content(model), as_one(model, [outputs.warning(model)])
    is_told = model.notice and (reads_menus or not model.notice.is_private)
    notice = as_one(model, [model.notice.title, model.notice.detail]) if model.notice and is_told else []
    if model.history and not model.screens:
        return [*warning, *_game(model, content), *notice]
    is_of_the_game = showing.is_of_the_game or (len(model.screens) == 1 and isinstance(content, Dialog))
    if reads_menus or (is_of_the_game and not showing.is_private):
        return [*warning, *notice, *as_one(model, _lines(content))]
    if isinstance(content, Welcome):
        return [*warning, *as_one(model, [content.title]), _("Press Roll on the console to start")]
    # Translators: Spoken. Bank is the button.
    return [*warning, _("A menu is open. Bank goes back")]


def _game(model: Model, content: Content) -> list[str]:
    """What has just happened, and then whose turn it is, the throw, the stake or the result."""
    now = status(model)
    if now.stage is Stage.THROWING:
        return [_("Hot dice!")] if now.hot_dice else []
    news = _news(now, model.just_now) if model.just_now else []
    is_back = model.just_now.is_undone if model.just_now else not model.entry  # after an undo, a menu or a restart
    return [*news, *(_next_turn(now) if is_back and now.stage is Stage.TURN else ()), *_position(model, now, content)]


def _news(now: Status, happening: Happening) -> list[str]:
    """It stays through the hand-off, since a voice is slower than the panel."""
    step = happening.step
    if happening.is_undone:
        # Translators: Spoken, as in "Undone: Ann banked 600".
        return [_("Undone: {deed}", deed=wordings(status_words.deed(step))[0])]
    name = step.before.seat.player.name
    for event in step.events:
        if isinstance(event, Banked):
            return [_("{name} banked {points}", name=name, points=number(event.points)), *captions.news(now)]
        if isinstance(event, Farkled):
            cry, *losses = (figure.text for figure in captions.loss(event))
            if step.before.seat.player.kind.is_computer:  # after a skip, the last player's cry may still stand
                cry = _("{first}: {second}", first=name, second=cry)
            return [cry, *(_thrown(name, event.turn) or [_("{name} farkled", name=name)]), *losses]
    return []


def _position(model: Model, now: Status, content: Content) -> list[str]:
    game = now.game
    seat = game.seats[now.seat]
    if now.stage is Stage.WON:
        won = _("{name} wins with {points}", name=seat.name, points=number(seat.score))
        if is_challenge(game):
            won = _("{name} scores {points}", name=seat.name, points=number(seat.score))
        best = [_("New best!")] if verdicts.is_new_best(model) else []
        return [won, *captions.victory(now), *_final_scores(game), *best, *as_one(model, [verdicts.alone(model)])]
    if game.is_over:
        return [captions.what_follows(now)]
    if isinstance(content, Offer):
        return [*_next_turn(now), _("Piggyback?"), *numbered(content.answers)]
    if now.stage is not Stage.TURN:
        return [
            *_next_turn(now),
            *([_("Throw {dice}", dice=now.to_throw)] if model.declined and game.piggyback else ()),
        ]
    if seat.player.kind.is_computer:
        return _thrown(seat.player.name, game.turn)
    if this_turn.enters_totals(model):
        return _stake(now)
    if choice := coach.choice(model, now):
        return [*_own_turn(now), *as_one(model, choice)]
    if not isinstance(content, Play):
        return _own_turn(now)
    return [*_own_turn(replace(now, dice=tuple(content.dice))), *as_one(model, [content.remark])]


def _next_turn(now: Status) -> list[str]:
    seat, phase = now.game.seat, captions.PHASES.get(now.phase)
    # Translators: Spoken as a turn begins, with the player's score.
    turn = _("{name} to play, on {points}", name=seat.player.name, points=number(seat.score))
    return [*([phase] if phase else []), turn, *captions.goal(now)]


def _final_scores(game: Game) -> list[str]:
    seats = (game.seats[index] for index in game.standings)
    scores: list[str] = [_("{name} {score}", name=seat.name, score=number(seat.score)) for seat in seats]
    return [_("Final scores: {scores}", scores=_listed(scores))] if len(scores) > 1 else []


def _stake(now: Status) -> list[str]:
    """The warning shares a sentence with the points, so that it is said again whenever they change."""
    told = [figure.text for figure in captions.stake(now)]
    if not now.bank_loses:
        return told
    return [*told[:-1], _("{points}: Bank loses", points=number(now.at_stake))]


def _thrown(name: str, turn: Turn) -> list[str]:
    """For a throw from which the listener picks nothing. Real dice have no faces to tell."""
    faces = [str(die.face) for die in this_turn.dice_of(turn) if die.state == "in play"]
    # Translators: Spoken, as in "Ann threw 2, 3, 6".
    return [_("{name} threw {dice}", name=name, dice=_listed(faces))] if turn.throw else []


def _own_turn(now: Status) -> list[str]:
    """Each pick and each putting back makes a new sentence, so no press is met with silence."""
    told = []
    if now.game.turn.throw:  # every die keeps its place, so that a listener can count along the buttons
        dice = (die._replace(state="in play") if die.state == "picked" else die for die in now.dice)
        told.append(_("Dice from the left: {dice}", dice=_listed([spoken(die) for die in dice])))
    elif now.pick is PickState.NONE:
        told.append(_("Throw {dice}", dice=now.to_throw))
    if faces := [die.face for die in now.dice if die.state == "picked"]:
        told.append(_("Picked: {dice}", dice=_listed([str(face) for face in faces])))
    if now.pick is PickState.UNFINISHED:
        if now.game.rules.keep_all and score(faces, now.game.rules, now.game.turn.kept.alike):
            return [*told, _("More dice score")]
        # Translators: Spoken of the dice that are picked.
        return [*told, _("They do not all score")]
    if now.pick is PickState.TOO_MANY:
        return [*told, _("Too many points!")]
    if now.pick is PickState.SCORES and now.hot_dice:
        told.append(_("Hot dice!"))
    return [*told, *_stake(now), *(captions.goal(now) if now.unconfirmed else ())]


def as_one(model: Model, lines: Iterable[Words]) -> list[str]:
    """So that it is all read again when any of it changes. A stop after each line keeps them apart."""
    fullest = filter(None, (model.style.wordings(line)[0] for line in lines))
    text = " ".join(line if line[-1] in ",.!?…" else f"{line}." for line in fullest)
    return [text] if text else []


def _without_drawings(text: str, language: str) -> str:
    def said(dice: re.Match[str]) -> str:
        faces = [str(DIE_FACES.index(die) + 1) for die in dice[0][::2]]
        # Translators: Spoken in place of dice that the panel draws, as in "Put back the die showing 2".
        showing = ngettext("the die showing {faces}", "the dice showing {faces}", len(faces), faces=_listed(faces))
        return translate(showing, language)

    return re.sub(f"(?:[{DIE_FACES}]{BESIDE_A_DIE})+", said, text)


def _lines(content: Content) -> list[Words]:
    match content:
        case Listing(header, rows, hints, has_numbers):
            items = {at: _pair(*row) for at, row in enumerate(rows)}
            return [_pair(header.title, header.corner), *(numbered(items) if has_numbers else items.values()), *hints]
        case Grid(header, labels, hints):
            return [header.title, *numbered(labels), *hints]
        case Dialog(heading, detail, answers):
            return [heading, detail, *numbered(answers), BACK]
        case Editor(header, value, hints, steps):
            return [header.title, value, *numbered({at: f"{step:+}" for at, step in enumerate(steps)}), *hints]
        case Offer(header, title, answers, hints):
            return [_pair(header.title, header.corner), title, *numbered(answers), *hints]
        case Banner(_header, title, detail, dice):
            return [title, detail, _("Dice from the left: {dice}", dice=_listed(list(map(spoken, dice))))]
        case Play(dice=dice, remark=remark) if remark:
            return [_("Dice from the left: {dice}", dice=_listed(list(map(spoken, dice)))), remark]
        case Welcome(header, title, line, hints, menu) if menu != MENU:
            return [header.title, title, line, *hints, menu]
        case Welcome(header, title, line, hints) | Note(header, title, line, hints):
            return [header.title, title, line, *hints]
        case Trial(_header, question, lines):
            return [question, *lines, MENU]
        case Code():
            return ["".join(wordings(line)[0] for line in content.lines), BACK]
    return []


def numbered(labels: Mapping[int, Words]) -> list[str]:
    return [_("{first}: {second}", first=button + 1, second=wordings(label)[0]) for button, label in labels.items()]


def _pair(label: Words, value: Words) -> str:
    return _listed([wording for words in (label, value) for wording in wordings(words)[:1] if wording] or [""])


def _listed(items: list[str]) -> str:
    # Translators: Joins the items of a list that is read out.
    return reduce(lambda start, item: pgettext("list", "{start}, {item}", start=start, item=item), items)
