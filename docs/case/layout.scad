// Where everything goes. x runs right from the middle, y back from the front edge, and z up from the table.
// The lid is drawn flat, and folded behind the dice. Its front part is the faceplate, and its back part the slope.
// Whatever is on the slope is placed as if the lid were flat, and then tilted.

die = row(BUTTONS, die_button, "die_button");
turn = row(BUTTONS, turn_button, "turn_button");
oled = row(PANELS, panel, "panel");
computer = row(PIS, pi, "pi");

panel_board = oled[1];
lit_area = oled[2];
panel_thickness = oled[4];
side_leads = oled[5] == "side";
pi_board = computer[1];
pi_chips = computer[3];
pi_sockets = computer[4];
pi_light = computer[5];

tilt = 25; // of the slope, in degrees
gap = 2; // the least air between neighbours
nut_gap = 0.5; // between the dice's nuts, which would not fit the bed with more
corner_radius = 10;
post = 9;
engraving = 0.6;
line_width = 1.2;
line_spacing = 4;
label_size = 6;
standoff = 5;
standoff_width = 5.6;

assert(wall >= 2 && wall <= 5, "wall must be 2 to 5 mm, to be stiff and to clear the corner screws");
assert(plate >= 3 && plate <= 6, "plate must be 3 to 6 mm, to take a slap and to leave the screws some thread");
assert(fit >= 0 && fit <= 1, "fit must be 0 to 1 mm, or the bezels will not cover their holes");

// Across. The dice keep to one row if the bed allows, and zigzag if not.
usable_bed = bed - 2 * gap;
die_pitch = nut(die) + nut_gap;
die_margin = wall + 1.5 * nut_gap;
corner_inset = wall + post / 2 - 0.5;
breadboard_inset = corner_inset + post / 2 + 0.5;
// The circuit board's posts stand beside the breadboard's place. It would hit a larger Pi's USB sockets.
either_build_width = breadboard_inset + breadboard.x + 1 + standoff_width / 2 + board_holes[0].x + card_room + wall;
takes_board = pi == "zero2" && either_build_width <= usable_bed;
boards_width = max(
    takes_board ? either_build_width : 0,
    breadboard_inset + breadboard.x + gap + pi_overhang + pi_board.x + card_room + wall
);
width = max(boards_width, min(usable_bed, 2 * die_margin + 5 * die_pitch + nut(die)));
die_step = (width - 2 * die_margin - nut(die)) / 5;
zigzag = die_step < die_pitch - 0.001 ? sqrt(pow(die_pitch, 2) - pow(die_step, 2)) : 0;
assert(width <= usable_bed, str("The ", pi, " and the breadboard need a bed of ", ceil(width + 2 * gap), " mm, not ", bed));
assert(zigzag <= 0.6 * die_pitch, str("Six ", die_button, " mm buttons cannot fit across a bed of ", bed, " mm"));

// From front to back: Roll and Bank, the dice, and then the slope, with the Pi and its wiring below it.
label_room = label_size + 2 * gap;
turn_y = wall + label_room + nut(turn) / 2;
dice_y = turn_y + nut(turn) / 2 + label_room + gap + nut(die) / 2 + zigzag;
fold = dice_y + nut(die) / 2 + gap;
depth = fold + max(breadboard.y + post, pi_overhang + board_corner.y + board.y) + gap + wall;
back = depth - wall;
assert(depth <= usable_bed, str("These buttons need a bed of ", ceil(depth + 2 * gap), " mm from front to back, not ", bed));

// Where on the flat lid something must be, for a point this far under it to be y from the front once it is tilted.
function unfolded(y, under) = fold + (y - fold - under * sin(tilt)) / cos(tilt);
lid = [width, ceil(unfolded(depth, plate) * 2) / 2];

