"""Generates the build guide's parts lists, pin tables, checklist and wiring pictures from the pin map and the board."""

from tools.build_guide import pictures, tables
from tools.generated import DOCS, filled

TABLES = {
    "parts.md": {"reference parts": tables.reference_parts, "breadboard parts": tables.breadboard_parts},
    "board.md": {"slips": tables.slips},
    "wiring.md": {"builds": tables.builds, "checklist": tables.checklist, "pins": tables.pin_tables},
}
PICTURES = {
    "button.svg": pictures.button,
    "header.svg": pictures.default_header,
    "schematic.svg": pictures.schematic,
    "reference-header.svg": pictures.reference_header,
    "reference-breadboard.svg": pictures.breadboard,
}


def generated():
    """Each file, as it should be."""
    files = {DOCS / "pictures" / name: draw() for name, draw in PICTURES.items()}
    return files | {DOCS / page: filled(page, makers) for page, makers in TABLES.items()}
