"""A flat lid for those with no 3D printer: full-size pages to drill through, and a drawing for a laser cutter."""

from reportlab.lib.pagesizes import A4, LETTER, landscape
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

PAPERS = {"a4": landscape(A4), "letter": landscape(LETTER)}
RULER_MM = 150
MARGIN_MM = 8
"""More than most printers leave blank."""
SIDEBAR_MM = 38


def laser_svg(layout, cuts, marks):
    """Red hairlines are cut, and black areas engraved. One unit is one millimetre."""
    width, depth = layout["lid"]

    def path(outlines):
        return "\n".join(
            "M" + " ".join(f"{x + width / 2:.3f},{depth - y:.3f}" for x, y in outline) + "Z" for outline in outlines
        )

    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{depth}mm" viewBox="0 0 {width} {depth}">\n'
        f'<path id="engrave" fill="#000" fill-rule="evenodd" d="{path(marks)}"/>\n'
        f'<path id="cut" fill="none" stroke="#f00" stroke-width="0.1" d="{path(cuts)}"/>\n'
        "</svg>\n"
    )


def fits_on(paper, layout):
    width, depth = layout["lid"]
    return width + SIDEBAR_MM + 2 * MARGIN_MM <= paper[0] / mm and depth + 2 * MARGIN_MM <= paper[1] / mm


def write_pdf(path, paper, layout, cuts, marks):
    """Page 1 is the drilling template, and page 2 the overlay."""
    pdf = Canvas(str(path), paper, invariant=True)
    pdf.setTitle("Farkle console: drilling template and overlay")
    pdf.setViewerPreference("PrintScaling", "None")

    _start_page(pdf, paper, layout, "Drilling template: punch each cross, then drill or cut to the size in mm")
    _draw(pdf, cuts, filled=False)
    for (x, y), diameter in layout["round_holes"]:
        arm = min(3, diameter / 3)
        pdf.lines([(x - arm, y, x + arm, y), (x, y - arm, x, y + arm)])
        if [x, y] in layout["buttons"]:
            pdf.drawCentredString(x, y + 4.5, f"{diameter:g}")
        elif [x, y] == layout["buzzer_at"]:
            pdf.drawCentredString(x, y - 18, f"For sound, each {diameter:g}")
    pdf.drawCentredString(*layout["window_at"], "{:.1f} x {:.1f}".format(*layout["window"]))
    _draw_bevel(pdf, layout, "File the edges back to the dashes")
    pdf.showPage()

    _start_page(pdf, paper, layout, "Overlay: cut along the thin lines, and lay it under the buttons' bezels")
    _draw(pdf, cuts, filled=False)
    _draw(pdf, marks, filled=True)
    _draw_bevel(pdf, layout, "Cut this window along the dashes")
    pdf.save()


def _start_page(pdf, paper, layout, title):
    """Draws the ruler and notes up the left edge, and leaves the canvas in the lid's own millimetres."""
    paper_width, paper_height = paper[0] / mm, paper[1] / mm
    pdf.scale(mm, mm)
    pdf.setLineWidth(0.2)
    pdf.setFont("Helvetica", 3.2)

    pdf.saveState()
    pdf.translate(MARGIN_MM + 26, (paper_height - RULER_MM) / 2)
    pdf.rotate(90)
    pdf.drawString(0, 22, title)
    pdf.drawString(
        0, 17, "For {die_button} mm dice, {turn_button} mm Roll and Bank, and a {panel}-inch panel".format(**layout)
    )
    pdf.drawString(0, 12, f"Print at 100%, not to fit. This ruler must measure {RULER_MM} mm.")
    pdf.line(0, 0, RULER_MM, 0)
    for tick in range(RULER_MM + 1):
        pdf.line(tick, 0, tick, 5 if tick % 10 == 0 else 3.5 if tick % 5 == 0 else 2)
        if tick % 10 == 0:
            pdf.drawCentredString(tick, 6, str(tick))
    pdf.restoreState()

    pdf.translate((paper_width + SIDEBAR_MM) / 2, (paper_height - layout["lid"][1]) / 2)


def _draw_bevel(pdf, layout, note):
    (x, y), (width, height) = layout["window_at"], (side + 2 * layout["bevel"] for side in layout["window"])
    pdf.drawCentredString(x, y - 6, note)
    pdf.setDash(1, 1)
    pdf.rect(x - width / 2, y - height / 2, width, height)


def _draw(pdf, outlines, filled):
    path = pdf.beginPath()
    for first, *others in outlines:
        path.moveTo(*first)
        for point in others:
            path.lineTo(*point)
        path.close()
    pdf.drawPath(path, stroke=not filled, fill=filled)
