//! A world as a controller has it, whatever its actor's down: floors are below, and x runs along them.
//!
//! Along a floor, x keeps the sign that it has on the screen. So a hero who walks on the ceiling still goes
//! right for right, and one on a wall goes down for down.

use crate::error::Error;
use crate::groups::{Groups, Role};
use crate::handles::BodyId;
use crate::math::{Anchor, Bounds, Direction, Directions, ToUnits, Units, Vec2};
use crate::step::{Contacts, Floor, Move, Moved};
use crate::store::{Carried, Collider, Filter, Hit};
use crate::world::ActorMut;

/// What can be put into an actor's terms, and back into the screen's.
pub(super) trait Turnable: Copy {
    /// With x and y swapped.
    fn transposed(self) -> Self;

    /// With y negated.
    fn flipped(self) -> Self;

    #[inline(always)]
    fn upright(self, down: Direction) -> Self {
        match down {
            Direction::Down => self,
            Direction::Up => self.flipped(),
            Direction::Right => self.transposed(),
            Direction::Left => self.transposed().flipped(),
        }
    }

    #[inline(always)]
    fn on_screen(self, down: Direction) -> Self {
        if down == Direction::Left { self.flipped().transposed() } else { self.upright(down) }
    }
}

impl Turnable for Vec2 {
    fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }

    fn flipped(self) -> Self {
        Self::new(self.x, 0.0 - self.y)
    }
}

impl Turnable for Units {
    fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }

    fn flipped(self) -> Self {
        Self::new(self.x, -self.y)
    }
}

impl Turnable for Direction {
    fn transposed(self) -> Self {
        if matches!(self, Self::Up | Self::Down) {
            self.to_the_right()
        } else {
            self.to_the_right().opposite()
        }
    }

    fn flipped(self) -> Self {
        if matches!(self, Self::Up | Self::Down) { self.opposite() } else { self }
    }
}

impl Turnable for Directions {
    fn transposed(self) -> Self {
        self.iter().map(Direction::transposed).collect()
    }

    fn flipped(self) -> Self {
        self.iter().map(Direction::flipped).collect()
    }
}

/// The range is the same on every side, so neither can fail.
impl Turnable for Bounds {
    fn transposed(self) -> Self {
        let (corner, size) = (self.units(Anchor::Corner), self.size_units());
        Self::new(Anchor::Corner, corner.transposed(), size.transposed()).unwrap_or(self)
    }

    fn flipped(self) -> Self {
        let (corner, size) = (self.units(Anchor::Corner), self.size_units());
        Self::new(Anchor::Corner, (corner + Units::new(0, size.y)).flipped(), size).unwrap_or(self)
    }
}

impl<T: Turnable> Turnable for Option<T> {
    fn transposed(self) -> Self {
        self.map(T::transposed)
    }

    fn flipped(self) -> Self {
        self.map(T::flipped)
    }
}

/// For a struct, by the fields that have a direction.
macro_rules! turnable {
    ($kind:ty: $($field:ident),+) => {
        impl Turnable for $kind {
            fn transposed(mut self) -> Self {
                $(self.$field = self.$field.transposed();)+
                self
            }

            fn flipped(mut self) -> Self {
                $(self.$field = self.$field.flipped();)+
                self
            }
        }
    };
}

// The sides of `touching` stay as they are on the screen: see `Upright::sides`.
turnable!(Moved: bounds, blocked, floor, slant);
turnable!(Floor: normal);
turnable!(Hit: point, normal, free);
turnable!(Carried: by);

/// The calls of a world that a controller makes, in the terms of an actor with this `down`.
pub(super) struct Upright<'a> {
    /// For the calls in which no direction comes up.
    pub(super) on_screen: ActorMut<'a>,
    pub(super) down: Direction,
}

impl Upright<'_> {
    /// The sides on which a move has left its actor touching something.
    #[inline]
    pub(super) fn sides(&self, moved: &Moved) -> Directions {
        moved.touching.sides().upright(self.down)
    }

    #[inline(always)]
    pub(super) fn bounds(&self, body: BodyId) -> Result<Bounds, Error> {
        Ok(self.on_screen.bounds(body)?.upright(self.down))
    }

    #[inline(always)]
    pub(super) fn carried(&self, actor: BodyId) -> Result<Option<Carried>, Error> {
        Ok(self.on_screen.carried(actor)?.upright(self.down))
    }

    /// A size on the screen as a width and a height, or the reverse.
    pub(super) fn size(&self, size: Units) -> Units {
        if matches!(self.down, Direction::Left | Direction::Right) {
            size.transposed()
        } else {
            size
        }
    }

    /// A plain move, to give options to.
    #[inline(always)]
    pub(super) fn motion<T: Turnable + ToUnits>(&self, by: T) -> Move {
        Move::by(by.on_screen(self.down))
    }

    #[inline(always)]
    pub(super) fn move_by<T: Turnable + ToUnits>(&mut self, by: T) -> Result<Moved, Error> {
        self.push(self.motion(by), Groups::NONE, None)
    }

    /// Any contacts are as on the screen.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        motion: Move,
        pushable: Groups,
        contacts: Option<&mut Contacts>,
    ) -> Result<Moved, Error> {
        if self.down == Direction::Down {
            return self.on_screen.push(motion, pushable, contacts);
        }
        self.push_turned(motion, pushable, contacts)
    }

    #[inline(never)]
    fn push_turned(
        &mut self,
        motion: Move,
        pushable: Groups,
        contacts: Option<&mut Contacts>,
    ) -> Result<Moved, Error> {
        Ok(self.on_screen.push(motion, pushable, contacts)?.upright(self.down))
    }

    /// So that what moves takes the actor along. An actor carries only those who stand on it.
    pub(super) fn hold_on(&mut self, to: &Collider) -> Result<(), Error> {
        if to.role == Role::Actor { Ok(()) } else { self.on_screen.hold_on(to.thing) }
    }

    pub(super) fn overlaps(&self, area: Bounds, filter: Filter) -> Result<bool, Error> {
        self.on_screen.overlaps(area.on_screen(self.down), filter)
    }

    pub(super) fn bounds_in(
        &self,
        area: Bounds,
        filter: Filter,
        mut visit: impl FnMut(Bounds),
    ) -> Result<(), Error> {
        self.on_screen
            .bounds_in(area.on_screen(self.down), filter, |_, it| visit(it.upright(self.down)))
    }

    pub(super) fn ray(&self, from: Units, to: Units, filter: Filter) -> Result<Option<Hit>, Error> {
        Ok(self
            .on_screen
            .ray(from.on_screen(self.down), to.on_screen(self.down), filter)?
            .upright(self.down))
    }

    pub(super) fn sweep<T: Turnable + ToUnits>(
        &self,
        bounds: Bounds,
        by: T,
        filter: Filter,
    ) -> Result<Option<Hit>, Error> {
        let there = bounds.on_screen(self.down);
        let hit = self.on_screen.sweep(there, by.on_screen(self.down), filter)?;
        Ok(hit.upright(self.down).map(|mut hit| {
            // Where a side is odd, the middle is the unit to the left or above: on the screen.
            hit.free +=
                bounds.units(Anchor::Center) - there.units(Anchor::Center).upright(self.down);
            hit
        }))
    }
}
