// The space that each bought part takes in the closed case. The views draw it, and the tests check that none is shared.

// A solid is its shape, the middle of its underside, and its size. A wire has a path and a diameter instead.
// One that hangs from the slope ends with the line that it is tilted about, and the angle.
function box(at, from, to, size) = ["box", [at.x, at.y, from], [size.x, size.y, to - from]];
function rod(at, from, to, diameter) = ["rod", [at.x, at.y, from], [diameter, diameter, to - from]];
function wire(points, diameter) = ["wire", points, diameter];
function on_slope(solids) = [for (solid = solids) concat(solid, [[[0, fold, face], tilt]])];
function turned(point, about, degrees) =
    let (arm = point - about)
    about + [arm.x, arm.y * cos(degrees) - arm.z * sin(degrees), arm.y * sin(degrees) + arm.z * cos(degrees)];
function pi_box(corner, size, from, to) = box(on_pi(corner + size / 2), from, to, size);

// A screw cuts its own thread, so only its core needs room.
function screw(kind, at, under_head) = [
    rod(at, under_head, under_head + 1.7, head(kind)),
    rod(at, under_head - length(kind), under_head, pilot(kind)),
];

function button(name, at, kind) = [
    str("button ", name), "Gainsboro", 2.3,
    [
        rod(at, face + proud(kind) / 2, face + proud(kind), kind[0] - 4),
        rod(at, face, face + proud(kind) / 2, bezel(kind)),
        rod(at, face - reach(kind) + 8, face, kind[0]),
    ],
    [rod(at, rim - nut_height, rim, nut(kind)), rod(at, face - reach(kind) - spade_room, rim, kind[0])],
];

panel_back = rim - panel_thickness;
header = [[7.1, pi_board.y - 6.1], [50.8, 5.2]];

// The power lead loops back from its plug, and is tied along the wall.
tie_z = tie_at.y + 0.5;
tie_depth = wall + power_lead;
power_loop = [
    for (angle = [0:30:150]) [power_at.x - 15 + 15 * cos(angle), 24.5 - wall + power_lead / 2 + 15 * sin(angle), power_at.y],
    for (x = [10, -25]) [tie_at.x + x, power_lead / 2 + 0.01, tie_z + tie_span / 2],
];

// Each is a name, a colour, its storey in the exploded view, its solids, and the room to leave for its leads or nut.
in_either_build = concat(
    [for (one = buttons) button(one[0], one[1], one[2])],
    [
        ["panel", "#101018", 0.2, on_slope([box(panel_at, panel_back, rim, panel_board)]), on_slope([
            side_leads
                ? box(panel_at, panel_back - 5, panel_back, [panel_board.x + 2 * side_leads_room, side_leads_width])
                : box(panel_at + [0, panel_board.y / 2 - 2], panel_back - jumper_room, panel_back, [18, 3]),
        ])],
        ["Pi", "ForestGreen", 0, [
            pi_box([0, 0], pi_board, pi_z, pi_top),
            pi_box(header[0], header[1], pi_top, pi_top + 8.5),
        ], [
            pi_box(header[0], header[1], pi_z - 2, pi_z),
            pi_box([6.5, -pi_overhang], [52, header[0].y + pi_overhang], pi_top, pi_top + pi_chips),
            pi_box([64.5, 0], [pi_board.x - 64.5 + pi_overhang, pi_board.y], pi_top, pi_top + pi_sockets),
        ]],
        ["SD card", "", 0, [], [pi_box([-card_room, pi_board.y / 2 - 5], [card_room, 14], pi_z - 3, pi_top + 12)]],
        ["power plug", "#303030", 0, [
            box([power_at.x, back + 12], power_at.y - power_plug.y / 2, power_at.y + power_plug.y / 2, [power_plug.x, 25]),
            wire([for (at = power_loop) [at.x, depth + at.y, at.z]], power_lead),
        ], []],
        ["cable tie", "Orange", 0, [
            for (z = [0, tie_span]) box([tie_at.x, back + tie_depth / 2], tie_z + z, tie_z + z + tie.y, [tie.x, tie_depth]),
            for (y = [-tie.y / 2, tie_depth + tie.y / 2]) box([tie_at.x, back + y], tie_z, tie_z + tie_span + tie.y, tie),
        ], []],
        ["lid's screws", "Silver", 1.8, concat(
            [for (at = faceplate_screws) each screw(M3, at, face)],
            on_slope([for (at = concat(slope_screws, carrier_screws)) each screw(M3, at, face)])
        ), []],
    ]
);

function pi_screw_heads(points, z) = [for (at = points) rod(at, z, z + 1.7, head(M2_5))];

