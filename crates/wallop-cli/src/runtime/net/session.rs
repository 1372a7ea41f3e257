//! One end of a match: it guesses the other's buttons, and goes back when it guessed wrong.

use std::marker::PhantomData;

use ggrs::{
    Config, DesyncDetection, Frame, GgrsEvent, GgrsRequest, P2PSession, PlayerType,
    PredictRepeatLast, SessionBuilder, SessionState,
};

use super::NetError;
use super::address::Seat;
use super::pad_queue::PadQueue;
use super::wire::{FinalChecksum, PATIENCE, Packet, Shared, Wire};
use crate::runtime::failure::Failure;
use crate::runtime::game::NetGame;
use crate::runtime::input::Input;
use crate::runtime::pad::Pad;
use crate::runtime::replay::ReplayStep;
use crate::runtime::screen::Flow;
use crate::runtime::terminal::row;

/// In ticks.
pub(super) const LONGEST_ROLLBACK: usize = 8;
const INPUT_DELAY: usize = 2;
const CHECKSUM_INTERVAL: u32 = 30;

struct Rollback<G>(PhantomData<G>);

impl<G: NetGame> Config for Rollback<G> {
    type Input = Pad;
    type InputPredictor = PredictRepeatLast;
    type State = G;
    type Address = ();
}

pub(super) struct NetSession<G: NetGame> {
    pub(super) game: G,
    /// The hero of this end.
    pub(super) player: usize,
    pub(super) wire: Shared,
    ggrs: P2PSession<Rollback<G>>,
    pads: PadQueue,
    /// The last frame for which GGRS was given buttons, and those. It ignores any others for it.
    offered: Option<(Frame, Pad)>,
    /// Each tick so far. Those past `settled` rest on a guess.
    steps: Vec<ReplayStep>,
    settled: usize,
    goal: Option<usize>,
    rollbacks: usize,
    /// To let a slower end catch up.
    ticks_to_wait: u32,
    has_said_goodbye: bool,
}

impl<G: NetGame> NetSession<G> {
    /// With a `goal`, the match ends at that tick, and both ends compare their checksums.
    pub(super) fn new(seat: &Seat, goal: Option<usize>) -> Result<Self, Failure> {
        let (game, player) = (G::start()?, usize::from(matches!(seat, Seat::Join(_))));
        let wire = Shared::new(Wire::new(seat, game.checksum())?);
        let ggrs = SessionBuilder::new()
            .with_max_prediction_window(LONGEST_ROLLBACK)
            .with_input_delay(INPUT_DELAY)
            .with_desync_detection_mode(DesyncDetection::On { interval: CHECKSUM_INTERVAL })
            .with_disconnect_timeout(PATIENCE)
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(()), 1 - player)?
            .start_p2p_session(wire.clone())?;
        Ok(Self {
            game,
            player,
            wire,
            ggrs,
            pads: PadQueue::default(),
            offered: None,
            steps: Vec::new(),
            settled: 0,
            goal,
            rollbacks: 0,
            ticks_to_wait: 0,
            has_said_goodbye: false,
        })
    }

    /// The ticks for which the buttons of both are known.
    pub(super) fn settled(&self) -> &[ReplayStep] {
        &self.steps[..self.settled]
    }

    /// Call once a tick. It moves the game on by one, unless it must wait for the other end.
    pub(super) fn step(&mut self, pad: Pad) -> Result<Flow, Failure> {
        self.wire.write().pump()?;
        if !self.wire.read().has_met {
            return Ok(Flow::Stay);
        }
        self.ggrs.poll_remote_clients();
        self.heed_events()?;
        if self.ggrs.current_state() != SessionState::Running {
            return self.compare_at_the_end();
        }
        self.pads.push(pad);
        if self.ticks_to_wait > 0 {
            self.ticks_to_wait -= 1;
        } else {
            let frame = self.ggrs.current_frame();
            self.offered.take_if(|(offered, _)| *offered != frame);
            let (_, pad) = *self.offered.get_or_insert_with(|| (frame, self.pads.pop()));
            self.ggrs.add_local_input(self.player, pad)?;
            let requests = self.ggrs.advance_frame()?;
            requests.into_iter().try_for_each(|request| self.fulfil(request))?;
            self.heed_events()?;
            self.settled = self.steps.len().min((self.ggrs.confirmed_frame() + 1) as usize);
        }
        self.compare_at_the_end()
    }

    fn heed_events(&mut self) -> Result<(), NetError> {
        for event in self.ggrs.events().collect::<Vec<_>>() {
            match event {
                GgrsEvent::Synchronized { .. } => row("player", self.player + 1),
                GgrsEvent::WaitRecommendation { skip_frames } => self.ticks_to_wait = skip_frames,
                GgrsEvent::Disconnected { .. } => return Err(NetError::Lost),
                GgrsEvent::DesyncDetected { frame, .. } => {
                    self.say_goodbye(&Packet::Desync { tick: frame as usize });
                    return Err(NetError::Desync { tick: frame as usize });
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn fulfil(&mut self, request: GgrsRequest<Rollback<G>>) -> Result<(), Failure> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.game.clone()), Some(self.game.checksum().into()));
            }
            GgrsRequest::LoadGameState { cell, frame } => {
                self.game = cell.load().expect("GGRS loads only what it had saved");
                self.steps.truncate(frame as usize);
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                // The second player joins as it would at one keyboard.
                let (pads, switch) = ([inputs[0].0, inputs[1].0], self.steps.is_empty());
                let input = Input { pads, switch, ..Input::default() };
                self.game.tick(input)?;
                self.steps.push(ReplayStep::new(input, &self.game));
            }
        }
        Ok(())
    }

    /// The match ends at the earlier of the two goals.
    fn compare_at_the_end(&mut self) -> Result<Flow, Failure> {
        let theirs = self.wire.read().final_checksum;
        let goal = self.goal.into_iter().chain(theirs.map(|it| it.ticks)).min();
        let Some(played @ [.., last]) = goal.and_then(|it| self.settled().get(..it)) else {
            return Ok(Flow::Stay);
        };
        let ours @ FinalChecksum { ticks, checksum } =
            FinalChecksum { ticks: played.len(), checksum: last.checksum };
        if theirs.is_none_or(|it| it.ticks != ticks) {
            self.wire.read().send(&Packet::Finished(ours));
            return Ok(Flow::Stay);
        }
        self.settled = ticks;
        self.say_goodbye(&Packet::Finished(ours));
        if theirs != Some(ours) {
            return Err(NetError::Desync { tick: ticks }.into());
        }
        row("rollbacks", self.rollbacks);
        row("result", format_args!("both ends have checksum {checksum:08x} after {ticks} ticks"));
        Ok(Flow::Quit)
    }

    pub(super) fn say_goodbye(&mut self, last_words: &Packet) {
        if !std::mem::replace(&mut self.has_said_goodbye, true) {
            self.wire.read().insist(last_words);
        }
    }
}

impl<G: NetGame> Drop for NetSession<G> {
    fn drop(&mut self) {
        self.say_goodbye(&Packet::Bye);
    }
}
