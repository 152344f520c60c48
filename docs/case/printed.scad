// The printed parts, each as it lies on the bed. None needs supports.

module layer(from, to) translate([0, 0, from]) linear_extrude(to - from, convexity = 10) children();
module discs(points, diameter, sides = 16) for (at = points) translate(at) circle(d = diameter, $fn = sides);
module rectangle(at, size) translate(at) square(size, center = true);

// A polygon's flats lie inside its circle, so a hole is grown until they do not.
module holes(points, diameter, sides = 16) discs(points, diameter / cos(180 / sides), sides);

module rounded(size, inset = 0)
    offset(r = corner_radius - inset, $fn = 32) rectangle([0, size.y / 2], size - 2 * [corner_radius, corner_radius]);
module outline(inset = 0) rounded([width, depth], inset);

module about(point, degrees) translate(point) rotate([degrees, 0, 0]) translate(-point) children();
module tilted() about([0, fold, face], tilt) children();
module between(front, back) translate([-width, front]) square([2 * width, back - front]);

// An opening in a wall, with a pointed roof that prints without support.
module gable(size)
    polygon([[-size.x / 2, 0], [size.x / 2, 0], [size.x / 2, size.y], [0, size.y + 0.55 * size.x], [-size.x / 2, size.y]]);

module back_opening(x, z, size) translate([x, depth + 1, z]) rotate([90, 0, 0]) linear_extrude(wall + 2) gable(size);

module standoffs(points, top) layer(wall, top) difference() {
    discs(points, standoff_width, 12);
    holes(points, pilot(M2_5), 8);
}

module from_the_side() rotate([90, 0, 90]) linear_extrude(width + 2, center = true, convexity = 4) children();

module above_the_walls() {
    knee = fold + plate * tan(tilt / 2);
    from_the_side() polygon([[-1, rim], [knee, rim], [knee, rim] + depth * [1, tan(tilt)], [-1, rim + depth]]);
}

module base() difference() {
    union() {
        layer(0, wall) difference() {
            outline();
            for (x = [12:7:54]) rectangle(on_pi([x, pi_board.y / 2]), [2.5, pi_board.y - 12]);
        }
        difference() {
            layer(wall, face + (depth - fold) * tan(tilt)) difference() {
                union() {
                    difference() { outline(); outline(wall); }
                    intersection() { outline(wall / 2); discs(concat(faceplate_screws, slope_posts, pillars), post); }
                }
                holes(faceplate_screws, pilot(M3), 8);
            }
            above_the_walls();
            tilted() layer(face - length(M3) - 2, face) holes(slope_screws, pilot(M3), 8);
        }
        standoffs(pi_screws, pi_z);
        standoffs(board_posts, board_z);
    }
    opening = power_plug + [1, 1];
    back_opening(power_at.x, power_at.y - opening.y / 2, opening);
    back_opening(light_at.x, pi_top + 14, [8, 12]);
    for (z = [0, tie_span]) back_opening(tie_at.x, tie_at.y + z, tie + [1, 1]);
    // The board's buzzer is nearer to the back wall than to the grille, so its sound has a way out here too.
    if (takes_board) for (x = [-10:5:10]) back_opening(on_pi(board_buzzer[0]).x + x, board_top + 6, [2.5, 14]);
    // Air comes in under the Pi, and leaves through both sides.
    from_the_side() for (y = [19:7:54]) translate([fold + y, rim - 26]) gable([2.5, 18]);
}

round_holes = concat([for (button = buttons) [button[1], button[2][0] + fit]], [for (at = grille) [at, grille_hole]]);

// The whole lid, lying flat. The templates are this, for a box that has screws of its own.
module cuts() difference() {
    rounded(lid);
    rectangle(window_at, window);
    for (hole = round_holes) holes([hole[0]], hole[1], hole[1] > 10 ? 48 : 12);
}

module line(points) for (i = [1:len(points) - 1]) hull() discs([points[i - 1], points[i]], line_width, 8);

