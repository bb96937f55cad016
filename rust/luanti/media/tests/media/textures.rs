use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use image::{DynamicImage, ImageFormat};
use overseer_media::{Library, Rgba, RgbaImage, TextureError, parse_color, placeholder};

/// Rows are separated by `/`.
pub fn picture(rows: &str) -> RgbaImage {
    let pixel = |letter| match letter {
        b'R' => [255, 0, 0, 255],
        b'G' => [0, 255, 0, 255],
        b'B' => [0, 0, 255, 255],
        b'W' => [255; 4],
        b'K' => [0, 0, 0, 255],
        _ => [0; 4],
    };
    let rows: Vec<_> = rows.split('/').map(str::as_bytes).collect();
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        Rgba(pixel(rows[y as usize][x as usize]))
    })
}

pub fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(rows: &str) -> Vec<u8> {
    encode(picture(rows), ImageFormat::Png)
}

fn textures() -> Library {
    let white = DynamicImage::from(picture("W")).into_rgb8();
    let mut huge = encode(picture("R"), ImageFormat::Tga);
    huge[12..16].fill(0xff);
    let files = [
        ("four.png", png("RG/BW")),
        ("red.png", png("R")),
        ("corner.png", png("K./..")),
        ("wide.png", png("RGBW")),
        ("crack_anylength.png", png("K./../KK/.K")),
        ("four.tga", encode(picture("RG/BW"), ImageFormat::Tga)),
        ("white.jpg", encode(white, ImageFormat::Jpeg)),
        ("misnamed.jpg", png("G")),
        ("cut.png", png("RG/BW")[..40].into()),
        ("huge.tga", huge),
    ];
    Library::new(files.map(|(name, bytes)| (name.into(), bytes)), &[])
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let textures = textures();
    for (texture, rows) in cases {
        assert_eq!(textures.render(texture), Ok(picture(rows)), "{texture}");
    }
}

#[test]
fn files_are_read_in_each_format() {
    check(&[
        ("four.png", "RG/BW"),
        ("four.tga", "RG/BW"),
        ("white.jpg", "W"),
        ("misnamed.jpg", "G"),
        ("blank.png", "."),
    ]);
    for engine in [STANDARD, STANDARD_NO_PAD] {
        check(&[(
            &format!("red.png^[png:{}", engine.encode(png("G./.B"))),
            "GR/RB",
        )]);
    }
}

#[test]
fn overlays_stretch_the_smaller_file_but_not_a_group() {
    check(&[
        ("four.png^corner.png", "KG/BW"),
        ("red.png^corner.png", "KR/RR"),
        ("four.png^red.png", "RR/RR"),
        ("wide.png^corner.png", "KKBW"),
        ("^four.png^^", "RG/BW"),
        ("four.png^(corner.png^[transformFX)", "RK/BW"),
        ("four.png^corner.png^[transformFX", "GK/WB"),
        ("four.png^((white.jpg))", "WG/BW"),
    ]);
}

#[test]
fn transforms_turn_anticlockwise_and_compose_in_order() {
    let results = [
        "RG/BW", "GW/RB", "WB/GR", "BR/WG", "GR/WB", "RB/GW", "BW/RG", "WG/BR",
    ]
    .into_iter();
    let names = ["I", "R90", "r180", "R270", "FX", "FXR90", "fy", "FYR90"];
    let textures = textures();
    for (first, (name, rows)) in names.into_iter().zip(results).enumerate() {
        check(&[(&format!("four.png^[transform{name}"), rows)]);
        check(&[(&format!("four.png^[transform{first}"), rows)]);
        for second in 0..8 {
            assert_eq!(
                textures.render(&format!("four.png^[transform{first}{second}")),
                textures.render(&format!("four.png^[transform{first}^[transform{second}")),
            );
        }
    }
    check(&[("wide.png^[transformR90", "W/B/G/R")]);
}

