// The bought parts. docs/parts.md says where each figure comes from: measure yours, and correct it here.

function row(table, key, what) =
    let (found = [for (entry = table) if (entry[0] == key) entry])
    assert(found != [], str(what, " is ", key, ", but must be one of ", [for (entry = table) entry[0]]))
    found[0];

BUTTONS = [
    // hole, bezel's diameter, height above the plate, nut's diameter with any flange, depth from the face to the terminals' tips
    [16, 19, 7, 22, 30],
    [24, 28, 8, 34, 32],
    [30, 34, 10, 36, 38],
];
function bezel(button) = button[1];
function proud(button) = button[2];
function nut(button) = button[3];
function reach(button) = button[4];
nut_height = 9;
spade_room = 16; // past the terminals' tips, for a spade's sleeve and the bend of its wire

PANELS = [
    // inches, board, lit area, lit area's centre above the board's, glass's front to board's back, where leads leave
    [0.96, [27.4, 28.0], [21.7, 10.9], 2.0, 3.2, "back"],
    [1.3, [35.4, 33.5], [29.4, 14.7], 2.0, 3.2, "back"],
    [2.42, [61.5, 39.5], [55.01, 27.49], 2.7, 4.0, "side"],
];

PIS = [
    // model, board, power socket's centre from the SD card's end, height of its chips or cooler, height of its USB sockets,
    // its green light
    ["zero2", [65, 30], 54, 4, 4, [60.9, 7.1]],
    ["pi3", [85, 56], 10.6, 8, 16, [1, 11.5]],
    ["pi4", [85, 56], 11.2, 8, 16, [1, 11.5]],
    ["pi5", [85, 56], 11.2, 14, 16, [1, 13]],
];
pi_thickness = 1.4;
pi_hole_inset = 3.5;
pi_hole_span = 58;
pi_overhang = 2.5; // of its sockets, past the board's edge
power_plug = [12.5, 8]; // the width and height of its moulding
power_lead = 4; // its diameter
tie = [3.6, 1.2]; // a cable tie's width and thickness
card_room = 20; // to draw the SD card out with tweezers

buzzer = [12.2, 6.5]; // diameter and height
breadboard = [84, 56, 10];
jumper_room = 26; // above a board, for a header pin, a jumper's housing and the bend of its wire

// The circuit board of docs/board, measured as the Pi is: from the corner by its SD card and its sockets.
board_corner = [0, 7.5];
board = [98, 58, 1.6];
board_spacer = 11;
board_holes = [[83, 54.5], [15, 54.5]]; // two more are over the Pi's own
board_sockets = [ // each button's switch and lamp
    for (x = [for (die = [0:5]) 74.43 - 10.16 * die, 91.575, 6.485]) [[x, 50.52], [x, 59.41]]
];
socket = [8.4, 6.8, 10]; // with its plug in
// Each is its middle and its size.
board_resistors = [[49, 25.5], [98, 36, 3]];
board_driver = [[85.84, 21.42], [23.5, 10.7, 9]];
board_buzzer = [[41.39, 15.745], [12.7, 12.7, 6.5]];
board_panel_plug = [[9.64, 10.625], [18.8, 3.6, 17]];
joint = 2; // below the board
lead = 3; // the diameter of a button's pair of wires
lead_length = 200; // of those, and of the panel's cable

M3 = [3.0, 2.5, 5.7, 12]; // thread, pilot hole, head, length
M2_5 = [2.5, 2.1, 4.7, 6];
function thread(screw) = screw[0];
function pilot(screw) = screw[1];
function head(screw) = screw[2];
function length(screw) = screw[3];
