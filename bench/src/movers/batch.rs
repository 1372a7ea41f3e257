//! The movers' game, with all of a tick's moves in one call.

use wallop::{BodyId, Checksum, Error, Groups, World};

use super::{FALL_CAP, Flags, GRAVITY, JUMP, SPEED, TICKS_PER_JUMP, TICKS_PER_ROUND, course, ours};
use crate::map::Ground;
use crate::race::Contender;
use crate::threads::Work;

struct Runner {
    actor: BodyId,
    velocity: [f32; 2],
    random: fastrand::Rng,
}

pub(crate) struct Runners {
    world: World,
    runners: Vec<Runner>,
    results: Vec<Result<(), Error>>,
}

impl Runners {
    pub(crate) fn new(scale: usize) -> Self {
        let (map, places) = course(Ground::Stepped, scale);
        let ours::Wallop { world, actors } = ours::Wallop::new(&map, &places);
        let runner = |(index, actor)| Runner {
            actor,
            velocity: [if index % 2 == 0 { SPEED } else { -SPEED }, 0.0],
            random: fastrand::Rng::with_seed(index),
        };
        Self { world, runners: (0..).zip(actors).map(runner).collect(), results: Vec::new() }
    }
}

impl Contender for Runners {
    fn name(&self) -> &'static str {
        "wallop"
    }

    fn round(&mut self) -> usize {
        for _ in 0..TICKS_PER_ROUND {
            self.world.update_all(
                &mut self.runners,
                |it| (it.actor, Groups::NONE),
                |it, mut actor| {
                    let [run, fall] = it.velocity;
                    let fall = (fall + GRAVITY).clamp(-JUMP, FALL_CAP);
                    let flags = Flags::of(actor.push([run, fall], Groups::NONE, None)?);
                    let fall = match flags {
                        Flags { floor: true, .. } if it.random.u32(..TICKS_PER_JUMP) == 0 => -JUMP,
                        _ if flags.floor || flags.ceiling => 0.0,
                        _ => fall,
                    };
                    it.velocity = [if flags.wall { -run } else { run }, fall];
                    Ok(())
                },
                &mut self.results,
            );
        }
        TICKS_PER_ROUND * self.runners.len()
    }

    fn remark(&self) -> String {
        format!("{} moves a tick", self.results.iter().flatten().count())
    }
}

impl Work for Runners {
    fn checksum(&self) -> u64 {
        self.world.checksum()
    }
}
