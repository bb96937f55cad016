//! Our own drawings of the images that servers name without sending.

use glam::Vec2;
use image::imageops::flip_horizontal;
use image::{Rgba, RgbaImage};

type Color = [u8; 4];

const CLEAR: Color = [0; 4];
const INK: Color = [24, 20, 24, 255];
const WHITE: Color = [255; 4];
const SKIN: Color = [222, 170, 128, 255];

const QUERY: &str = "......../..####../.##..##./....##../...##.../......../...##.../........";
const CROSS: &str = "......../.#....#./..#..#../...##.../...##.../..#..#../.#....#./........";
const FRAME: &str = "##.##.##/#......#/......../#......#/#......#/......../#......#/##.##.##";
const TICK: &str = "......../......#./.....##./.#..##../.####.../..##..../......../........";
const PLUS: &str = "......../...##.../...##.../.######./.######./...##.../...##.../........";
const LENS: &str = "..###.../.#...#../.#...#../.#...#../..####../.....##./......##/........";
const AGAIN: &str = "......../..###.#./.#...##./.#..###./.#....../.#....#./..####../........";
const NEXT: &str = "......../..#...../..##..../..###.../..###.../..##..../..#...../........";
const LAST: &str = "......../.#...##./.##..##./.###.##./.###.##./.##..##./.#...##./........";
const HEART: &str = "............/..xxx..xxx../.x###xx###x./x#oo#######x/x#o########x/\
    x##########x/.x########x./..x######x../...x####x.../....x##x..../.....xx...../............";
const BUBBLE: &str = "............/....xxxx..../..xx####xx../..x#oo###x../.x#oo#####x./\
    .x#o######x./.x########x./.x######o#x./..x####o#x../..xx####xx../....xxxx..../............";
const HAND: &str = "......../.....##./....####/...####./..####../.oo##.../oooo..../ooo.....";
const FRONT: &str = "..oooo../..o##o../..####../...##.../xxxxxxxx/xxxxxxxx/#xxxxxx#/#xxxxxx#/\
    #xxxxxx#/.oooooo./.oooooo./.oo..oo./.oo..oo./.oo..oo./.oo..oo./.oo..oo.";

pub(crate) fn has(name: &str) -> bool {
    drawing(name).is_some()
}

pub(crate) fn draw(name: &str) -> Option<RgbaImage> {
    drawing(name).map(|draw| draw())
}

/// The sizes are those that games count on when they combine these with their own.
fn drawing(name: &str) -> Option<fn() -> RgbaImage> {
    Some(match name.strip_suffix(".png")? {
        "blank" | "heart_gone" | "bubble_gone" => || RgbaImage::new(1, 1),
        "unknown_node" => || sign(QUERY, 16, WHITE, [150, 70, 60, 255]),
        "unknown_item" => || sign(QUERY, 16, WHITE, [70, 80, 150, 255]),
        "unknown_object" => || sign(QUERY, 32, WHITE, [60, 120, 80, 255]),
        "no_texture" => || sign(CROSS, 16, INK, [200, 200, 200, 255]),
        "no_texture_airlike" => || sign(FRAME, 16, WHITE, CLEAR),
        "air" => || sign(FRAME, 16, [150, 210, 255, 255], CLEAR),
        "ignore" => || sign(CROSS, 16, [220, 50, 50, 255], INK),
        "checkbox_16" => || sign(TICK, 16, [80, 200, 60, 255], CLEAR),
        "checkbox_32" => || sign(TICK, 32, [80, 200, 60, 255], CLEAR),
        "checkbox_64" => || sign(TICK, 64, [80, 200, 60, 255], CLEAR),
        "progress_bar" => || RgbaImage::from_pixel(256, 48, Rgba([80, 200, 60, 255])),
        "progress_bar_bg" => || RgbaImage::from_pixel(256, 48, Rgba(INK)),
        "logo" => || sign(FRAME, 256, WHITE, [70, 80, 150, 255]),
        "halo" => || RgbaImage::from_pixel(16, 16, Rgba([255, 255, 255, 48])),
        "plus" => || sign(PLUS, 128, WHITE, CLEAR),
        "clear" => || sign(CROSS, 128, WHITE, CLEAR),
        "search" | "zoom" => || sign(LENS, 128, WHITE, CLEAR),
        "refresh" => || sign(AGAIN, 152, WHITE, CLEAR),
        "next_icon" => || sign(NEXT, 128, WHITE, CLEAR),
        "prev_icon" => || flip_horizontal(&sign(NEXT, 128, WHITE, CLEAR)),
        "end_icon" => || sign(LAST, 128, WHITE, CLEAR),
        "start_icon" => || flip_horizontal(&sign(LAST, 128, WHITE, CLEAR)),
        "heart" => || gauge(HEART, [220, 35, 45, 255], [70, 8, 14, 255]),
        "bubble" => || gauge(BUBBLE, [110, 180, 255, 220], [20, 60, 140, 255]),
        "wieldhand" => || sketch(HAND, (16, 16), [SKIN, [70, 130, 70, 255], CLEAR, CLEAR]),
        "player" => || person(FRONT),
        "player_back" => || person(&FRONT.replacen('#', "o", 6)),
        "smoke_puff" => || round(16, [210, 210, 210], |out| 2.0 * (1.0 - out)),
        "sunrisebg" => sunrise,
        "crack_anylength" => cracks,
        _ => return None,
    })
}

