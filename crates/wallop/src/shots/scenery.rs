//! One shot against the world.
//!
//! Scenery that has been shifted is met by relative motion. The shot is swept once for what stood still,
//! and once in the frame of each motion that is near.

use super::cull::Block;
use super::flight::Flight;
use super::lane;
use super::tile_bitmap::TileBitmap;
use super::tile_cells::TileCells;
use super::way_out::{WayOut, way_out};
use crate::groups::Groups;
use crate::height::{Span, footprint};
use crate::math::{Advance, Angle, Bounds, Fraction, Given, Offset, Units, Vec2};
use crate::query::{Backoff, HitReport, MaskNormal, TimeOfImpact, Trust};
use crate::spatial::{Instructions, with_lanes};
use crate::store::{Filter, Movable, MovedScenery, Owner, SceneryMotion, Store};

/// How far a place can be off, once it has been turned into another pose of a body and back.
const TURN_ROUNDING: i64 = 3;

/// Up to this many layers, a pass over the shots for each beats the occupancy grid.
const FEW_LAYERS: u32 = 16;

pub(super) type TileBitmaps = [TileBitmap; FEW_LAYERS as usize];

/// Where the scenery stops a shot.
#[derive(Clone, Copy, Debug)]
pub(super) struct SceneryHit {
    pub(super) t: Fraction,
    pub(super) owner: Owner,
    pub(super) inside: bool,
    /// Its `free` is a place as the scenery ends the tick.
    pub(super) report: HitReport,
    /// That of what it met, unless that stood still.
    pub(super) motion: Option<SceneryMotion>,
}

impl Flight {
    #[inline(always)]
    fn filter(&self) -> Filter {
        Filter::new(self.stopped_by).height(self.depth)
    }

    /// What it passes over, as the world has it.
    fn area(&self) -> Bounds {
        let area = self.bounds.swept(self.by);
        if self.has_lane { footprint(area, self.depth.units()) } else { area }.padded(1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Scenery<'a> {
    pub(super) store: &'a Store,
    pub(super) moved: MovedScenery<'a>,
}

impl Scenery<'_> {
    /// Whether shots are culled by each layer's own cells, and not by the occupancy grid.
    #[inline]
    pub(super) fn has_few_layers(&self) -> bool {
        self.store.layers().slot_count() <= FEW_LAYERS
    }

    #[inline]
    pub(super) fn needs_occupancy(&self) -> bool {
        !self.has_few_layers() || self.store.may_have_bodies(Groups::ALL)
    }

    /// Gives the slot of each layer its bitmap, for so many `shots` that are mostly within `area`.
    pub(super) fn fill_bitmaps(
        &self,
        bitmaps: &mut TileBitmaps,
        area: [[f32; 2]; 2],
        shots: usize,
    ) {
        for (slot, cells) in self.tile_cells(Groups::ALL) {
            bitmaps[slot].fill(&cells, cells.covered_by(area), shots);
        }
    }

    /// Marks the shots of a block that are near a tile, in a layer that has any of `groups`.
    #[inline(never)]
    pub(super) fn cull_by_tiles(
        &self,
        block: &mut Block,
        (groups, bitmaps): (Groups, &TileBitmaps),
        instructions: Instructions,
    ) {
        for (slot, cells) in self.tile_cells(groups) {
            with_lanes!(instructions, lanes => block.cull_by_tiles(lanes, &cells, &bitmaps[slot]));
        }
    }

    fn tile_cells(&self, groups: Groups) -> impl Iterator<Item = (usize, TileCells<'_>)> {
        let layers = self.store.layers().iter().filter(move |it| it.1.offers(groups));
        layers.filter_map(|(slot, layer)| {
            Some((slot as usize, TileCells::of(&layer.tiles, self.moved.furthest)?))
        })
    }

    #[inline(never)]
    pub(super) fn stop_of(&self, flight: &Flight) -> Option<SceneryHit> {
        if self.moved.furthest == 0 {
            return self.as_it_stands().stop_of(flight, flight.doubtful_ends());
        }
        let filter = if flight.has_lane { Filter::new(flight.stopped_by) } else { flight.filter() };
        let mut motions = self.moved.motions_near(flight.area(), filter).peekable();
        if motions.peek().is_none() {
            return self.as_it_stands().stop_of(flight, flight.doubtful_ends());
        }
        let is_still = |movable| self.moved.motion_of(movable).is_none();
        let still = Still { store: self.store, admits: Some(&is_still) }
            .stop_of(flight, flight.doubtful_ends());
        let hits = motions.filter_map(|motion| self.stop_by(flight, motion)).chain(still);
        hits.min_by_key(|hit| (hit.t, !hit.inside, self.store.rank(hit.owner.0), hit.owner.1))
    }

    /// For a shot that starts inside.
    pub(super) fn way_out_for(&self, flight: &Flight) -> WayOut {
        let still = self.as_it_stands();
        let is_inside = |flight: &Flight| still.cast(flight, Units::ZERO).is_some();
        way_out(flight, is_inside, |flight| {
            Some(still.stop_of(flight, flight.doubtful_ends())?.report)
        })
    }

    #[inline(always)]
    pub(super) fn as_it_stands(&self) -> Still<'_> {
        Still { store: self.store, admits: None }
    }

