// The case with its contents, for the manual's pictures. They show the board build, if the case takes it.

shown = concat(in_either_build, builds[0][1]);

module solid(shape) {
    at = shape[1];
    size = shape[2];
    if (len(shape) > 3) tilted() solid([shape[0], at, size]);
    else if (shape[0] == "wire") for (i = [1:len(at) - 1]) hull() for (end = [at[i - 1], at[i]]) translate(end) sphere(d = size, $fn = 12);
    else if (shape[0] == "rod") translate(at) cylinder(d = size.x, h = size.z, $fn = 64);
    else translate(at - [size.x, size.y, 0] / 2) cube(size);
}

// White pixels rise through the glass, and black ones stay below it.
module picture() scale([lit_area.x / 128, lit_area.y / 64, 0.002]) surface(screen, center = true);

module painted(front, back) translate([0, 0, rim]) {
    color("#24405c") render() children();
    color("White") layer(plate - engraving, plate - 0.1) difference() {
        intersection() { marks(); between(front, back); }
        offset(delta = bevel - 1) rectangle(window_at, window);
    }
}

// The exploded view lifts each part by its level, and the slope's parts further, clear of the buttons.
module assembly(storey) {
    module lifted(level, sloping = true) translate(storey * ([0, 0, level] + (sloping ? [0, 0.5, 2.6] : [0, 0, 0]))) children();
    color("SteelBlue") render() base();
    lifted(1.3, false) painted(0, fold) faceplate();
    lifted(1.3) tilted() painted(fold, lid.y) slope();
    lifted(-0.5) tilted() translate(carrier_at) color("DarkOrange") carrier();
    for (item = shown, shape = item[3]) lifted(item[2], len(shape) > 3) color(item[1]) solid(shape);
    if (screen != "") lifted(0.2) tilted() translate(concat(lit_at, rim - 0.1)) color("White") picture();
}

module contents(from, to) for (i = [from:to], shape = shown[i][3])
    if (shown[i][0] != "panel" && shown[i][0] != "lid's screws") color(shown[i][1]) solid(shape);

// The faceplate stands on the front wall, with its buttons plugged in.
module opened() {
    color("SteelBlue") render() base();
    contents(len(buttons), len(shown) - 1);
    translate([0, plate, 0]) about([0, 0, rim], 90) { painted(0, fold) faceplate(); contents(0, len(buttons) - 1); }
    for (one = leads) if (one[0] != "panel") {
        tip = turned(one[2][len(one[2]) - 1], [0, 0, rim], 90) + [0, plate, 0];
        color(one[1]) solid(wire([one[2][0], one[2][1] + [0, 0, 20], tip, tip - [0, 8, 0]], lead * 0.6));
    }
}

// The closed case, with no lid, panel or carrier. Its leads are drawn straight, to be easy to follow.
module wired() {
    color("SteelBlue") render() base();
    contents(0, len(shown) - 1);
    for (one = leads) color(one[1]) solid(wire([one[2][0], one[2][1], one[2][len(one[2]) - 1]], lead * 0.6));
    for (one = buttons) color("Black") layer(face, face + proud(one[2]) + 0.1) label(one[0], one[1] - [0, label_size / 2]);
    if (takes_board) color("White") {
        for (i = [0:7]) layer(board_top, board_top + 0.1) label(buttons[i][0][0], on_pi(board_sockets[i][0]) + [0, 6], 5);
        layer(lead_z, lead_z + 0.1) label("to the panel", panel_at + [-52, -9], 5);
    }
}
