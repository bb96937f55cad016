use overseer_channel::{Gesture, GestureDetector};

#[test]
fn a_finger_that_slips_a_little_still_taps() {
    let mut fingers = GestureDetector::default();
    fingers.press(0, [100.0, 100.0]);
    assert_eq!(fingers.slide(0, [105.0, 104.0]), None);
    assert_eq!(fingers.lift(0), Some(Gesture::Tap([100.0, 100.0])));
    assert_eq!(fingers.lift(0), None);
}

#[test]
fn a_drag_says_once_where_it_started() {
    let mut fingers = GestureDetector::default();
    fingers.press(3, [0.0, 0.0]);
    for (start, x, by) in [(Some([0.0, 0.0]), 20.0, 20.0), (None, 21.0, 1.0)] {
        let (at, by) = ([x, 0.0], [by, 0.0]);
        assert_eq!(fingers.slide(3, at), Some(Gesture::Drag { start, at, by }));
    }
    assert_eq!(fingers.lift(3), Some(Gesture::Drop));
}

#[test]
fn a_pinch_marks_nothing_however_it_ends() {
    let mut fingers = GestureDetector::default();
    for (finger, x) in [(0, 0.0), (1, 100.0), (2, 500.0)] {
        fingers.press(finger, [x, 0.0]);
    }
    let pinch = Gesture::Pinch {
        by: [50.0, 0.0],
        spread: 2.0,
    };
    assert_eq!(fingers.slide(1, [200.0, 0.0]), Some(pinch));
    assert_eq!(fingers.slide(2, [600.0, 0.0]), None);
    assert_eq!(fingers.lift(0), None);
    assert_eq!(fingers.slide(1, [300.0, 0.0]), None);
    assert_eq!(fingers.lift(1), None);
}