    /// Where the scenery that has one `motion` stops a shot. In its frame the way is straight, or if it
    /// turns a curve, which is taken in chords.
    fn stop_by(&self, flight: &Flight, motion: SceneryMotion) -> Option<SceneryHit> {
        let moves_so = |movable| self.moved.motion_of(movable) == Some(motion);
        let still = Still { store: self.store, admits: Some(&moves_so) };
        let (center, left) = (flight.center(), 1.0 - f64::from(flight.begins));
        let chords = if flight.has_lane { 1 } else { motion.chords(&flight.area()) };
        let shift_at = |chord: u32| {
            let t = Fraction::new(chord.into(), chords.into());
            let (gone, left) = (t.of(flight.by), left * t.rest().to_f64());
            let along = if flight.has_lane {
                Units::new((Offset::from(motion.by) * left).rounded().x, 0)
            } else {
                motion.way_to_end(center + gone, left)
            };
            gone + along
        };
        let (chord, hit) = (0..chords).find_map(|chord| {
            let [from, to] = [chord, chord + 1].map(shift_at);
            let relative = relative_flight(flight, from, to - from, motion);
            let doubt = if motion.turn == Angle::ZERO { 0 } else { TURN_ROUNDING };
            let ends = flight
                .doubtful_ends()
                .filter(|_| chord + 1 == chords)
                .map(|it| it.moved(-from).padded(doubt));
            let mut hit = still.stop_of(&relative, ends)?;
            if doubt > 0 && !flight.has_lane && !hit.inside {
                hit.report.free = still.well_clear(&relative, hit.report.free);
            }
            Some((chord, hit))
        })?;
        if hit.inside && chord == 0 {
            // It cannot have flown to there, so it was fired after the shift.
            return still.stop_of(flight, flight.doubtful_ends());
        }
        let t = match chords {
            1 => hit.t,
            _ => Fraction::approximately((f64::from(chord) + hit.t.to_f64()) / f64::from(chords)),
        };
        let (left, HitReport { point, normal, free, .. }) = (left * t.rest().to_f64(), hit.report);
        let way = match flight.has_lane {
            true => Units::new(motion.way_to(Units::ZERO, left).x, 0),
            false => motion.way_to(Given::Pixels(point).unrounded().rounded(), left),
        };
        let normal = match flight.has_lane {
            true => normal,
            false => motion
                .share(-left)
                .turn(Offset { x: normal.x.into(), y: normal.y.into() })
                .narrowed(),
        };
        let report = HitReport { t: t.time(), point: point - way.to_pixels(), normal, free };
        Some(SceneryHit { t, inside: false, report, motion: Some(motion), ..hit })
    }
}

/// A shot as seen from scenery that has `motion`: it starts `shift` further on, and moves `by`. In a
/// belt-scroller it reaches all the lanes that it has relative to that.
fn relative_flight(flight: &Flight, shift: Units, by: Units, motion: SceneryMotion) -> Flight {
    let (bounds, by) = (flight.bounds.moved(shift), by.clamped_to_range());
    let advance =
        Advance { at: Some(Given::exactly(flight.center() + shift)), by: Given::exactly(by) };
    let [near, far] = flight.depth.units();
    let passed = || Span::from_units(near + motion.by.y.min(0), far + motion.by.y.max(0)).ok();
    let depth = flight.has_lane.then(passed).flatten().unwrap_or(flight.depth);
    Flight { bounds, by, advance, depth, ..*flight }
}

