//! The merged obstacles between the actor's column and the next, one unit on.
//!
//! ```text
//!       ─ ─ ─ ─┬─ ─ ─ ─ ─   roof
//!              │
//!        actor ●      ╱     next: the highest face in the next column
//!       ═══════╪═════╱      underfoot: the face that it rests on
//!         its column  the next
//! ```

use super::window::Window;
use crate::geometry::Ground;
use crate::math::{Bounds, Direction, Frame, Units};

/// The top of one obstacle, in a frame's coordinates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub(super) ground: Ground,
    /// In the world's coordinates.
    pub(super) normal: Units,
    /// Its place in the window's list, until the window next moves.
    pub(super) obstacle: usize,
}

/// What lies one unit ahead. Faces that are buried in other obstacles never show in it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strip {
    /// If an upright face is flush against the actor: the last free unit above it.
    pub(super) wall_top: Option<i64>,
    /// The face that the actor rests on: less than a unit below it, in its own column.
    pub(super) underfoot: Option<Face>,
    /// The highest face in the next column, of those that are below the actor in its own.
    pub(super) next: Option<Face>,
    /// The same for the faces above: the first free unit under them, and the lowest one's normal.
    pub(super) roof: Option<(i64, Units)>,
}

impl Strip {
    /// [`underfoot`](Self::underfoot), unless a wall stands on it.
    #[inline]
    pub(super) fn exposed(&self) -> Option<&Face> {
        self.underfoot.as_ref().filter(|_| self.wall_top.is_none())
    }

    /// Whether `row` of the next column is clear of the faces above.
    #[inline]
    pub(super) fn has_headroom(&self, row: i64) -> bool {
        self.roof.is_none_or(|(first_free, _)| first_free <= row)
    }
}

impl Strip {
    /// Looks ahead from `place`, which is free. A one-way floor counts only where `below` is down.
    #[inline(always)]
    pub(super) fn ahead(window: &Window, frame: Frame, place: Units) -> Self {
        let mut strip = Self::default();
        strip.look(window, frame, place);
        strip
    }

    /// A strip is large, so it is filled where it stands.
    #[inline(never)]
    fn look(&mut self, window: &Window, frame: Frame, place: Units) {
        debug_assert!(window.is_good_for(place), "{place:?} is outside {:?}", window.places);
        #[cfg(test)]
        crate::fast_paths::note_step();
        let at = frame.enter(place);
        (self.wall_top, self.underfoot, self.next) = (None, None, None);
        let mut lowest_roof = None::<Ground>;
        for (index, obstacle) in window.obstacles.iter().enumerate() {
            let bounds = frame.enter_box(&obstacle.bounds);
            if at.x < bounds.min.x
                || bounds.max.x <= at.x
                || (window.is_one_way_floor(obstacle) && frame.below != Direction::Down)
            {
                continue;
            }
            let convex = window.convex(obstacle);
            let top = match convex.ground_below(frame, at) {
                Ok(ground) => {
                    let face = Face { ground, normal: frame.leave(ground.normal), obstacle: index };
                    if window.face_blocks(obstacle, face.normal) {
                        self.add_below(face, at.y, window.radius);
                    }
                    continue;
                }
                Err(_) if window.is_one_way_floor(obstacle) => continue,
                Err(top) => top,
            };
            let is_flush =
                || at.x == bounds.min.x && window.face_blocks(obstacle, -frame.ahead.unit());
            match convex.ground_below(frame.upside_down(), Units::new(at.x, -at.y)) {
                Err(_) if obstacle.is_solid() || is_flush() => {
                    self.wall_top = Some(self.wall_top.unwrap_or(i64::MAX).min(top));
                }
                Ok(roof)
                    if window.face_blocks(obstacle, frame.upside_down().leave(roof.normal))
                        && lowest_roof
                            .is_none_or(|it| (roof.far, roof.near) < (it.far, it.near)) =>
                {
                    lowest_roof = Some(roof);
                }
                _ => {}
            }
        }
        self.roof =
            lowest_roof.map(|roof| (-roof.far.free, frame.upside_down().leave(roof.normal)));
    }

    /// Of faces that coincide, the one that goes on furthest is kept. `radius` is the actor's.
    #[inline(always)]
    fn add_below(&mut self, face: Face, row: i64, radius: i64) {
        let here = |Face { ground, .. }: &Face| (ground.near, ground.far, -ground.end);
        let there = |Face { ground, .. }: &Face| (ground.far, ground.near, -ground.end);
        let at_joint = |other: &Face| {
            if radius > 0 { is_higher_at_joint(&face.ground, &other.ground, radius) } else { None }
        };
        // `next` gives a row, which must be free of both.
        let in_one_row = |other: &Face| {
            let [ours, theirs] = [&face, other].map(|it| (it.ground.near.free, it.ground.far.free));
            at_joint(other).filter(|_| ours == theirs)
        };
        if face.ground.near.free == row
            && self
                .underfoot
                .as_ref()
                .is_none_or(|other| at_joint(other).unwrap_or(here(&face) < here(other)))
        {
            self.underfoot = Some(face);
        }
        if self
            .next
            .as_ref()
            .is_none_or(|other| in_one_row(other).unwrap_or(there(&face) < there(other)))
        {
            self.next = Some(face);
        }
    }
}

/// To a circle, each of two slopes in line curves away where the other takes over. In the strip that holds
/// their joint the one that counts is that which is straight in its middle, where the normal is taken, and
/// so is the higher on the whole, even where a unit lies between them. `None` if they are not as close as that.
#[inline(always)]
fn is_higher_at_joint(a: &Ground, b: &Ground, radius: i64) -> Option<bool> {
    let lower_by = [(a.near, b.near), (a.far, b.far)]
        .map(|(a, b)| (a.free - b.free) as f64 + (a.slack - b.slack));
    // At 45°, an arc falls away from its tangent by less than this in what is left of a column.
    let is_close =
        lower_by.iter().all(|by| by.abs() < 1.25 && by.abs() * ((radius - 2) as f64) < 2.0);
    (is_close && a.line.is_none() && b.line.is_none() && a.normal != b.normal)
        .then(|| (lower_by[0] + lower_by[1], a.normal.cross(b.normal)) < (0.0, 0))
}

/// The last strip of a slide. Each new projection onto a curve looks at it again.
#[derive(Default)]
pub(super) struct LastStrip {
    /// The place, the frame and the window that it is of.
    key: Option<(Units, Frame, Bounds)>,
    strip: Strip,
}

impl LastStrip {
    /// [`Strip::ahead`], which it then keeps.
    #[inline]
    pub(super) fn ahead(&mut self, window: &Window, frame: Frame, place: Units) -> &Strip {
        let key = Some((place, frame, window.places));
        if self.key != key {
            self.key = key;
            self.strip.look(window, frame, place);
        }
        &self.strip
    }
}
