"""Where a board house puts each part. KiCad's own export gives a through-hole part's pin 1, and not its middle."""

from tools.board.design import bounds


def as_csv(board):
    """Places are seen from above and measured as the Gerber files are, from the bottom left corner."""
    top_left, bottom_right = bounds(board.edge)
    lines = ["Designator,Mid X,Mid Y,Layer,Rotation"]
    for reference, part in sorted(board.parts.items()):
        if part.order:
            middle = sum(bounds([pad.at for pad in part.pads.values()])) / 2
            x, y = middle.real - top_left.real, bottom_right.imag - middle.imag
            layer = "Bottom" if part.underneath else "Top"
            lines.append(f"{reference},{x:.3f}mm,{y:.3f}mm,{layer},{part.degrees % 360:g}")
    return "\n".join(lines) + "\n"
