//! From the window's events to the games, with no window.

use std::{io, mem};

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

use super::close;
use super::devices::Devices;
use crate::arcade::{Arcade, ENTRIES};
use crate::runtime::canvas::{Canvas, Device, Pixmap};
use crate::runtime::failure::Failure;
use crate::runtime::game::{ART_SIZE, Game, GameEntry, Look, Page};
use crate::runtime::input::Input;
use crate::runtime::recorder::Recorder;
use crate::runtime::replay::ReplayWriter;
use crate::runtime::screen::{Flow, Screen};
use crate::runtime::time_controls::{TimeControls, TimeKeys};

const PLATFORMER_CARD: [f32; 2] = [56.0, 70.0];
const GHOST_CARD: [f32; 2] = [160.0, 70.0];

/// A window of the picture's own size.
struct Player<S> {
    devices: Devices,
    screen: S,
}

impl<S: Screen> Player<S> {
    fn new(screen: S) -> Self {
        Self { devices: Devices::default(), screen }
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.devices.drive(&mut self.screen).unwrap());
        self
    }

    fn hold(&mut self, key: KeyCode) -> &mut Self {
        self.devices.key_down_event(key, KeyMods::default(), false);
        self
    }

    fn release(&mut self, key: KeyCode) -> &mut Self {
        self.devices.key_up_event(key, KeyMods::default());
        self
    }

    fn type_key(&mut self, key: KeyCode) -> &mut Self {
        self.hold(key).release(key).wait(1)
    }

    fn touch(&mut self, phase: TouchPhase, id: u64, [x, y]: [f32; 2]) -> &mut Self {
        self.devices.touch_event(phase, id, x, y);
        self
    }

    fn tap(&mut self, at: [f32; 2]) -> &mut Self {
        self.touch(TouchPhase::Started, 9, at).touch(TouchPhase::Ended, 9, at).wait(1)
    }

    fn picture(&self) -> Vec<[u8; 4]> {
        let mut pixmap = Pixmap::new(ART_SIZE);
        self.screen.draw(&mut pixmap, 1.0);
        pixmap.pixels().to_vec()
    }
}

fn arcade() -> Player<Arcade> {
    Player::new(Arcade::new(Flow::Quit).unwrap())
}

fn entry(name: &str) -> &'static GameEntry {
    ENTRIES.iter().find(|it| it.name == name).unwrap()
}

fn alone(name: &str) -> Player<TimeControls> {
    Player::new(TimeControls::new((entry(name).start)().unwrap()))
}

/// Keeps what it is given, and cannot be saved.
#[derive(Default)]
struct Notebook(Input);

impl Screen for Notebook {
    fn tick(&mut self, input: Input, _: TimeKeys) -> Result<Flow, Failure> {
        self.0 = input;
        Ok(Flow::Stay)
    }

    fn draw(&self, _: &mut dyn Canvas, _: f32) {}

    fn look(&self) -> Look {
        Look::PixelArt
    }

    fn finish(&mut self) -> Result<(), Failure> {
        Err(Failure::Writing { path: "run".into(), cause: io::Error::other("no room") })
    }
}

#[test]
fn a_press_just_after_choosing_a_game_counts() {
    fn walk<S: Screen>(player: &mut Player<S>) -> Vec<[u8; 4]> {
        player.touch(TouchPhase::Started, 0, [260.0, 150.0]).wait(20).picture()
    }
    assert!(walk(arcade().tap(PLATFORMER_CARD)) == walk(&mut alone("platformer")));

    let mut ghost = alone("ghost");
    assert_eq!(ghost.tap(GHOST_CARD).wait(20).screen.game.page(), Page::Play);
    assert!(arcade().tap(GHOST_CARD).tap(GHOST_CARD).wait(20).picture() == ghost.picture());
}

#[test]
fn the_press_that_chooses_a_game_does_nothing_in_it_though_the_others_do() {
    let expected = alone("platformer").hold(KeyCode::D).wait(15).picture();
    let (mut by_key, mut by_finger) = (arcade(), arcade());
    by_key.hold(KeyCode::Space).wait(1);
    by_key.devices.key_down_event(KeyCode::Space, KeyMods::default(), true);
    by_finger.touch(TouchPhase::Started, 0, PLATFORMER_CARD).wait(1);
    by_finger.touch(TouchPhase::Moved, 0, [50.0, 60.0]).touch(TouchPhase::Ended, 0, [50.0, 60.0]);
    for player in [&mut by_key, &mut by_finger] {
        assert!(player.hold(KeyCode::D).wait(15).picture() == expected);
    }
    by_key.release(KeyCode::Space).hold(KeyCode::Space);
    assert!(by_key.wait(5).picture() != by_finger.wait(5).picture(), "a new press jumps");
}

#[test]
fn the_space_that_leaves_a_title_throws_no_lance_and_makes_no_jump() {
    for name in ["shooter", "brawler"] {
        let checksum = |key| alone(name).hold(key).wait(20).screen.game.checksum();
        assert_eq!(checksum(KeyCode::Space), checksum(KeyCode::Enter), "{name}");
        assert_ne!(checksum(KeyCode::Space), checksum(KeyCode::Z), "{name}");
    }
}