#[test]
fn images_are_cut_scaled_and_assembled() {
    check(&[
        ("four.png^[resize:4x2", "RRGG/BBWW"),
        ("wide.png^[resize:2x1", "RW"),
        ("four.png^[resize:3x1", "RGG"),
        ("four.png^[resize:1x1", "R"),
        ("four.png^[verticalframe:2:1", "BW"),
        ("four.png^[verticalframe:2:9", "BW"),
        ("four.png^[verticalframe:0:0", "RG/BW"),
        ("four.png^[verticalframe:50:49", "BW"),
        ("four.png^[sheet:2x2:1,0", "G"),
        ("[combine:3x2:-1,0=four.png:2,1=four.png:", "G../W.R"),
        ("[combine:2x1:0,0=:9999999999,0=red.png", ".."),
        ("four.png^[combine:9x9:1.5,1=red.png", "RG/BR"),
        ("[fill:2x1:blue", "BB"),
        ("four.png^[fill:1x5:1,0:#000", "RK/BK"),
        ("[fill:2x2:black^[lowpart:50:four.png", "KK/BW"),
        ("[lowpart:0:four.png", "../.."),
        ("[lowpart:100:four.png", "RG/BW"),
        ("four.png^[mask:red.png", "RK/KR"),
        ("red.png^[mask:corner.png", "K./.."),
    ]);
}

#[test]
fn escapes_pass_whole_textures_as_arguments() {
    check(&[
        (
            r"[combine:2x1:0,0=four.png\^[sheet\:2x2\:0,1:1,0=red.png",
            "BR",
        ),
        (r"[combine:2x1:0,0=(four.png^[transformFY)", "BW"),
        (
            r"[combine:1x1:0,0=white.jpg\^[mask\:four.png\\\^[sheet\\\:2x2\\\:1,0",
            "G",
        ),
        (
            r"[combine:1x1:0,0=white.jpg\^[mask\:four.png\\^[transformFY",
            "B",
        ),
    ]);
}

#[test]
fn sloppy_strings_mean_what_they_do_to_luanti() {
    check(&[
        ("[combine:2x1:,=red.png:1px, 0=white.jpg", "RW"),
        ("[combine:2x1:1.5e-17,+0=red.png", ".R"),
        ("four.png^[combine:0x0:1,1=red.png", "RG/BR"),
        ("four.png^[verticalframe:2:-1", "BW"),
        ("four.png^[verticalframe:2", "RG"),
        ("four.png^[sheet:2x2:1", "G"),
        ("four.png^[resize:2x2:7^[transformR90garbage", "GW/RB"),
        ("corner.png^[noalpha]", "KK/KK"),
        ("four.png^[applyfiltersformesh", "RG/BW"),
        ("red.png^[colorize:blue:127.5", "B"),
        ("red.png^[colorize:blue:+1", "B"),
        ("red.png^[colorize:blue:999", "B"),
    ]);
}

#[test]
fn cracks_are_scaled_and_repeated() {
    check(&[
        ("four.png^[crack:1:0", "KG/BW"),
        ("four.png^[crack:1:7", "KK/BK"),
        ("four.png^[crack:1:-1", "RG/BW"),
        ("[fill:2x4:red^[crack:2:0", "KR/RR/KR/RR"),
        ("[fill:2x5:red^[crack:2:0", "KR/RR/KR/RR/RR"),
        ("[fill:4x4:red^[crack:2:1:0", "KRKR/RRRR/KRKR/RRRR"),
        ("[combine:2x2:1,0=red.png^[cracko:1:1", ".K/.."),
    ]);
}

#[test]
fn an_inventory_cube_has_three_shaded_faces() {
    let cube = textures()
        .render("[inventorycube{four.png{red.png&white.jpg{red.png")
        .unwrap();
    assert_eq!(cube.dimensions(), (36, 36));
    let at = |x, y| cube.get_pixel(x, y).0;
    assert_eq!((at(18, 3), at(26, 8)), ([255, 0, 0, 255], [0, 255, 0, 255]));
    assert_eq!(
        (at(9, 22), at(27, 22)),
        ([213, 213, 213, 255], [170, 0, 0, 255])
    );
    assert_eq!(
        Vec::from_iter((0..36).filter(|&x| at(x, 0)[3] > 0)),
        [16, 17, 18, 19]
    );
    assert_eq!((at(0, 0), at(35, 35)), ([0; 4], [0; 4]));
}