jumper_build = [
    ["buzzer", "#101018", 0.2, on_slope([rod(buzzer_at, rim - buzzer.y, rim, buzzer.x)]), on_slope([
        rod(buzzer_at, rim - buzzer.y - jumper_room, rim - buzzer.y, 8.5),
    ])],
    let (at = breadboard_at + [breadboard.x, breadboard.y] / 2, top = wall + breadboard.z)
    ["breadboard", "Ivory", 0, [box(at, wall, top, breadboard)], [box(at, top, top + jumper_room, breadboard)]],
    ["jumpers", "", 0, [], [pi_box(header[0], header[1], pi_top + 8.5, pi_top + jumper_room)]],
    ["Pi's screws", "Silver", 0, pi_screw_heads(pi_screws, pi_top), []],
];

function on_board(place, from = board_top) = box(on_pi(place[0]), from, board_top + place[1].z, place[1]);
sockets = [for (pair = board_sockets, at = pair) [at, socket]];
spacers = [pi_screws[1], pi_screws[3]];

board_build = [
    ["board", "DarkGreen", 0.4, [
        pi_box(board_corner, [board.x, board.y], board_z, board_top),
        pi_box(header[0], header[1], pi_top + 8.5, board_z),
        for (at = spacers) rod(at, pi_top, board_z, 5.4),
        each pi_screw_heads(concat(spacers, board_posts), board_top),
    ], [
        on_board(board_resistors, board_z - joint),
        for (place = sockets) box(on_pi(place[0]), board_z - joint, board_z, socket),
    ]],
    ["plugs", "Ivory", 0.4, [for (place = sockets) on_board(place)], []],
    ["tall parts", "#101018", 0.4, [
        for (place = [board_driver, board_panel_plug]) on_board(place, board_top + board_resistors[1].z),
        rod(on_pi(board_buzzer[0]), board_top + board_resistors[1].z, board_top + board_buzzer[1].z, board_buzzer[1].x),
    ], []],
    ["Pi's screws", "Silver", 0, pi_screw_heads([pi_screws[0], pi_screws[2]], pi_top), []],
];

// A lead rises from its plug, drops past the board's front edge, and comes to its terminals from below.
// Roll's and Bank's pass between two dice.
lead_z = board_top + socket.z + 5;
function button_lead(i, lamp) =
    let (
        from = on_pi(board_sockets[i][lamp]),
        to = buttons[i][1] + [6 * lamp - 3, 0],
        tips = face - reach(buttons[i][2]),
        low = tips - 8 - 4 * lamp,
        inside_the_posts = sign(to.x) * min(abs(to.x), width / 2 - corner_inset - post),
        drop = [i < 6 ? inside_the_posts : sign(to.x) * die_step, on_pi(board_corner).y - board.y - lead / 2 - 0.25]
    )
    [
        concat(from, board_top + socket.z + lead / 2), concat(from, lead_z), [drop.x, from.y, lead_z],
        concat(drop, lead_z), concat(drop, low),
        if (i >= 6) [drop.x, dice_y - zigzag - nut(die) / 2, low],
        concat(to, low), concat(to, tips),
    ];

// It goes to the panel's far side, in case the connector is there.
panel_cable =
    let (
        from = concat(on_pi(board_panel_plug[0]), board_top + board_panel_plug[1].z + lead / 2),
        to = panel_at + (side_leads ? [-panel_board.x / 2 - 16, 0] : [0, panel_board.y / 2 - 2]),
        plug = turned(concat(to, panel_back - lead), [0, fold, face], tilt)
    )
    [from, turned(concat(to, panel_back - jumper_room), [0, fold, face], tilt), plug];

// Each is the part that it leads to, a colour, and its path.
leads = !takes_board ? [] : [
    for (i = [0:7], lamp = [0, 1]) [str("button ", buttons[i][0]), lamp ? "Orange" : "LimeGreen", button_lead(i, lamp)],
    ["panel", "Violet", panel_cable],
];

builds = [if (takes_board) ["board", board_build], ["jumpers", jumper_build]];
carrier_at = [panel_at.x, panel_at.y, rim - carrier_height];

// What the templates and the tests need to know.
layout = [
    ["size", [width, depth, turned(concat(lid, face), [0, fold, face], tilt).z]], ["lid", lid], ["fold", fold],
    ["tilt", tilt], ["rim", rim], ["face", face], ["bevel", bevel], ["buzzer_at", buzzer_at],
    ["bed", bed], ["fit", fit], ["wall", wall], ["plate", plate],
    ["die_button", die_button], ["turn_button", turn_button], ["panel", panel], ["pi", pi],
    ["buttons", [for (one = buttons) one[1]]], ["round_holes", round_holes],
    ["window_at", window_at], ["window", window], ["lit_at", lit_at], ["lit_area", lit_area], ["carrier_at", carrier_at],
    ["light_at", light_at], ["lead", lead], ["lead_length", lead_length], ["leads", [for (one = leads) [one[0], one[2]]]],
    ["builds", [
        for (build = builds) [build[0], [for (item = concat(in_either_build, build[1])) [item[0], concat(item[3], item[4])]]]
    ]],
];
