//! What comes of a blow.

use wallop::{Blow, Error, Outcome, Vec2};

use super::cast::{Act, Force, Strike};
use super::scene::{Happening, Scene};

/// Where one who is grabbed is held.
const OVERHEAD: [f32; 2] = [0.0, -38.0];

impl Scene {
    pub(super) fn land_blows(&mut self) -> Result<(), Error> {
        let blows = std::mem::take(&mut self.blows);
        blows.iter().try_for_each(|blow| self.land(blow))?;
        self.blows = blows;
        Ok(())
    }

    fn land(&mut self, blow: &Blow) -> Result<(), Error> {
        let Some(victim) = blow.fighter().map(|it| self.index_of(it)) else { return Ok(()) };
        let (attacker, strike) = (self.index_of(blow.attacker), Strike::ALL[blow.tag as usize]);
        // An earlier blow of this very tick has knocked it out.
        if self.people[victim].health == 0 {
            return Ok(());
        }
        if strike == Strike::Grab {
            return self.grab(attacker, victim);
        }
        let Force { damage, knockback: [away, up], hit_stop } = strike.force();
        let at = blow.region.center() + Vec2::new(0.0, blow.lane);
        let way =
            if blow.away.x == 0.0 { self.people[attacker].facing } else { blow.away.x.signum() };
        if blow.outcome == Outcome::Guarded {
            self.happenings.push(Happening::Guarded(at));
            self.people[victim].velocity = Vec2::new(way, 0.0);
        } else {
            self.happenings.push(Happening::Hit { strike, at });
            self.people[attacker].has_landed = true;
            self.hurt(victim, damage)?;
            let person = &mut self.people[victim];
            let [away, up] = if person.health == 0 { [away + 0.8, 2.0] } else { [away, up] };
            person.velocity = Vec2::new(way * away / person.breed.scale(), 0.0);
            person.launch(up);
            person.face(-way, &mut self.arena)?;
        }
        self.arena.pause(blow.attacker, hit_stop)?;
        self.arena.pause(self.people[victim].fighter, hit_stop)
    }

    pub(super) fn hurt(&mut self, index: usize, damage: u32) -> Result<(), Error> {
        self.let_go(index)?;
        let person = &mut self.people[index];
        let taken = damage.min(person.health);
        person.health -= taken;
        self.score += if person.breed.is_hero() { 0 } else { 10 * taken };
        if person.health > 0 {
            return person.begin(Act::Hurt, &mut self.arena);
        }
        self.happenings.push(Happening::Knockout(person.at - Vec2::new(0.0, person.height + 24.0)));
        person.begin(Act::Knockout, &mut self.arena)
    }

    fn grab(&mut self, hero: usize, robot: usize) -> Result<(), Error> {
        let [holder, held] = [hero, robot].map(|index| self.people[index]);
        if holder.act == Act::Grab && self.arena.hold(holder.fighter, held.fighter, OVERHEAD)? {
            self.people[hero].begin(Act::Hold, &mut self.arena)?;
            self.people[robot].begin(Act::Held, &mut self.arena)?;
        }
        Ok(())
    }

    /// Ends the hold that it is in, at either end, and gives the other one.
    pub(super) fn let_go(&mut self, index: usize) -> Result<Option<usize>, Error> {
        let other = self.arena.release(self.people[index].fighter)?.map(|it| self.index_of(it));
        if let Some(other) = other.map(|index| &mut self.people[index]) {
            (other.velocity, other.rise, other.is_grounded) = (Vec2::ZERO, 0.0, false);
            other.begin(Act::Jump, &mut self.arena)?;
        }
        Ok(other)
    }
}