/// Stretches rows of the signs `#`, `o`, `x` and `.`, separated by `/`, over an image.
fn sketch(rows: &str, (width, height): (u32, u32), colors: [Color; 4]) -> RgbaImage {
    let rows: Vec<&[u8]> = rows.split('/').map(str::as_bytes).collect();
    let cell = |at: u32, length: u32, cells| (2 * at as usize + 1) * cells / (2 * length as usize);
    RgbaImage::from_fn(width, height, |x, y| {
        let row = rows[cell(y, height, rows.len())];
        let mark = row[cell(x, width, row.len())];
        Rgba(colors[b"#ox".iter().position(|&m| m == mark).unwrap_or(3)])
    })
}

fn sign(rows: &str, side: u32, ink: Color, paper: Color) -> RgbaImage {
    sketch(rows, (side, side), [ink, paper, paper, paper])
}

fn gauge(rows: &str, fill: Color, outline: Color) -> RgbaImage {
    sketch(rows, (12, 12), [fill, WHITE, outline, CLEAR])
}

fn person(rows: &str) -> RgbaImage {
    let colors = [SKIN, [70, 50, 40, 255], [70, 130, 70, 255], CLEAR];
    sketch(rows, (16, 32), colors)
}

/// A disc, whose opacity depends on how far out a pixel is, from 0 to 1.
fn round(side: u32, [red, green, blue]: [u8; 3], opacity: fn(f32) -> f32) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        let out = ((Vec2::new(x as f32, y as f32) + 0.5) * 2.0 / side as f32 - 1.0).length();
        let alpha = if out < 1.0 { opacity(out) } else { 0.0 };
        Rgba([red, green, blue, (alpha * 255.0) as u8])
    })
}

/// A glow that is strongest at the middle of the bottom edge.
fn sunrise() -> RgbaImage {
    RgbaImage::from_fn(240, 40, |x, y| {
        let out = Vec2::new(x as f32 / 119.5 - 1.0, 1.0 - y as f32 / 39.0).length();
        let glow = (1.0 - out).max(0.0);
        let alpha = glow * glow * (3.0 - 2.0 * glow);
        Rgba([255, (110.0 + 90.0 * glow) as u8, 50, (alpha * 230.0) as u8])
    })
}

/// Five stages from top to bottom. A digit is the first stage that shows its pixel.
fn cracks() -> RgbaImage {
    const STAGES: [&[u8; 16]; 16] = [
        b"..4.......4....4",
        b"...3......3...4.",
        b"...3.....2...3..",
        b"4...2....2..3...",
        b".43..2..1..2....",
        b"...3.1..1.12....",
        b"......1.01..33..",
        b".......00.....44",
        b"....2110.0......",
        b".332...0..11....",
        b"4...3..1....2...",
        b"....3.1.....23..",
        b"...4..2....3..4.",
        b".....2.3...3...4",
        b"....3...4.4.....",
        b"...4....4.......",
    ];
    RgbaImage::from_fn(16, 80, |x, y| {
        let shown = b'0'..=b'0' + (y / 16) as u8;
        let cracked = shown.contains(&STAGES[y as usize % 16][x as usize]);
        Rgba(if cracked { INK } else { CLEAR })
    })
}