#[test]
fn each_filter_gives_its_pixel_value() {
    let textures = textures();
    for (base, modifier, expected) in [
        ("#c86432", "[brighten", [227, 177, 152, 255]),
        ("#c8643200", "[noalpha", [200, 100, 50, 255]),
        ("#c86432", "[makealpha:200,100,50", [200, 100, 50, 0]),
        ("#c86432", "[makealpha:200,100,51", [200, 100, 50, 255]),
        ("#c8643280", "[opacity:127.5", [200, 100, 50, 63]),
        ("#c86432", "[invert:ga", [200, 155, 50, 0]),
        ("#c8643280", "[multiply:#80ff0000", [100, 100, 0, 128]),
        ("#c86432", "[screen:#80ff00", [228, 255, 50, 255]),
        ("#c86432", "[colorize:blue:51", [160, 80, 91, 255]),
        ("#c86432", "[colorize:blue#33", [160, 80, 91, 214]),
        ("#c8643280", "[colorize:blue", [0, 0, 255, 255]),
        ("#c8643280", "[colorize:blue:alpha", [0, 0, 255, 128]),
        ("#c8643200", "[colorize:blue:255", [200, 100, 50, 0]),
        ("#c8643280", "[hsl:120", [50, 200, 100, 128]),
        ("#c86432", "[hsl:-120", [100, 50, 200, 255]),
        ("#c86432", "[hsl:0:-100", [125, 125, 125, 255]),
        ("#c86432", "[hsl:0:0:-50", [100, 50, 25, 255]),
        ("#646464", "[hsl:90:50:20", [131, 131, 131, 255]),
        ("#64646400", "[colorizehsl:120", [50, 150, 50, 255]),
        ("#646464", "[colorizehsl:-120:100:-50", [0, 0, 100, 255]),
        ("#c86432", "[contrast:0", [200, 100, 50, 255]),
        ("#c86432", "[contrast:127", [255, 0, 0, 255]),
        ("#c86432", "[contrast:0:-64", [99, 50, 25, 255]),
        ("#c86432", "[contrast:0:127", [255; 4]),
        (
            "#c86432",
            r"[overlay:[fill\:1x1\:#404040",
            [172, 50, 25, 255],
        ),
        (
            "#c86432",
            r"[hardlight:[fill\:1x1\:#404040",
            [100, 50, 25, 255],
        ),
        ("#c86432", "[fill:1x1:#0000ff33", [160, 80, 91, 255]),
        ("#c8643280", "[fill:1x1:#0000ff33", [160, 80, 91, 133]),
        ("#c8643200", "[fill:1x1:#0000ff33", [0, 0, 255, 51]),
    ] {
        let image = textures
            .render(&format!("[fill:1x1:{base}^{modifier}"))
            .unwrap();
        assert_eq!(image.get_pixel(0, 0).0, expected, "{base} {modifier}");
    }
}

#[test]
fn colours_take_only_luantis_forms() {
    for (text, expected) in [
        ("#f80", [255, 136, 0, 255]),
        ("#F808", [255, 136, 0, 136]),
        ("#123456", [0x12, 0x34, 0x56, 255]),
        ("#12345678", [0x12, 0x34, 0x56, 0x78]),
        ("RebeccaPurple", [0x66, 0x33, 0x99, 255]),
        ("darkgreen#8", [0, 100, 0, 0x88]),
        ("darkgreen#08", [0, 100, 0, 8]),
    ] {
        assert_eq!(parse_color(text), Some(Rgba(expected)), "{text}");
    }
    for text in [
        "",
        "#",
        "#12345",
        "fff",
        "#ggg",
        "#éé",
        "red#123",
        "red#+1",
        "rgb(1,2,3)",
    ] {
        assert_eq!(parse_color(text), None, "{text}");
    }
}

#[test]
fn errors_name_their_cause() {
    let textures = textures();
    for (texture, message) in [
        ("", "is empty"),
        ("red.png^gone.png", "no image file named \"gone.png\""),
        ("cut.png", "cannot decode \"cut.png\""),
        ("[png:AAAA", "cannot decode \"[png\""),
        ("[png:!", "[png needs base64"),
        ("(red.png", "unbalanced"),
        ("red.png)^(", "unbalanced"),
        ("red.png^[sparkle:3", "[sparkle is not supported"),
        ("red.png^[multiply:reddish", "[multiply needs a colour"),
        ("red.png^[sheet:2x2:2,0", "[sheet needs a tile inside"),
        ("[brighten", "no image before it"),
    ] {
        let error = textures.render(texture).unwrap_err().to_string();
        assert!(error.contains(message), "{texture}: {error}");
    }
}

