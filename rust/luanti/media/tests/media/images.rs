use image::{DynamicImage, ImageFormat};
use overseer_media::{Library, RgbaImage, TextureError};

use crate::models::damaged;
use crate::textures::{encode, picture};

fn decode(bytes: Vec<u8>) -> Result<RgbaImage, TextureError> {
    Library::new([("a.tga".into(), bytes)], &[]).render("a.tga")
}

/// A 2 by 2 image with a one-letter name. `palette` is the bits and the bytes of two entries.
fn tga(kind: u8, palette: (u8, &[u8]), bits: u8, descriptor: u8, pixels: &[u8]) -> Vec<u8> {
    let start = [1, u8::from(palette.0 > 0), kind, 0, 0, 2, 0, palette.0];
    let rest = [0, 0, 0, 0, 2, 0, 2, 0, bits, descriptor, b'n'];
    [&start[..], &rest, palette.1, pixels].concat()
}

const NONE: (u8, &[u8]) = (0, &[]);

#[test]
fn every_kind_of_tga_is_read() {
    for (bytes, rows) in [
        (
            tga(1, (24, &[0, 0, 255, 255, 0, 0]), 8, 0, &[0, 1, 1, 1]),
            "BB/RB",
        ),
        (
            tga(1, (16, &[0, 0xfc, 0, 0]), 8, 0x20, &[0, 1, 1, 1]),
            "R./..",
        ),
        (
            tga(
                9,
                (32, &[0, 255, 0, 255, 0, 0, 0, 0]),
                8,
                0x20,
                &[0x82, 0, 0, 1],
            ),
            "GG/G.",
        ),
        (
            tga(2, NONE, 16, 0x20, &[0, 0xfc, 0xe0, 0x83, 0x1f, 0x80, 0, 0]),
            "RG/B.",
        ),
        (tga(3, NONE, 8, 0, &[0, 0, 255, 0]), "WK/KK"),
        (
            tga(10, NONE, 24, 0, &[0, 0, 0, 255, 0x82, 255, 0, 0]),
            "BB/RB",
        ),
        // No alpha bits are declared, and the last run is too long.
        (
            tga(
                10,
                NONE,
                32,
                0x20,
                &[0x80, 0, 0, 255, 255, 0xff, 0, 0, 0, 0],
            ),
            "R./..",
        ),
    ] {
        assert_eq!(decode(bytes), Ok(picture(rows)));
    }
}

#[test]
fn errors_name_their_cause() {
    for (bytes, message) in [
        (tga(3, NONE, 8, 0, &[0; 3]), "cut short"),
        (tga(1, (24, &[0; 6]), 8, 0, &[2; 4]), "outside the palette"),
        (tga(2, NONE, 0, 0, &[]), "bits"),
        (tga(7, NONE, 8, 0, &[0; 4]), "known kind"),
    ] {
        let error = decode(bytes).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn every_depth_of_png_is_read() {
    let image = DynamicImage::from(picture("WK/.W"));
    for (image, rows) in [
        (DynamicImage::from(image.to_luma8()), "WK/KW"),
        (image.to_luma_alpha16().into(), "WK/.W"),
        (image.to_rgb16().into(), "WK/KW"),
    ] {
        assert_eq!(decode(encode(image, ImageFormat::Png)), Ok(picture(rows)));
    }
}

#[test]
fn a_stated_gamma_is_corrected() {
    let plain = encode(
        RgbaImage::from_pixel(1, 1, [128; 4].into()),
        ImageFormat::Png,
    );
    let linear = b"\0\0\0\x04gAMA\0\x01\x86\xa0\x31\xe8\x96\x5f";
    let image = decode([&plain[..33], linear, &plain[33..]].concat()).unwrap();
    assert_eq!(image[(0, 0)].0, [186, 186, 186, 128]);
}

#[test]
fn damaged_files_never_panic() {
    let mut rng = fastrand::Rng::with_seed(4);
    let original = DynamicImage::from(picture("RG/BW")).into_rgb8();
    for whole in [
        encode(original.clone(), ImageFormat::Png),
        encode(original.clone(), ImageFormat::Jpeg),
        encode(original, ImageFormat::Tga),
        tga(9, (16, &[0; 4]), 8, 0, &[0x82, 0, 0, 1]),
    ] {
        let refused = (0..300).filter(|_| decode(damaged(&whole, &mut rng)).is_err());
        assert!((1..300).contains(&refused.count()));
    }
}
