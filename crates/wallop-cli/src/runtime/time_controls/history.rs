//! The last seconds of a game: a snapshot now and then, and the inputs between them.

use std::collections::VecDeque;

use dyn_clone::clone_box;

use crate::runtime::game::{Game, TICKS_PER_SECOND};
use crate::runtime::input::Input;

const TICKS_PER_STRETCH: usize = TICKS_PER_SECOND as usize / 2;
const MOST_STRETCHES: usize = 40;

struct Stretch<G: ?Sized> {
    start: Box<G>,
    inputs: Vec<Input>,
}

pub(super) struct History<G: ?Sized> {
    stretches: VecDeque<Stretch<G>>,
    /// While going back: the game before each input of the last stretch.
    unrolled: Vec<Box<G>>,
}

impl<G: Game + ?Sized> History<G> {
    pub(super) fn new() -> Self {
        Self { stretches: VecDeque::new(), unrolled: Vec::new() }
    }

    /// Call before `game` is given `input`.
    pub(super) fn push(&mut self, game: &G, input: Input) {
        self.unrolled.clear();
        match self.stretches.back_mut() {
            Some(last) if last.inputs.len() < TICKS_PER_STRETCH => last.inputs.push(input),
            _ => self.stretches.push_back(Stretch { start: clone_box(game), inputs: vec![input] }),
        }
        if self.stretches.len() > MOST_STRETCHES {
            self.stretches.pop_front();
        }
    }

    /// The game as it was at the last `push`, if that is remembered.
    pub(super) fn pop(&mut self) -> Result<Option<Box<G>>, wallop::Error> {
        let Some(last) = self.stretches.back_mut() else { return Ok(None) };
        last.inputs.pop();
        if self.unrolled.is_empty() {
            let mut game = clone_box(&*last.start);
            for &input in &last.inputs {
                self.unrolled.push(clone_box(&*game));
                game.tick(input)?;
            }
            self.unrolled.push(game);
        }
        if last.inputs.is_empty() {
            self.stretches.pop_back();
        }
        Ok(self.unrolled.pop())
    }
}