#[test]
fn limits_refuse_what_is_past_them() {
    let nested = |depth| format!("{}red.png{}", "(".repeat(depth), ")".repeat(depth));
    let padded = |length: usize| format!("red.png{}", "^".repeat(length - 7));
    let chain = format!("red.png{}", "^red.png".repeat(8000));
    check(&[(&nested(16), "R"), (&padded(65_535), "R"), (&chain, "R")]);

    let textures = textures();
    for (texture, expected) in [
        (nested(17), TextureError::TooDeep),
        (
            format!(
                "red.png^{}",
                "[mask:[lowpart\\:1\\:".to_owned() + &nested(15)
            ),
            TextureError::TooDeep,
        ),
        (padded(65_536), TextureError::TooLong),
        ("[combine:4097x4096".into(), TextureError::Size(4097, 4096)),
        ("[fill:16385x1:red".into(), TextureError::Size(16_385, 1)),
        ("red.png^[resize:0x4".into(), TextureError::Size(0, 4)),
        ("huge.tga".into(), TextureError::Size(65_535, 65_535)),
        (
            format!("[combine:4096x4096{}", "^[transformI".repeat(4)),
            TextureError::TooMuchWork,
        ),
        (
            "[combine:4096x4096^[hsl:9".into(),
            TextureError::TooMuchWork,
        ),
    ] {
        assert_eq!(textures.render(&texture).err(), Some(expected));
    }
}

#[test]
fn a_string_is_refused_before_any_of_it_is_drawn() {
    // A 4096 by 4096 TGA that ends after its header, so drawing it fails in its own way.
    let header = vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0, 16, 32, 0];
    let library = Library::new([("cut.tga".to_owned(), header)], &[]);
    let error = |rest: &str| library.render(&format!("cut.tga{rest}")).err();
    assert!(matches!(error(""), Some(TextureError::Decode { .. })));
    for (step, most) in [
        ("^cut.tga", 1),
        ("^(cut.tga)", 1),
        ("^[mask:cut.tga", 1),
        ("^[combine:1x1:0,0=cut.tga", 1),
        ("^[lowpart:100:cut.tga", 1),
        ("^[fill:4096x4096:red", 1),
        ("^[resize:4096x4096", 1),
        ("^[brighten", 3),
        ("^[transformR90", 3),
        ("^[crack:1:1", 2),
    ] {
        assert_eq!(error(&step.repeat(most)), error(""), "{step}");
        let refusal = error(&step.repeat(most + 1));
        assert_eq!(refusal, Some(TextureError::TooMuchWork), "{step}");
    }
    let shrunk = format!("^[sheet:64x64:0,0{}", "^[brighten".repeat(100));
    assert_eq!(error(&shrunk), error(""));
    let missing = TextureError::Missing("absent.png".into());
    assert_eq!(error("^[brighten^absent.png"), Some(missing));
}

#[test]
fn the_placeholder_is_an_opaque_chequer() {
    let image = placeholder();
    assert_eq!(
        (image[(0, 0)].0, image[(8, 0)].0),
        ([255, 0, 255, 255], [0, 0, 0, 255])
    );
}

#[test]
fn random_strings_never_panic() {
    let steps: Vec<_> = "four.png wide.png (corner.png^red.png) [combine:NxN:N,N=four.png \
        [fill:NxN:N,N:red#N [resize:NxN [sheet:NxN:N,N [verticalframe:N:N [lowpart:N:wide.png \
        [crack:N:N:N [cracko:N:N [transformNN [hsl:N:N:N [contrast:N:N [colorize:red:N \
        [mask:wide.png\\^[opacity\\:N [inventorycube{red.png{wide.png{four.png"
        .split(' ')
        .collect();
    let numbers = [
        "0",
        "1",
        "1",
        "2",
        "2",
        "3",
        "7",
        "-1",
        "99999999999",
        "-99999999999",
    ];
    let (mut rng, textures, mut drawn) = (fastrand::Rng::with_seed(3), textures(), 0);
    for _ in 0..4000 {
        let mut text = String::from("four.png");
        for _ in 0..rng.u8(1..4) {
            text = text + "^" + rng.choice(&steps).unwrap();
        }
        while text.contains('N') {
            text = text.replacen('N', rng.choice(numbers).unwrap(), 1);
        }
        if rng.u8(..3) == 0 {
            let stray = rng
                .choice(['^', '\\', ':', '(', ')', '[', '{', 'é'])
                .unwrap();
            text.insert(rng.usize(..=text.len()), stray);
        }
        if let Ok(image) = textures.render(&text) {
            assert!(!image.is_empty(), "{text}");
            drawn += 1;
        }
    }
    assert!(drawn > 1000, "{drawn} drawn");
}