#[test]
fn all_is_let_go_when_the_window_loses_focus() {
    let mut player = Player::new(Notebook::default());
    player.devices.mouse_button_down_event(MouseButton::Left, 260.0, 150.0);
    let held =
        player.hold(KeyCode::Left).touch(TouchPhase::Started, 0, [9.0, 9.0]).wait(2).screen.0;
    assert!(held.left && held.pointer.is_held && held.touch.x == 1.0 && held.touch.jump);

    player.devices.window_minimized_event();
    player.devices.mouse_motion_event(250.0, 140.0);
    let mut after = player.touch(TouchPhase::Moved, 0, [20.0, 20.0]).wait(1).screen.0;
    assert_eq!(mem::take(&mut after.pointer.at), [250.0, 140.0].into());
    assert_eq!(after, Input::default());

    player.devices.mouse_button_down_event(MouseButton::Left, 60.0, 150.0);
    assert_eq!(player.wait(1).screen.0.touch.x, -1.0);
}

#[test]
fn a_drag_goes_on_when_it_comes_back_into_the_window() {
    let mut player = Player::new(Notebook::default());
    player.devices.mouse_button_down_event(MouseButton::Left, 20.0, 90.0);
    for is_held in [true, false] {
        player.devices.is_mouse_held = is_held;
        player.devices.mouse_button_up_event(MouseButton::Left, 0.0, 90.0);
        assert_eq!(player.wait(1).screen.0.pointer.is_held, is_held);
    }
}

#[test]
fn turning_the_phone_is_no_drag() {
    let mut player = Player::new(Notebook::default());
    player.touch(TouchPhase::Started, 0, [90.0, 90.0]).devices.pointers.fit(ART_SIZE);
    assert!(player.wait(1).screen.0.pointer.is_held);
    player.devices.pointers.fit([180.0, 320.0].into());
    let pointer = player.touch(TouchPhase::Ended, 0, [90.0, 90.0]).wait(1).screen.0.pointer;
    assert_eq!(pointer.drag, [0.0, 0.0].into());
    assert_eq!(player.tap([90.0, 160.0]).screen.0.pointer.pressed, Some(ART_SIZE / 2.0));
}

#[test]
fn a_shortcut_of_the_desktop_is_no_press() {
    let mut player = Player::new(Notebook::default());
    player.devices.key_down_event(KeyCode::Tab, KeyMods { alt: true, ..KeyMods::default() }, false);
    assert!(!player.wait(1).screen.0.switch && player.type_key(KeyCode::Tab).screen.0.switch);
}

/// On the first tick of the result that its script reaches.
fn finished(name: &str) -> Box<dyn Game> {
    let (entry, folder) = (entry(name), tempfile::tempdir().unwrap());
    let replay_writer = ReplayWriter::new(entry, &folder.path().join("run")).ok();
    let mut recorder = Recorder { replay_writer, gif: None };
    (entry.run_script)(&mut recorder).unwrap();
    let mut steps = recorder.replay_writer.unwrap().replay.steps.into_iter();
    let mut game = (entry.start)().unwrap();
    while !matches!(game.page(), Page::Result { .. }) {
        game.tick(steps.next().unwrap().input).unwrap();
    }
    game
}

#[test]
fn a_result_outlasts_what_is_held_and_ends_on_a_new_press_or_at_once_on_retry() {
    let (unread, read) = (Page::Result { is_read: false }, Page::Result { is_read: true });
    for (name, next) in [
        ("platformer", Page::Play),
        ("ghost", Page::Title),
        ("shooter", Page::Title),
        ("brawler", Page::Play),
    ] {
        let game = finished(name);
        let player = || Player::new(TimeControls::new(game.clone()));
        let page = |player: &mut Player<TimeControls>| player.screen.game.page();
        assert_eq!(page(player().type_key(KeyCode::R)), next, "{name}");
        assert_eq!(page(player().wait(200).type_key(KeyCode::R)), next, "{name}");
        assert_eq!(page(player().wait(200).tap([60.0, 150.0]).wait(9)), next, "{name}");
        assert_eq!(page(player().type_key(KeyCode::Enter).tap([9.0, 9.0])), unread, "{name}");

        let mut player = player();
        player.hold(KeyCode::Space).hold(KeyCode::F).touch(TouchPhase::Started, 0, [200.0, 40.0]);
        assert_eq!(page(player.wait(300)), read, "{name}");
        assert_eq!(
            page(player.release(KeyCode::Space).hold(KeyCode::Space).wait(9)),
            next,
            "{name}"
        );
    }
}

#[test]
fn hints_are_for_the_device_that_last_played() {
    let mut player = arcade();
    assert_eq!(player.devices.in_use, Device::Keyboard);
    // The page's Pause button sends this key.
    assert_eq!(player.tap([0.0, 0.0]).type_key(KeyCode::P).devices.in_use, Device::TouchScreen);
    assert_eq!(player.type_key(KeyCode::Left).devices.in_use, Device::Keyboard);

    let games = ENTRIES.iter().map(|it| Box::new(alone(it.name).screen) as Box<dyn Screen>);
    for screen in games.chain([Box::new(player.screen) as _]) {
        let [for_keys, for_fingers] = [Device::Keyboard, Device::TouchScreen].map(|device| {
            let mut pixmap = Pixmap::new(ART_SIZE);
            pixmap.device = device;
            screen.draw(&mut pixmap, 1.0);
            pixmap
        });
        assert!(for_keys.pixels() != for_fingers.pixels());
    }
}

#[test]
fn each_failure_is_told_before_the_window_closes_and_only_then() {
    let mut told = Vec::new();
    let played = Err(Failure::Other("it broke".into()));
    let outcome = close(Box::new(Notebook::default()), played, |it| told.push(it.to_string()));
    assert!(matches!(outcome, Err(Failure::AlreadyTold)));
    assert_eq!(told, ["it broke", "cannot write run: no room"]);
}
