//! The sky.

use glam::{IVec2, Vec2, Vec4};
use overseer_effects::sky::*;

use super::*;

const OBSERVER: SkyCamera = SkyCamera {
    eye: Vec3::new(0.0, 2.0, 0.0),
    look: Vec3::X,
    range: 100.0,
    orbit_tilt: 0.0,
    shadow_intensity: 0.3,
    automatic_exposure: true,
    is_planning: false,
};

fn see(world: &World) -> SkyFrame {
    Atmosphere::default().look(world, &OBSERVER, Tonemaps::default(), FRAME)
}

fn at(time: f32) -> World {
    let mut world = meadow(SUNLIT);
    world.clock.time = time;
    world
}

#[test]
fn the_sky_has_the_servers_colours_by_day_and_by_night() {
    let (noon, midnight) = (see(&at(0.5)), see(&at(0.0)));
    assert_near(noon.gradient.zenith[0] * 255.0, [97.0, 181.0, 245.0], 0.01);
    assert_near(
        noon.gradient.horizon[1] * 255.0,
        [144.0, 211.0, 246.0],
        0.01,
    );
    assert_near(midnight.gradient.horizon[0] * 255.0, [6.0, 14.0, 25.0], 0.5);
    assert_eq!((noon.stars, noon.glow), (None, None));
    assert_eq!(midnight.stars.unwrap().1.w, 105.0 / 255.0);
}

#[test]
fn twilight_warms_the_suns_side() {
    let redness = |time| see(&at(time)).gradient.horizon.map(|side| side.x - side.z);
    let ([east, west], [evening_east, evening_west]) = (redness(0.21), redness(0.79));
    assert!(east > 0.1 && west < 0.0 && evening_west > 0.1 && evening_east < 0.0);
    assert_near(
        see(&at(0.7925)).glow.unwrap().pane.centre,
        [-1.0, 0.075, 0.0],
        0.001,
    );

    let mut world = at(0.2);
    (
        world.sky.backdrop.custom_fog_tint,
        world.sky.backdrop.fog_sun_tint,
    ) = (true, [0, 255, 0, 255]);
    assert!(see(&world).gradient.horizon[0].y > 0.5);
}

#[test]
fn the_sun_and_moon_follow_a_tilted_orbit() {
    assert_near(
        see(&at(0.2075)).sun.unwrap().pane.centre,
        [1.0, 0.0, 0.0],
        0.001,
    );
    assert_near(
        see(&at(0.35375)).sunlight.direction,
        [0.71, 0.71, 0.0],
        0.01,
    );
    let mut world = at(0.0);
    (world.sky.backdrop.body_orbit_tilt, world.sky.moon.scale) = (Some(30.0), 2.0);
    let sky_frame = see(&world);
    assert_near(
        sky_frame.moon.unwrap().pane.centre,
        [0.0, 0.866, 0.5],
        0.001,
    );
    assert_near(sky_frame.moon.unwrap().pane.up, [0.152, 0.0, 0.0], 0.001);
    assert_near(sky_frame.sunlight.direction, [0.0, 0.866, 0.5], 0.001);
    world.sky.lighting.shadow_direction = Some(Vec3::new(0.0, 4.0, 3.0));
    assert_near(see(&world).sunlight.direction, [0.0, 0.8, 0.6], 0.001);
}

#[test]
fn a_tonemap_runs_from_midnight_to_noon() {
    let strip = image::RgbaImage::from_fn(512, 1, |x, _| [(x / 2) as u8, 0, 0, 255].into());
    let tonemaps = Tonemaps {
        sun: Some(&strip),
        moon: None,
    };
    for (time, red) in [(0.0, 0.0), (1.0 / 3.0, 0.5), (0.5, 1.0)] {
        let sky_frame = Atmosphere::default().look(&at(time), &OBSERVER, tonemaps, FRAME);
        assert_near(sky_frame.sun.unwrap().tint, [red, 0.0, 0.0], 0.005);
    }
}

#[test]
fn open_ground_is_as_bright_whatever_the_shadows() {
    let on_ground = |light: Sunlight| light.ambient + light.direct * light.direction.y;
    for step in 0..96 {
        let mut world = at(step as f32 / 96.0);
        let usual = on_ground(see(&world).sunlight);
        world.sky.lighting.shadow_intensity = 1.0;
        assert_near(on_ground(see(&world).sunlight), usual.into(), 0.0001);
        (world.sky.sun.visible, world.sky.moon.visible) = (false, false);
        assert_near(see(&world).sunlight.ambient, usual.into(), 0.0001);
    }
    let mut world = at(0.5);
    assert_near(on_ground(see(&world).sunlight), [0.919, 0.919, 1.0], 0.002);
    world.sky.lighting.shadow_intensity = 0.5;
    assert!((see(&world).sunlight.ambient.x - 0.2).abs() < 0.002);
    world.sky.lighting.shadow_tint = [255, 0, 0, 255];
    assert!((see(&world).sunlight.ambient.x - 0.919).abs() < 0.002);
    world.clock.daylight_override = Some(0.175);
    assert_near(
        on_ground(see(&world).sunlight),
        [0.036, 0.036, 0.083],
        0.002,
    );
}

#[test]
fn the_light_holds_still_between_steps() {
    let direction = |time| see(&at(time)).sunlight.direction;
    assert_eq!(direction(0.5), direction(0.5003));
    assert_ne!(direction(0.5), direction(0.501));
}