impl SceneryHit {
    /// How fast the surface goes where it was hit, in pixels a tick. This share of the tick is `left`.
    pub(super) fn surface_velocity(&self, flight: &Flight, left: f64) -> Vec2 {
        let velocity =
            self.motion.map_or(Offset::default(), |it| it.velocity(self.report.free, left));
        if flight.has_lane { Offset { y: 0.0, ..velocity } } else { velocity }.beyond(Units::ZERO)
    }
}

/// Some of the scenery, where the store has it.
#[derive(Clone, Copy)]
pub(super) struct Still<'a> {
    pub(super) store: &'a Store,
    /// `None` for all of it.
    pub(super) admits: Option<&'a dyn Fn(Movable) -> bool>,
}

impl Still<'_> {
    /// A fast path of [`stop_of`](Self::stop_of). It declines with `None`.
    #[inline(always)]
    pub(super) fn stop_among_whole_tiles(
        &self,
        flight: &Flight,
        ends: Option<Bounds>,
    ) -> Option<Option<SceneryHit>> {
        if flight.has_lane || self.admits.is_some() {
            return None;
        }
        let shape = flight.shape();
        let hit = self.store.cast_among_whole_tiles(
            &flight.path(&shape, flight.by),
            ends,
            flight.filter(),
        )?;
        let Some((TimeOfImpact { t, owner, .. }, report)) = hit else { return Some(None) };
        Some(Some(SceneryHit { t, owner, inside: false, report, motion: None }))
    }

    /// `ends` are the shifts at which the next tick may start, if they are in doubt.
    fn stop_of(&self, flight: &Flight, ends: Option<Bounds>) -> Option<SceneryHit> {
        if let Some(stop) = self.stop_among_whole_tiles(flight, ends) {
            return stop;
        }
        let (shape, (toi, by)) = (flight.shape(), self.toi_of(flight, ends)?);
        let path = flight.path(&shape, by);
        let report = if !flight.has_lane {
            self.store.surroundings(flight.filter()).among(self.admits).report(
                &path,
                &toi,
                MaskNormal::Outline,
            )
        } else if toi.is_inside() {
            path.report_inside(lane::point(flight, &toi))
        } else {
            let is_clear = |shifts: &_| lane::toi_at_end(self, flight, shifts).is_none();
            let (backoff, point) =
                (Backoff::new(&toi, by, Trust::Nowhere, &is_clear), lane::point(flight, &toi));
            path.backed_off(&backoff, point)
        };
        Some(SceneryHit {
            t: toi.t,
            owner: toi.owner,
            inside: toi.is_inside(),
            report,
            motion: None,
        })
    }

    /// A place near `free` for the centre of a shot, that rounding cannot take into or across a surface.
    fn well_clear(&self, flight: &Flight, free: Units) -> Units {
        let there = flight.restarted(free - flight.center(), Units::ZERO);
        let ways = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        let mut shifts = [2, 4]
            .into_iter()
            .flat_map(|far| ways.map(|(x, y)| Units::new(x, y) * (far * TURN_ROUNDING)));
        let is_clear = |&shift: &Units| {
            let grown = there.restarted(shift, Units::ZERO).halo(TURN_ROUNDING);
            self.cast(&there, shift).is_none() && self.cast(&grown, Units::ZERO).is_none()
        };
        free + shifts.find(is_clear).unwrap_or_default()
    }

    /// The first impact on its way, or else where the game's own sum will put it, and the motion
    /// that leads to that impact.
    fn toi_of(
        &self,
        flight: &Flight,
        ends: Option<Bounds>,
    ) -> Option<(TimeOfImpact<Owner>, Units)> {
        let on_the_way = self.cast(flight, flight.by).map(|toi| (toi, flight.by));
        on_the_way.or_else(|| {
            let ends = ends?;
            if flight.has_lane {
                return lane::toi_at_end(self, flight, &ends);
            }
            let (shape, around) =
                (flight.shape(), self.store.surroundings(flight.filter()).among(self.admits));
            let cast = |by| self.cast(flight, by);
            flight.path(&shape, flight.by).toi_at_end(&ends, &around, cast)
        })
    }

    fn cast(&self, flight: &Flight, by: Units) -> Option<TimeOfImpact<Owner>> {
        match self.admits {
            _ if flight.has_lane => lane::cast(self, &Flight { by, ..*flight }),
            None => self.store.cast_shape(&flight.shape(), by, flight.filter()),
            admits => self
                .store
                .surroundings(flight.filter())
                .among(admits)
                .first_toi(&flight.shape(), by),
        }
    }
}
