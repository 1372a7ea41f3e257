//! Hit-stop changes when an attack hits, and nothing else about it.

use wallop::{
    Arena, Attack, Body, Clip, ClipFrame, Clips, Fighter, FrameTime, Groups, Perspective,
};

use crate::dice::Dice;
use crate::runner::{for_seeds, saw};
use crate::validated::World;

const FIST: [f32; 4] = [0.0, 0.0, 20.0, 20.0];
/// How long a bout is, in the ticks that the attacker is not paused for.
const TICKS: u32 = 40;

#[derive(Debug)]
struct Bout {
    /// With none, the attacker has no clips.
    clip: Option<(Clip, Attack)>,
    calls_advance: bool,
    /// The attacker's own tick in which each begins.
    attacks: Vec<(u32, Attack)>,
}

fn attack(dice: &mut Dice, tag: u64) -> Attack {
    let mut attack = Attack::new().tag(tag).scenery(Groups::SOLID);
    attack = if dice.one_in(5) { attack } else { attack.rehit(dice.between(1, 5) as u32) };
    attack = if dice.one_in(3) { attack } else { attack.lasting(dice.between(1, 14) as u32) };
    if dice.one_in(4) { attack.passive() } else { attack }
}

impl Bout {
    fn random(dice: &mut Dice) -> Self {
        let frame = |dice: &mut Dice| {
            let frame = ClipFrame::new(FrameTime::Millis(dice.between(5, 150) as u32));
            if dice.one_in(3) { frame } else { frame.attack(FIST).new_swing(dice.one_in(3)) }
        };
        let clip = saw("a clip", dice.one_in(2)).then(|| {
            let clip = Clip::new((0..4).map(|_| frame(dice))).unwrap();
            (clip.looping(dice.one_in(2)), attack(dice, 0))
        });
        let calls_advance = !saw("no call of advance", clip.is_none() && dice.one_in(2));
        let attacks = (1..4).map(|tag| (dice.between(0, 20) as u32, attack(dice, tag))).collect();
        Self { clip, calls_advance, attacks }
    }

    /// For each attack, how often it hit the fighter and the scenery, and for how many of the
    /// attacker's own ticks it was live. The pauses come from `dice`.
    fn run(&self, mut dice: Option<&mut Dice>) -> [[u32; 3]; 4] {
        let (mut arena, mut world) = (Arena::new(Perspective::Side), World::new());
        let clips = self.clip.iter().fold(Clips::new(), |clips, (clip, attack)| {
            clips.with("it", clip.clone()).with_attacks("it", [*attack]).unwrap()
        });
        let hero = arena.add(Fighter::new(Groups::from_bits(1)).clips(&clips)).unwrap();
        arena.add(Fighter::new(Groups::from_bits(2)).hurt(FIST)).unwrap();
        world.add(Body::solid(FIST)).unwrap();
        _ = arena.play(hero, "it");
        let (mut counts, mut blows, mut live) = ([[0; 3]; 4], Vec::new(), Vec::new());
        let (mut waiting, mut own_tick, mut pause) = (self.attacks.clone(), 0, 0);
        let mut maybe_pause = |arena: &mut Arena, pause: &mut u32, odds| {
            if let Some(dice) = dice.as_mut()
                && dice.one_in(odds)
            {
                saw("a pause that is renewed", *pause > 0);
                *pause = dice.between(0, 5) as u32;
                arena.pause(hero, *pause).unwrap();
            }
        };
        while own_tick < TICKS {
            if self.calls_advance {
                arena.advance();
            }
            let is_paused = pause > 0;
            pause -= u32::from(is_paused);
            for (_, attack) in waiting.extract_if(.., |(tick, _)| *tick == own_tick) {
                saw("an attack that begins in a pause", is_paused);
                let number = self.attacks.iter().position(|it| it.1 == attack).unwrap();
                live.push((number + 1, arena.attack(hero, FIST, attack).unwrap()));
            }
            if self.clip.is_some() {
                maybe_pause(&mut arena, &mut pause, 9);
            }
            for &(tag, attack) in &live {
                counts[tag][2] += u32::from(!is_paused && arena.is_live(attack));
            }
            arena.resolve(&world, &mut blows).unwrap();
            for blow in &blows {
                counts[blow.tag as usize][usize::from(blow.fighter().is_none())] += 1;
            }
            own_tick += u32::from(!is_paused);
            maybe_pause(&mut arena, &mut pause, if blows.is_empty() { 6 } else { 1 });
        }
        counts
    }
}

#[test]
fn no_attack_hits_more_or_less_often_or_lasts_longer_for_any_hit_stop() {
    let situations = [
        "a clip",
        "no call of advance",
        "a pause that is renewed",
        "an attack that begins in a pause",
    ];
    for_seeds(1500, 200, &situations, |dice| {
        let bout = Bout::random(dice);
        let (wanted, got) = (bout.run(None), bout.run(Some(dice)));
        ensure!(got == wanted, "got {got:?}, not {wanted:?}\n{bout:?}");
        Ok(())
    });
}