#[test]
fn a_cave_is_dark_unless_daylight_is_in_sight() {
    let mut world = meadow(0);
    let sky_frame = see(&world);
    assert_eq!(
        (
            sky_frame.gradient.zenith[0],
            sky_frame.sun,
            sky_frame.clouds
        ),
        (Vec3::ZERO, None, None)
    );
    world.sky.backdrop.auto_dim_skybox = false;
    assert!(see(&world).sun.is_some());
    world.sky.backdrop.auto_dim_skybox = true;
    world
        .map
        .insert(IVec3::X, Arc::new(Block::filled(lit(AIR, SUNLIT))));
    let mut atmosphere = Atmosphere::default();
    let mut frame = || atmosphere.look(&world, &OBSERVER, Tonemaps::default(), 0.1);
    let last = (0..40).map(|_| frame()).fold(sky_frame, |_, next| next);
    assert_near(last.gradient.zenith[0] * 255.0, [97.0, 181.0, 245.0], 1.0);
}

#[test]
fn fog_ends_at_the_nearer_of_the_two_ranges() {
    let mut world = at(0.5);
    let span = |world: &World| (see(world).fog.begin, see(world).fog.end);
    world.sky.backdrop.fog_distance = Some(500.0);
    assert_eq!(span(&world), (40.0, 100.0));
    (
        world.sky.backdrop.fog_distance,
        world.sky.backdrop.fog_start,
    ) = (Some(40.0), Some(0.25));
    assert_eq!(span(&world), (10.0, 40.0));
}

#[test]
fn the_node_at_the_eye_veils_the_picture() {
    let mut world = at(0.5);
    world.map.set_node(IVec3::Y * 2, lit(WATER, SUNLIT));
    let sky_frame = see(&world);
    assert_eq!(sky_frame.veil, Vec4::new(30.0, 60.0, 90.0, 102.0) / 255.0);
    assert_eq!(sky_frame.fog.end.round(), 42.0);
    world.map.set_node(IVec3::Y * 2, Node::new(STONE));
    world.body.position.y = 2.0 - world.body.eye_height;
    assert_eq!(see(&world).veil, Vec4::W);
    world.body.position.x = 5.0;
    assert_eq!(see(&world).veil, Vec4::ZERO);
}

#[test]
fn exposure_opens_up_in_the_dark_within_its_limits() {
    let exposure = |time, limits| {
        let mut world = at(time);
        world.sky.lighting.exposure = limits;
        see(&world).exposure
    };
    let wide = Exposure {
        luminance_min: -4.0,
        correction: 1.0,
        ..Exposure::default()
    };
    assert_eq!(exposure(0.0, Exposure::default()), 1.0);
    assert_eq!((exposure(0.5, wide), exposure(0.0, wide)), (2.0, 4.0));
}

#[test]
fn without_automatic_exposure_only_a_fixed_one_applies() {
    let observer = SkyCamera {
        automatic_exposure: false,
        ..OBSERVER
    };
    let exposure = |luminance_min| {
        let mut world = at(0.0);
        let limits = &mut world.sky.lighting.exposure;
        (limits.luminance_min, limits.correction) = (luminance_min, 1.0);
        let sky_frame = Atmosphere::default().look(&world, &observer, Tonemaps::default(), FRAME);
        sky_frame.exposure
    };
    assert_eq!((exposure(-3.0), exposure(-4.0)), (2.0, 1.0));
}

#[test]
fn a_planning_views_exposure_ignores_the_map_from_its_first_frame() {
    let exposures = |light| {
        let mut world = meadow(light);
        world.clock.time = 0.5;
        world.sky.lighting.exposure.luminance_min = -8.0;
        let mut atmosphere = Atmosphere::default();
        [false, true].map(|is_planning| {
            let observer = SkyCamera {
                is_planning,
                ..OBSERVER
            };
            atmosphere
                .look(&world, &observer, Tonemaps::default(), FRAME)
                .exposure
        })
    };
    let (cave, field) = (exposures(0), exposures(SUNLIT));
    assert!(cave[0] > field[0]);
    assert_eq!(cave[1], field[1]);
}

#[test]
fn clouds_cover_their_density_and_drift() {
    let cover = |density| {
        let faces = (0..16).flat_map(|sky| cloud_faces(IVec2::X * 25 * sky, density));
        faces.filter(|face| face.shade == 1.0).count() as f32 / (16.0 * 625.0)
    };
    assert_eq!((cover(0.0), cover(1.0)), (0.0, 1.0));
    assert!((0.22..0.32).contains(&cover(0.4)), "{}", cover(0.4));
    // A full sky has no walls inside it.
    assert_eq!(cloud_faces(IVec2::ZERO, 1.0).len(), 2 * 625);

    let mut world = at(0.5);
    let sky_frame = Atmosphere::default().look(&world, &OBSERVER, Tonemaps::default(), 3.0);
    assert_eq!(sky_frame.clouds.unwrap().0, Vec2::new(0.0, -6.0));
    (world.sky.clouds.height, world.sky.clouds.density) = (0.0, 1.0);
    assert_eq!((see(&world).fog.end, see(&world).clouds), (32.0, None));
}

#[test]
fn stars_keep_their_places_for_a_seed() {
    assert_eq!(stars(50, 1.0, 7), stars(50, 1.0, 7));
    assert_ne!(stars(50, 1.0, 7), stars(50, 1.0, 8));
    let [first, second, ..] = stars(1, 2.0, 7)[0];
    assert!((first.distance(second) - 0.012).abs() < 1e-5);
}