dice = [for (i = [0:5]) [(i - 2.5) * die_step, dice_y - i % 2 * zigzag]];
roll = [-1.5 * die_step, turn_y];
bank = [1.5 * die_step, turn_y];
buttons = concat([for (i = [0:5]) [str(i + 1), dice[i], die]], [["Roll", roll, turn], ["Bank", bank, turn]]);

// The carrier holds the panel by its corners, since some panels' glass covers their own screw holes.
panel_at = [0, (fold + lid.y) / 2];
lit_at = panel_at + [0, oled[3]];
// The window ends in a thin lip, well back from the picture except at the top, which nobody looks over.
window = lit_area + [4.8, 5.2];
window_at = lit_at - [0, 1.4];
lip = 0.6;
bevel = 2 * (plate - lip);
side_leads_width = 20;
side_leads_room = 22;
pocket = panel_board + [fit, fit];
ledge = 4;
foam = 0.6; // 1 mm foam tape, squeezed, so that the screws never load the glass
carrier_floor = 2.4;
carrier_height = carrier_floor + 6 + foam + panel_thickness;
carrier_screws = [for (x = [-1, 1], y = [-1, 1]) panel_at + [x * (window.x / 2 + bevel + 6), y * (pocket.y / 2 - 1)]];

// The jumper build's buzzer sits in a cup behind the grille's middle. The board's is heard through the other holes.
cup = buzzer.x + fit + 4;
buzzer_at = [panel_board.x / 2 + side_leads_room + 2 * gap + cup / 2 + 4, window_at.y];
grille = [for (i = [-2:2], j = [-2:2]) if (abs(i + j) <= 2) buzzer_at + 6 * [i + j / 2, j * sin(60)]];
grille_hole = 3.5;

// The panel draws die i at pixel 11.5 + 21 i of its 128.
function die_x(i) = (11.5 + 21 * i - 64) / 128 * lit_area.x;

// The Pi lies with its sockets to the back wall and its SD card to the right.
pi_z = wall + standoff;
pi_top = pi_z + pi_thickness;
function on_pi(point) = [width / 2 - wall - card_room, back - pi_overhang - 0.5] - point;
pi_screws = [
    for (x = [0, pi_hole_span], y = [pi_hole_inset, pi_board.y - pi_hole_inset]) on_pi([pi_hole_inset + x, y])
];
power_at = [on_pi([computer[2], 0]).x, pi_top + 1.5]; // x and z
light_at = concat(on_pi(pi_light), pi_top + 0.6);
tie_at = [-45, wall + 5]; // x and z of its lower slot, far enough from the plug for the lead to loop back
tie_span = 10;
board_z = pi_top + board_spacer;
board_top = board_z + board.z;
board_posts = takes_board ? [for (at = board_holes) on_pi(at)] : [];
breadboard_at = [-width / 2 + breadboard_inset, fold];

// The faceplate's underside clears the deepest button, and the carrier clears the wired boards.
rim = gap / 2 + max(
    wall + max(reach(die), reach(turn)) - plate + spade_room,
    max(wall + breadboard.z, pi_top) + jumper_room + carrier_height
);
face = rim + plate;

function at_both_walls(y) = [for (side = [-1, 1]) [side * (width / 2 - corner_inset), y]];
behind_the_dice = [for (i = [-2, 0, 2]) [i * die_step, fold - post / 2]];
faceplate_screws = concat(at_both_walls(corner_inset), [behind_the_dice[0], behind_the_dice[2]]);
// A screw leans with the slope, so it is the middle of its thread that is in the middle of its post.
slope_posts = concat(at_both_walls(fold + post), at_both_walls(depth - corner_inset));
slope_screws = [for (at = slope_posts) [at.x, unfolded(at.y, (plate + length(M3)) / 2)]];
// These carry a slap from the faceplate to the table.
pillar_reach = nut(turn) / 2 + gap + post / 2;
pillars = concat(
    [for (at = [roll, bank], side = [-1, 1]) at + [side * pillar_reach, 0]],
    [[0, dice_y - zigzag - nut(die) / 2]],
    behind_the_dice
);
