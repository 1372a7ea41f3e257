//! The menu, and the game that was chosen from it.

use wallop::{Rect, Vec2};

use super::CABINETS;
use crate::games::Poster;
use crate::runtime::{
    ART_SIZE, CREAM, Canvas, Color, Failure, Flow, GOLD, Input, Look, RectExt, ScaledCanvas,
    Screen, TimeControls, TimeKeys,
};

const QUIET_TEXT: Color = Color::hex(0x9aa3c4);

/// Each game stays as it was left.
pub(crate) struct Arcade {
    games: Vec<TimeControls>,
    chosen: usize,
    screen: ArcadePage,
    /// The last tick's, so that a key acts when it goes down.
    held: Input,
    poster: Poster,
    /// What Esc does in the menu. A page has nowhere to quit to.
    last_escape: Flow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ArcadePage {
    Menu,
    /// The press that chose the game is still down, and must not jump in it.
    Entering,
    Game,
}

impl Arcade {
    pub(crate) fn new(last_escape: Flow) -> Result<Self, Failure> {
        Ok(Self {
            games: CABINETS
                .iter()
                .map(|entry| (entry.start)().map(TimeControls::new))
                .collect::<Result<_, _>>()?,
            chosen: 0,
            screen: ArcadePage::Menu,
            held: Input::default(),
            poster: Poster::new(),
            last_escape,
        })
    }

    fn browse(&mut self, input: Input) {
        let held = std::mem::replace(&mut self.held, input);
        if input.heading().y != held.heading().y {
            let next = self.chosen as isize + input.heading().y as isize;
            self.chosen = next.rem_euclid(CABINETS.len() as isize) as usize;
        }
        let mut starts = input.confirm || (input.jump && !held.jump);
        let pointer = input.pointer;
        for index in 0..CABINETS.len() {
            let is_pressed = pointer.presses(card(index));
            let is_hovered = pointer.at != held.pointer.at && card(index).holds(pointer.at);
            if is_pressed || (is_hovered && !starts) {
                self.chosen = index;
                starts |= is_pressed;
            }
        }
        if starts {
            self.screen = ArcadePage::Entering;
        }
        self.poster.tick();
    }

    fn draw_menu(&self, canvas: &mut dyn Canvas, blend: f32) {
        self.poster.draw(canvas, blend);
        let (mut scaled, middle) = (ScaledCanvas::new(canvas), ART_SIZE.x / 2.0);
        scaled.headline("WALLOP", Vec2::new(middle, 12.0), 4.0, GOLD);
        scaled.headline("exact collision for 2D games", Vec2::new(middle, 46.0), 1.0, CREAM);
        for (index, entry) in CABINETS.iter().enumerate() {
            let (card, is_chosen) = (card(index), index == self.chosen);
            scaled.panel(card, if is_chosen { GOLD } else { QUIET_TEXT });
            let line = Vec2::new(card.x + 6.0, card.center().y - 3.5);
            scaled.text(entry.name, line, if is_chosen { GOLD } else { CREAM });
            let blurb_color = if is_chosen { CREAM } else { QUIET_TEXT };
            scaled.text(entry.blurb, line + Vec2::new(74.0, 0.0), blurb_color);
        }
        let hint = match self.last_escape {
            Flow::Quit => "in any game: backspace rewinds, C shows shapes",
            Flow::Stay => "tap or click, or arrows and enter",
        };
        scaled.headline(hint, Vec2::new(middle, 169.0), 1.0, CREAM);
    }
}

/// Where an entry is shown. They close up as the list grows.
fn card(index: usize) -> Rect {
    let pitch = (88 / CABINETS.len()).min(26) as f32;
    Rect::new(28.0, 59.0 + index as f32 * pitch, 264.0, pitch - 4.0)
}

impl Screen for Arcade {
    fn tick(&mut self, input: Input, keys: TimeKeys) -> Result<Flow, Failure> {
        let is_pressing = input.jump || input.touch != wallop::Input::default();
        match self.screen {
            ArcadePage::Menu => self.browse(input),
            ArcadePage::Entering if is_pressing => {
                _ = self.games[self.chosen].tick(Input::default(), keys)?
            }
            ArcadePage::Entering | ArcadePage::Game => {
                (self.screen, self.held) = (ArcadePage::Game, input);
                self.games[self.chosen].tick(input, keys)?;
            }
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32) {
        match self.screen {
            ArcadePage::Menu => self.draw_menu(canvas, blend),
            _ => self.games[self.chosen].draw(canvas, blend),
        }
    }

    fn look(&self) -> Look {
        if self.screen == ArcadePage::Menu {
            Look::PixelArt
        } else {
            self.games[self.chosen].look()
        }
    }

    fn escape(&mut self) -> Flow {
        match std::mem::replace(&mut self.screen, ArcadePage::Menu) {
            ArcadePage::Menu => self.last_escape,
            _ => Flow::Stay,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Pointer;

    #[test]
    fn keys_or_a_click_choose_a_game_and_esc_steps_back_out() {
        let idle = Input::default();
        let (up, confirm) = (Input { up: true, ..idle }, Input { confirm: true, ..idle });
        let click = |at| Input { pointer: Pointer { pressed: Some(at), ..idle.pointer }, ..idle };
        let tour = CABINETS.len() - 1;
        for inputs in [[up, up, confirm], [click(Vec2::ZERO), idle, click(card(tour).center())]] {
            let mut arcade = Arcade::new(Flow::Quit).unwrap();
            for input in inputs {
                arcade.tick(input, TimeKeys::default()).unwrap();
            }
            assert_eq!((arcade.chosen, arcade.look()), (tour, Look::Diagram));
            assert_eq!([arcade.escape(), arcade.escape()], [Flow::Stay, Flow::Quit]);
        }
    }
}