module label(words, at, size = label_size)
    translate(at) text(words, size, "Liberation Sans:style=Bold", halign = "center", $fn = 12);

// The lines nest, the outermost turning first, so that they never cross however small the panel is.
function route(i) =
    let (
        from = [die_x(i), window_at.y - window.y / 2 + 1],
        y = fold + line_spacing * (3 - min(i, 5 - i)),
        bend = [2 * sign(dice[i].x), 0]
    )
    [from, [from.x, y + 2], [from.x, y] + bend, [dice[i].x, y] - bend, [dice[i].x, y - 2], dice[i]];

module strokes() {
    for (i = [0:5]) line(route(i));
    for (button = buttons) label(button[0], button[1] - [0, bezel(button[2]) / 2 + gap + label_size]);
    label("both = menu", [0, turn_y - 2], 4.5);
    for (at = [roll, bank]) line([at, [sign(at.x) * 21, turn_y]]);
    label("FARKLE", [-(width / 2 + window.x / 2 + bevel) / 2, window_at.y - 4], 8);
}

module marks() intersection() { cuts(); strokes(); }

module window_bevel() translate([window_at.x, window_at.y, lip - 0.05]) {
    // It starts inside the window and ends above the face, so that no edge of it lies on one of the plate's.
    from = window - [0.2, 0.2];
    to = window + 2 * [bevel + 1, bevel + 1];
    linear_extrude(plate - lip + 0.55, scale = [to.x / from.x, to.y / from.y]) square(from, center = true);
}

module lid_part(front, back, screws) difference() {
    layer(0, plate) difference() {
        intersection() { cuts(); between(front, back); }
        holes(screws, thread(M3) + fit, 12);
    }
    layer(plate - engraving, plate + 1) intersection() { strokes(); between(front - 1, back + 1); }
}

module faceplate() lid_part(0, fold, faceplate_screws);

module slope() difference() {
    lid_part(fold, lid.y, concat(slope_screws, carrier_screws));
    window_bevel();
}

// A strip of the faceplate, upside down, with the wall and a pillar as close to the nuts as they are in the case.
module test_piece() {
    first = width / 2 + dice[0].x;
    second = first + norm(dice[1] - dice[0]);
    large = second + (nut(die) + nut(turn)) / 2 + gap;
    pillar = [large + pillar_reach, 0];
    across = max(bezel(die), bezel(turn)) + 2 * gap;
    difference() {
        union() {
            layer(0, plate) difference() {
                translate([0, -across / 2]) square([pillar.x + post / 2 + 1, across]);
                holes([[first, 0], [second, 0]], die[0] + fit, 48);
                holes([[large, 0]], turn[0] + fit, 48);
            }
            layer(0, plate + nut_height) { translate([0, -across / 2]) square([wall, across]); discs([pillar], post); }
        }
        layer(-1, plate + nut_height + 1) holes([pillar], pilot(M3), 8);
    }
}

module corner_blocks() for (at = carrier_screws) hull() {
    rectangle(at, [8, 7]);
    rectangle([sign(at.x) * (pocket.x / 2 - ledge + 1), at.y], [2, 7]);
}

module carrier() translate(-panel_at) {
    board_back = carrier_height - panel_thickness - foam;
    buzzer_back = carrier_height - buzzer.y - fit;
    difference() {
        union() {
            layer(0, carrier_floor) {
                difference() { rectangle(panel_at, pocket + [16, 10]); rectangle(panel_at, pocket); }
                hull() { discs([buzzer_at], cup - 2); discs([carrier_screws[3]], 6); }
            }
            layer(0, board_back) corner_blocks();
            layer(0, carrier_height) difference() { corner_blocks(); rectangle(panel_at, pocket); }
            layer(0, carrier_height) discs([buzzer_at], cup, 24);
        }
        layer(-1, carrier_height + 1) { holes(carrier_screws, pilot(M3), 8); holes([buzzer_at], 9); }
        layer(buzzer_back, carrier_height + 1) holes([buzzer_at], buzzer.x + fit, 24);
    }
}
