use std::fs;

use image::ImageFormat;
use overseer_media::{Library, Override, RgbaImage, Target};
use tempfile::TempDir;

use crate::textures::{encode, picture, png};

const FLAT: [u8; 3] = [128, 128, 255];
const RIGHT: [u8; 3] = [218, 128, 218];

fn pack(files: &[(&str, Vec<u8>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn library(packs: &[&TempDir]) -> Library {
    let files = [
        ("a.png", "KK"),
        ("b.png", "K."),
        ("c.png", "K"),
        ("c_s.png", "K"),
    ];
    let folders = Vec::from_iter(packs.iter().map(|pack| pack.path().to_owned()));
    Library::new(files.map(|(name, rows)| (name.into(), png(rows))), &folders)
}

fn dot(pixel: [u8; 4]) -> Vec<u8> {
    encode(RgbaImage::from_pixel(1, 1, pixel.into()), ImageFormat::Png)
}

fn colors(image: Option<RgbaImage>) -> Vec<[u8; 3]> {
    Vec::from_iter(image.unwrap().pixels().map(|p| [p[0], p[1], p[2]]))
}

#[test]
fn the_first_pack_and_the_outermost_folder_win_in_any_format() {
    let tga = |rows| encode(picture(rows), ImageFormat::Tga);
    let first = pack(&[
        ("a.tga", tga("R")),
        ("deep/a.png", png("W")),
        ("deep/er/air.png", png("G")),
        ("deep/er/air.tga", tga("W")),
        ("_off/c.png", png("W")),
        (".git/c.png", png("W")),
    ]);
    let second = pack(&[("a.png", png("W")), ("b.png", png("B"))]);
    let library = library(&[&first, &second]);
    for (name, rows) in [
        ("a.png", "R"),
        ("a", "R"),
        ("air.png", "G"),
        ("b.jpg", "B"),
        ("c.png", "K"),
    ] {
        assert_eq!(library.render(name), Ok(picture(rows)), "{name}");
    }
    assert_eq!(library.pack_errors(), []);
    assert_eq!((library.has_maps(), library.maps("(")), (false, Ok(None)));
    // A texture string names a file, never a path.
    let whole = second.path().join("b.png");
    for path in ["deep/a.png", "deep/../a.tga", whole.to_str().unwrap()] {
        assert!(library.render(path).is_err(), "{path}");
    }
}

#[test]
fn a_faulty_pack_is_named_and_left_out() {
    let deep = pack(&[
        ("a.png", png("W")),
        (&format!("{}b", "d/".repeat(17)), Vec::new()),
    ]);
    let wordy = pack(&[("override.txt", vec![b'#'; (1 << 20) + 1])]);
    let (gone, good) = (
        pack(&[]),
        pack(&[("b.png", png("B")), ("c.png", "text".into())]),
    );
    fs::remove_dir(gone.path()).unwrap();
    for (faulty, message) in [
        (&gone, "cannot be read"),
        (&deep, "more than 16 levels"),
        (&wordy, "over 1048576 bytes"),
    ] {
        let library = library(&[faulty, &good]);
        let [error] = library.pack_errors() else {
            panic!("{message}: not one error")
        };
        let (error, folder) = (error.to_string(), faulty.path().file_name().unwrap());
        assert!(
            error.contains(message) && error.contains(folder.to_str().unwrap()),
            "{error}"
        );
        assert_eq!(library.render("a.png"), Ok(picture("KK")));
        assert_eq!(library.render("b.png"), Ok(picture("B")));
        assert!(
            library
                .render("c.png")
                .unwrap_err()
                .to_string()
                .contains("cannot decode")
        );
    }
    let crowd = library(&[&good; 33]);
    assert!(crowd.pack_errors()[0].to_string().contains("32 packs"));
}

#[test]
fn overrides_are_listed_so_that_the_first_pack_has_the_last_word() {
    let text = "# Trees\r\n\r\nm:tree top,overlay_sides,special2,align_world=4 a.png^[brighten\r\n\
        m:bad rooftop a.png\nm:bad top\n";
    let first = pack(&[("sub/override.txt", text.into())]);
    let second = pack(&[("override.txt", "m:axe wield,inventory,front b.png".into())]);
    let library = library(&[&first, &second]);
    let overlays = (2..6).map(Target::Overlay);
    let axe = Override {
        name: "m:axe".into(),
        targets: vec![Target::Tile(5), Target::Inventory, Target::Wield],
        texture: "b.png".into(),
        world_scale: None,
    };
    let tree = Override {
        name: "m:tree".into(),
        targets: [Target::Tile(0)]
            .into_iter()
            .chain(overlays)
            .chain([Target::Special(1)])
            .collect(),
        texture: "a.png^[brighten".into(),
        world_scale: Some(4),
    };
    assert_eq!(library.overrides(), [axe, tree]);
    assert!(library.pack_errors()[0].to_string().contains("line 4"));
}

#[test]
fn normal_maps_follow_their_colours() {
    let pack = pack(&[("a_normal.png", dot([218, 128, 218, 0]))]);
    let library = library(&[&pack]);
    let (left, up) = ([38, 128, 218], [128, 218, 218]);
    for (texture, normals) in [
        ("a.png", &[RIGHT, RIGHT][..]),
        (
            "a.png^[invert:rgb^[colorize:red^[mask:c.png",
            &[RIGHT, RIGHT],
        ),
        ("a.png^b.png", &[FLAT, RIGHT]),
        ("a.png^b.png^[transformFX", &[left, FLAT]),
        ("a.png^b.png^[transformR90", &[up, FLAT]),
        ("a.png^[mask:b.png", &[RIGHT, FLAT]),
        ("a.png^[fill:1x1:1,0:red", &[RIGHT, FLAT]),
        ("[combine:3x1:1,0=a.png", &[FLAT, RIGHT, RIGHT]),
        ("[combine:1x2:0,1=a.png^[verticalframe:2:1", &[RIGHT]),
    ] {
        let maps = library.maps(texture).unwrap().unwrap();
        let size = library.render(texture).unwrap().dimensions();
        assert_eq!(maps.normal.as_ref().unwrap().dimensions(), size);
        assert_eq!(colors(maps.normal), normals, "{texture}");
        assert_eq!(maps.specular, None);
    }
    assert_eq!(library.maps("b.png^[mask:a.png"), Ok(None));
}

#[test]
fn labpbr_maps_are_converted() {
    let pack = pack(&[
        ("a_n.png", dot([128, 204, 0, 0])),
        ("a_s.png", dot([200, 230, 9, 254])),
        ("b_s.png", dot([0, 229, 9, 255])),
        ("c_s.png", dot([9; 4])),
    ]);
    let library = library(&[&pack]);
    let maps = library.maps("a.png^b.png").unwrap().unwrap();
    assert_eq!(colors(maps.normal), [FLAT, [128, 52, 229]]);
    assert_eq!(colors(maps.specular), [[255, 0, 0], [55, 255, 255]]);
    // The server has a picture of that name.
    assert_eq!(library.maps("c.png"), Ok(None));
}
