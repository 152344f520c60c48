"""The pretend Pi's panel. It shares no code with the simulator's, so that each checks the other."""

from __future__ import annotations

from PIL import Image

MODULES = {"ssd1306": 0x43, "sh1106": 0x48, "sh1106 answering 0x06": 0x06, "sh1106 never answering": None}
"""Modules as they are sold, with the status byte that each answers from cold."""


class Panel:
    """The display RAM of an SSD1306 or SH1106, as far as the bytes on the bus decide it."""

    def __init__(self, module: str) -> None:
        self.sh1106, self.cold_status = module.startswith("sh1106"), MODULES[module]
        self.arguments = dict.fromkeys((0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
        if not self.sh1106:
            self.arguments |= {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}
        self.ram = [bytearray(b"\x55" * 132) for _ in range(8)]  # RAM is not clear at power-on
        self.on, self.contrast, self.paged = False, 0x7F, True
        self.column = self.page = 0
        self.columns, self.pages = (0, 127), (0, 7)
        self.pending: list[int] = []

    def power_on(self) -> bytes:
        """What shim.c needs in order to answer reads: its `struct panel`."""
        return bytes([self.cold_status or 0, self.cold_status is not None, self.sh1106, False, 0])

    def write(self, message: bytes) -> None:
        for byte in message[1:]:
            (self._data if message[0] & 0x40 else self._command)(byte)

    def _command(self, byte: int) -> None:
        self.pending.append(byte)
        code, *values = self.pending
        if len(values) < self.arguments.get(code, 0):
            return
        self.pending = []
        if code in (0xAE, 0xAF):
            self.on = code == 0xAF
        elif code == 0x81:
            self.contrast = values[0]
        elif code == 0x20 and values:
            self.paged = values[0] & 3 == 2
        elif code == 0x21 and values:
            self.columns, self.column = (values[0], values[1]), values[0]
        elif code == 0x22 and values:
            self.pages, self.page = (values[0] & 7, values[1] & 7), values[0] & 7
        elif self.paged and code < 0x10:
            self.column = self.column & 0xF0 | code
        elif self.paged and code < 0x20:
            self.column = self.column & 0x0F | (code & 0x0F) << 4
        elif self.paged and 0xB0 <= code <= 0xB7:
            self.page = code & 7

    def _data(self, byte: int) -> None:
        self.ram[self.page][self.column % (132 if self.sh1106 else 128)] = byte
        self.column += 1
        if not self.paged and self.column > self.columns[1]:
            self.column = self.columns[0]
            self.page = self.pages[0] if self.page >= self.pages[1] else self.page + 1

    def image(self) -> Image.Image:
        left = 2 if self.sh1106 else 0
        pixels = bytes(
            255 * (self.on and self.ram[y // 8][left + x] >> y % 8 & 1) for y in range(64) for x in range(128)
        )
        return Image.frombytes("L", (128, 64), pixels)
