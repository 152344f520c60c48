// The Farkle console's case. Open this file in OpenSCAD, and choose in Window > Customizer.
// Lengths are millimetres. The bought parts' own sizes are in measurements.scad.

/* [What to make] */
part = "assembled"; // [assembled, exploded, wired, open, test_piece, carrier, slope, faceplate, base, cuts, marks]

/* [What you bought] */
// The hole that each die's button needs
die_button = 24; // [16, 24, 30]
// The hole that Roll and Bank need
turn_button = 30; // [16, 24, 30]
// The panel's diagonal, in inches
panel = 2.42; // [0.96, 1.3, 2.42]
pi = "zero2"; // [zero2, pi3, pi4, pi5]

/* [Your printer] */
// The side of its bed
bed = 220;
// Added to each hole and pocket that a part must drop into
fit = 0.4;
wall = 3;
// The thickness of the faceplate and of the slope
plate = 4;

/* [Hidden] */
// A 128 x 64 picture to show on the panel, in the assembled and exploded views
screen = "";

include <measurements.scad>
include <layout.scad>
include <printed.scad>
include <contents.scad>
include <views.scad>

if (part == "base") base();
else if (part == "faceplate") faceplate();
else if (part == "slope") slope();
else if (part == "carrier") carrier();
else if (part == "test_piece") test_piece();
else if (part == "cuts") cuts();
else if (part == "marks") marks();
else if (part == "assembled") assembly(0);
else if (part == "exploded") assembly(45);
else if (part == "wired") wired();
else if (part == "open") opened();
else if (part == "layout") echo(layout);
else assert(false, str("There is no part called ", part));
