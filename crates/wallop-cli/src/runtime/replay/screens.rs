//! Making a replay, and watching one, in a window.

use super::{Replay, ReplayStep, ReplayWriter};
use crate::runtime::canvas::Canvas;
use crate::runtime::failure::Failure;
use crate::runtime::game::Look;
use crate::runtime::input::Input;
use crate::runtime::screen::{Flow, Screen};
use crate::runtime::time_controls::{TimeControls, TimeKeys};

/// A game that is played by hand. What is rewound leaves the replay too.
pub(crate) struct ReplayRecording {
    time: TimeControls,
    replay_writer: ReplayWriter,
}

impl ReplayRecording {
    pub(crate) fn new(replay_writer: ReplayWriter) -> Result<Self, Failure> {
        Ok(Self { time: TimeControls::new((replay_writer.replay.game.start)()?), replay_writer })
    }
}

impl Screen for ReplayRecording {
    fn tick(&mut self, input: Input, keys: TimeKeys) -> Result<Flow, Failure> {
        let flow = self.time.tick(input, keys)?;
        self.replay_writer
            .replay
            .steps
            .resize_with(self.time.ticks, || ReplayStep::new(self.time.input, &*self.time.game));
        Ok(flow)
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32) {
        self.time.draw(canvas, blend);
    }

    fn look(&self) -> Look {
        self.time.look()
    }

    fn finish(&mut self) -> Result<(), Failure> {
        self.replay_writer.save()
    }
}

/// A game that is played by its replay, to the end.
pub(crate) struct ReplayPlayback {
    time: TimeControls,
    replay: Replay,
}

impl ReplayPlayback {
    pub(crate) fn new(replay: Replay) -> Result<Self, Failure> {
        Ok(Self { time: TimeControls::new((replay.game.start)()?), replay })
    }
}

impl Screen for ReplayPlayback {
    fn tick(&mut self, _: Input, keys: TimeKeys) -> Result<Flow, Failure> {
        let Some(step) = self.replay.steps.get(self.time.ticks) else { return Ok(Flow::Quit) };
        self.time.play(step.input, keys)?;
        Ok(Flow::Stay)
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32) {
        self.time.draw(canvas, blend);
    }

    fn look(&self) -> Look {
        self.time.look()
    }
}

#[cfg(test)]
mod tests {
    use wallop::Vec2;

    use super::*;
    use crate::arcade::ENTRIES;
    use crate::runtime::input::Pointer;

    #[test]
    fn a_run_with_rewinds_and_a_mouse_is_saved_as_it_finally_went() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.replay");
        for entry in ENTRIES {
            let mut recording =
                ReplayRecording::new(ReplayWriter::new(entry, &path).unwrap()).unwrap();
            for tick in 0..200 {
                let drag = Vec2::from_angle(tick as f32) / 3.0;
                let pressed = (tick % 20 == 0).then_some(drag * 99.0);
                let pointer = Pointer { drag, pressed, is_held: true, ..Pointer::default() };
                let input = Input { right: tick < 90, pointer, ..Input::default() };
                let keys = TimeKeys { rewind: (80..120).contains(&tick), ..TimeKeys::default() };
                recording.tick(input, keys).unwrap();
            }
            recording.finish().unwrap();
            let steps = Replay::verified(&path, ENTRIES, None).unwrap().steps;
            assert_eq!((steps.len(), &steps), (120, &recording.replay_writer.replay.steps));
        }
    }

    /// From a player, the `jump` with which this one starts would not leave the title.
    #[test]
    fn a_replay_is_shown_with_its_inputs_as_they_were_stored() {
        let entry = ENTRIES.iter().find(|it| it.name == "shooter").unwrap();
        let (mut game, input) =
            ((entry.start)().unwrap(), Input { jump: true, ..Input::default() });
        game.tick(input).unwrap();
        let replay =
            Replay { game: entry, steps: vec![ReplayStep::new(input, &*game)], revision: 0 };
        let mut playback = ReplayPlayback::new(replay).unwrap();
        playback.tick(Input::default(), TimeKeys::default()).unwrap();
        assert_eq!(playback.time.game.checksum(), game.checksum());
    }
}
