"""Putting the book of games right. `device.state.book.amended` does the same to the games that a console holds."""

import sqlite3

from device.state.book import Amendment, JoinUp, Split, Strike


def amend(db: sqlite3.Connection, amendment: Amendment) -> None:
    match amendment:
        case Strike(game, is_struck):
            db.execute("UPDATE games SET struck = ? WHERE id = ?", (is_struck, game))
        case Split(period, when, game):
            number = getattr(when, period)
            db.execute(f"UPDATE games SET {period} = {period} + 1 WHERE {period} > ?", (number,))
            later = f"{period} = ? AND (evening, id) >= (?, ?)"
            values = period == "season", number, when.evening, game
            db.execute(f"UPDATE games SET {period} = {period} + 1, guess = guess AND ? WHERE {later}", values)
        case JoinUp(period, number, into):
            if period == "evening":
                db.execute("UPDATE games SET guess = 0 WHERE evening = ?", (number,))
            db.execute(f"UPDATE games SET {period} = max({period} - ?1, ?2) WHERE {period} > ?2", (number - into, into))
