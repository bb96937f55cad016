//! The example behaviour, whole and damaged. `tests/behaviour_test.gd` has guests that misbehave.

use overseer_sandbox::{Guest, GuestInput, Program};
use rand::prelude::*;

const PULSE: &[u8] = include_bytes!("../../../../behaviours/pulse.elf");

#[test]
fn the_pulse_beats_faster_on_the_move() {
    let beats = |speed: f32| {
        let mut guest = Guest::new(Program::load(PULSE).unwrap());
        let senses = GuestInput {
            seconds: 0.02,
            velocity: [speed, 0.0, 0.0],
            ..GuestInput::default()
        };
        let widths = Vec::from_iter((0..500).map(|_| guest.frame(&senses).unwrap().scale[0]));
        widths
            .windows(2)
            .filter(|pair| pair[0] < 1.0 && pair[1] >= 1.0)
            .count()
    };
    assert_eq!((beats(0.0), beats(4.0)), (5, 11));
}

#[test]
fn a_file_of_another_kind_is_named() {
    let refusal = |file: &[u8]| Program::load(file).err().unwrap();
    assert!(refusal(b"int main() {}").contains("not a little-endian ELF"));
    assert!(
        refusal(&[&PULSE[..18], &[62], &PULSE[19..]].concat()).contains("not for 32-bit RISC-V")
    );
    assert!(refusal(&vec![0; 2 << 20]).contains("over 1 MiB"));
}

#[test]
fn no_damage_makes_the_host_panic_or_leaves_a_look_out_of_range() {
    let (mut random, mut faults) = (StdRng::seed_from_u64(5), 0);
    for _ in 0..4000 {
        let mut file = PULSE.to_vec();
        for _ in 0..3 {
            file[random.random_range(0..PULSE.len())] = *[0, 0x80, 0xff, random.random()]
                .choose(&mut random)
                .unwrap();
        }
        let Ok(program) = Program::load(&file) else {
            continue;
        };
        let mut guest = Guest::new(program);
        for _ in 0..3 {
            match guest.frame(&GuestInput::default()) {
                Ok(look) => assert!(
                    look.offset
                        .iter()
                        .chain(&look.scale)
                        .all(|it| it.abs() <= 4.0)
                ),
                Err(_) => faults += 1,
            }
        }
    }
    assert!(faults > 100, "{faults}");
}
