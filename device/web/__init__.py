"""The simulator and scoreboard pages. They hold no game logic, and their libraries are imported only when used."""
