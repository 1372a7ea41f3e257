use std::net::UdpSocket;
use std::time::{Duration, Instant};

use ggrs::{Config, GgrsRequest, PredictRepeatLast, SessionBuilder};

use super::address::{NetAddress, Seat};
use super::session::{LONGEST_ROLLBACK, NetSession};
use super::wire::{Packet, Wire, encode};
use crate::arcade::ENTRIES;
use crate::runtime::failure::Failure;
use crate::runtime::game::Game;
use crate::runtime::input::Input;
use crate::runtime::pad::Pad;
use crate::runtime::recorder::Recorder;
use crate::runtime::replay::{Replay, ReplayWriter};
use crate::runtime::screen::Flow;

struct AnyGame;

impl Config for AnyGame {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    /// Not every game can go to another thread, so the test keeps the snapshots.
    type State = ();
    type Address = ();
}

#[test]
fn each_game_passes_the_sync_test_of_ggrs_all_through_its_script() {
    let folder = tempfile::tempdir().unwrap();
    for entry in ENTRIES.iter().filter(|it| it.name != "tour") {
        let mut recorder = Recorder {
            replay_writer: ReplayWriter::new(entry, &folder.path().join("run")).ok(),
            gif: None,
        };
        (entry.run_script)(&mut recorder).unwrap();
        let Replay { steps, .. } = recorder.replay_writer.unwrap().replay;

        let builder = SessionBuilder::<AnyGame>::new().with_num_players(1).unwrap();
        let builder = builder.with_max_prediction_window(LONGEST_ROLLBACK + 1);
        let mut ggrs =
            builder.with_check_distance(LONGEST_ROLLBACK).start_synctest_session().unwrap();
        let (mut game, mut rollbacks) = ((entry.start)().unwrap(), 0);
        let mut saved: Vec<Box<dyn Game>> = vec![game.clone(); LONGEST_ROLLBACK + 2];
        let place = |frame: i32| frame as usize % (LONGEST_ROLLBACK + 2);
        for step in &steps {
            ggrs.add_local_input(0, step.input).unwrap();
            for request in
                ggrs.advance_frame().unwrap_or_else(|error| panic!("{}: {error}", entry.name))
            {
                match request {
                    GgrsRequest::SaveGameState { cell, frame } => {
                        saved[place(frame)] = game.clone();
                        cell.save(frame, Some(()), Some(game.checksum().into()));
                    }
                    GgrsRequest::LoadGameState { frame, .. } => {
                        (game, rollbacks) = (saved[place(frame)].clone(), rollbacks + 1)
                    }
                    GgrsRequest::AdvanceFrame { inputs } => game.tick(inputs[0].0).unwrap(),
                }
            }
            assert_eq!(game.checksum() as u32, step.checksum, "{}", entry.name);
        }
        assert!(rollbacks > 1000, "{}: {rollbacks}", entry.name);
    }
}

fn listener(goal: usize) -> (NetSession<Brawler>, Seat) {
    let session = NetSession::<Brawler>::new(
        &Seat::Listen(NetAddress::to_listen("127.0.0.1:0").unwrap()),
        Some(goal),
    )
    .unwrap();
    let seat = Seat::Join(NetAddress::to_join(&session.wire.read().address().to_string()).unwrap());
    (session, seat)
}

/// How each end ends. `meddle` is called between steps.
fn play<const N: usize>(
    mut ends: [NetSession<Brawler>; N],
    mut meddle: impl FnMut(&mut [NetSession<Brawler>; N]),
) -> [String; N] {
    let (mut outcomes, start) = ([const { None }; N], Instant::now());
    while outcomes.iter().any(Option::is_none) {
        assert!(start.elapsed() < Duration::from_secs(60), "{outcomes:?}");
        for (end, outcome) in ends.iter_mut().zip(&mut outcomes).filter(|it| it.1.is_none()) {
            let step = end.step(Pad::RIGHT.when(end.settled().len() % 20 < 10));
            let text = step
                .as_ref()
                .map_or_else(Failure::to_string, |_| format!("{} ticks", end.settled().len()));
            *outcome = (!matches!(step, Ok(Flow::Stay))).then_some(text);
        }
        meddle(&mut ends);
        std::thread::sleep(Duration::from_millis(1));
    }
    outcomes.map(Option::unwrap)
}

