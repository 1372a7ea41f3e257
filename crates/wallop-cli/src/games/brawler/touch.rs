//! Fingers and the mouse, as buttons.

use wallop::Rect;

use crate::runtime::{ART_SIZE, Fingers, Fingertip, Pad, RectExt};

/// A finger that lands here steers by how far it has slid.
pub(super) const STICK: Rect = Rect::new(-100.0, 100.0, 180.0, 180.0);
pub(super) const BUTTONS: [(Pad, Rect); 2] = [
    (Pad::JUMP, Rect::new(280.0, 140.0, 40.0, 40.0)),
    (Pad::GUARD, Rect::new(280.0, 100.0, 40.0, 40.0)),
];

/// Moves each finger that landed beside the picture to its edge. So the areas there reach to the
/// edges and corners of the screen, whatever its shape.
pub(super) fn onto_picture(fingers: Fingers) -> Fingers {
    let picture = Rect::centered(ART_SIZE / 2.0, ART_SIZE);
    fingers.map(|tip| {
        let Fingertip { from, at } = tip?;
        let edge = picture.nearest(from);
        Some(Fingertip { from: edge, at: at + (edge - from) })
    })
}

/// A tap anywhere else punches.
pub(super) fn pad(fingers: Fingers) -> Pad {
    fingers.into_iter().flatten().fold(Pad::NONE, |pad, tip| {
        let button = BUTTONS.iter().find(|(_, place)| place.holds(tip.from));
        let button = button.map_or(Pad::PUNCH, |(button, _)| *button);
        pad | if STICK.holds(tip.from) { Pad::toward(tip.at - tip.from, 5.0) } else { button }
    })
}
