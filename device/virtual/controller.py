"""An SSD1306 or SH1106, as far as the bytes on its bus decide what it shows."""

from PIL import Image

from device.graphics.picture import HEIGHT, WIDTH

MODULES = {
    "ssd1306": 0x43,
    "ssd1309": 0x43,
    "sh1106": 0x48,
    "sh1106 answering 0x06": 0x06,
    "sh1106 never answering": None,
}
"""Modules as they are sold, with the status byte that each answers from cold."""

_DISPLAY_OFF = 0x40
_ARGUMENTS = dict.fromkeys((0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SSD1306_ARGUMENTS = {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}


class Controller:
    """Starts as after power-on: dark, in page mode, and with rubbish in its memory."""

    def __init__(self, module: str) -> None:
        self._sh1106, self._status = module.startswith("sh1106"), MODULES[module]
        self._ram_columns = 132 if self._sh1106 else WIDTH
        self._arguments = _ARGUMENTS if self._sh1106 else _ARGUMENTS | _SSD1306_ARGUMENTS
        self._ram = [bytearray(b"\x55" * self._ram_columns) for _ in range(8)]
        self.on, self.contrast, self._paged = False, 0x7F, True
        self._inverted = self._in_data_mode = False
        self._column = self._page = 0
        self._columns, self._pages = [0, WIDTH - 1], [0, 7]
        self._pending: list[int] = []

    def read(self) -> int | None:
        """The status byte or, from an SH1106 that was last sent data, its memory. None is no answer."""
        if self._status is not None and self._sh1106 and self._in_data_mode:
            return self._ram[self._page][self._column % self._ram_columns]
        return self._status

    def command(self, values: list[int]) -> None:
        self._in_data_mode = False
        for byte in values:
            self._pending.append(byte)
            code, *arguments = self._pending
            if len(arguments) == self._arguments.get(code, 0):
                self._pending = []
                self._obey(code, arguments)

    def data(self, values: list[int]) -> None:
        self._in_data_mode = True
        while values:
            self._column %= self._ram_columns
            room = max(1, (self._ram_columns if self._paged else self._columns[1] + 1) - self._column)
            chunk, values = values[:room], values[room:]
            self._ram[self._page][self._column : self._column + len(chunk)] = chunk
            self._column += len(chunk)
            if len(chunk) == room:
                self._column = 0 if self._paged else self._columns[0]
                if not self._paged:
                    self._page = self._pages[0] if self._page >= self._pages[1] else self._page + 1

    def image(self) -> Image.Image:
        left, columns = 2 * self._sh1106, bytearray(WIDTH * 8)
        for index, page in enumerate(self._ram if self.on else ()):
            columns[7 - index :: 8] = page[left : left + WIDTH]
        if self.on and self._inverted:
            columns = bytearray(byte ^ 0xFF for byte in columns)
        return Image.frombytes("1", (HEIGHT, WIDTH), bytes(columns)).transpose(Image.Transpose.ROTATE_90)

    def _obey(self, code: int, arguments: list[int]) -> None:
        if code in (0xAE, 0xAF):
            self.on = code == 0xAF
            if self._status is not None:
                self._status = self._status & ~_DISPLAY_OFF if self.on else self._status | _DISPLAY_OFF
        elif code in (0xA6, 0xA7):
            self._inverted = code == 0xA7
        elif code == 0x81:
            self.contrast = arguments[0]
        elif code == 0x20 and arguments:
            self._paged = arguments[0] & 3 == 2
        elif code == 0x21 and arguments:
            self._columns, self._column = arguments, arguments[0]
        elif code == 0x22 and arguments:
            self._pages, self._page = arguments, arguments[0]
        elif self._paged and code < 0x10:
            self._column = self._column & 0xF0 | code
        elif self._paged and code < 0x20:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif self._paged and 0xB0 <= code <= 0xB7:
            self._page = code & 7