#[test]
fn strays_are_ignored_before_a_match_and_during_it() {
    let (host, seat) = listener(100);
    let (address, stranger) = (host.wire.read().address(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (mut rng, opening) = (fastrand::Rng::with_seed(8), host.game.checksum());
    let mut pester = |has_met: bool| {
        let mut damaged = encode(1, &Packet::Hello(opening));
        let index = rng.usize(..damaged.len());
        damaged[index] ^= rng.u8(1..);
        let noise = (0..rng.usize(..3000)).map(|_| rng.u8(..)).collect();
        let third_player = encode(2, &Packet::Hello(opening + u64::from(!has_met)));
        for bytes in [damaged, noise, third_player, encode(3, &Packet::Bye), Vec::new()] {
            stranger.send_to(&bytes, address).unwrap();
        }
    };
    pester(false);
    let ends = [host, NetSession::<Brawler>::new(&seat, Some(500)).unwrap()];
    assert_eq!(play(ends, |[host, _]| pester(host.wire.read().has_met)), ["100 ticks"; 2]);
}

#[test]
fn a_desync_is_named_at_both_ends() {
    for (goal, tick) in [(500, 30), (10, 10)] {
        let (host, seat) = listener(goal);
        let mut guest = NetSession::<Brawler>::new(&seat, None).unwrap();
        guest.game.tick(Input::default()).unwrap();
        let message = format!("desync: the two games differ at tick {tick}");
        assert_eq!(play([host, guest], |_| {}), [message.as_str(); 2]);
    }
}

#[test]
fn each_tap_is_played_though_it_came_while_the_match_waited() {
    let (mut host, seat) = listener(500);
    let mut guest = NetSession::<Brawler>::new(&seat, None).unwrap();
    let mut play_until = |host: &mut NetSession<Brawler>, ticks| {
        let start = Instant::now();
        while host.settled().len().min(guest.settled().len()) < ticks {
            assert!(start.elapsed() < Duration::from_secs(60));
            host.step(Pad::NONE).and(guest.step(Pad::NONE)).unwrap();
            std::thread::sleep(Duration::from_millis(1));
        }
    };
    play_until(&mut host, 20);
    // The guest falls silent, so the host soon has to stop.
    (0..3 * LONGEST_ROLLBACK).for_each(|_| _ = host.step(Pad::NONE).unwrap());
    let (stopped, taps) = (host.game.checksum(), [Pad::PUNCH, Pad::PUNCH, Pad::JUMP]);
    for pad in taps.into_iter().flat_map(|tap| [tap, tap, Pad::NONE]) {
        host.step(pad).unwrap();
    }
    assert_eq!(host.game.checksum(), stopped);
    play_until(&mut host, 80);
    for end in [host, guest] {
        let pads = Vec::from_iter(end.settled().iter().map(|step| step.input.pads[0]));
        let presses = pads.windows(2).map(|it| it[1].since(it[0])).filter(|&it| it != Pad::NONE);
        assert_eq!(Vec::from_iter(presses), taps);
    }
}

#[test]
fn one_who_leaves_says_so() {
    let (host, seat) = listener(500);
    let mut guest = NetSession::<Brawler>::new(&seat, None).ok();
    let outcome = play([host], |_| {
        guest.take_if(|it| it.step(Pad::NONE).is_ok() && it.settled().len() > 20);
    });
    assert_eq!(outcome, ["the other player left"]);
}

#[test]
fn another_version_is_turned_away() {
    let (mut host, seat) = listener(1);
    let mut guest = Wire::new(&seat, 0).unwrap();
    let trouble = std::iter::repeat_with(|| host.step(Pad::NONE).ok().and(guest.pump().err()))
        .flatten()
        .next();
    assert!(trouble.unwrap().to_string().contains("another version") && !host.wire.read().has_met);
}

type Brawler = crate::games::brawler::Session;
