//! The menu, and the game that was chosen from it.

use wallop::{Rect, Vec2};

use super::CABINETS;
use crate::games::Poster;
use crate::runtime::{
    ART_SIZE, CREAM, Canvas, Color, Failure, Flow, GOLD, Input, Look, RectExt, ScaledCanvas,
    Screen, TIME_KEYS_HINT, TimeControls, TimeKeys, middle,
};

const QUIET_TEXT: Color = Color::hex(0x9aa3c4);

/// A picture's pixel is no smaller than a phone's, and a finger needs 44 of those.
const CARD: Vec2 = Vec2::new(98.0, 44.0);
const GAP: f32 = 6.0;
const COLUMNS: usize = 3;
const LETTERS_IN_A_LINE: usize = 15;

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

    fn browse(&mut self, input: Input) -> Flow {
        let held = std::mem::replace(&mut self.held, input);
        let (way, count) = (input.heading(), CABINETS.len());
        if way.x != held.heading().x {
            self.chosen = (self.chosen + count).wrapping_add_signed(way.x as isize) % count;
        }
        if way.y != held.heading().y && way.y != 0.0 {
            let rows = count.div_ceil(COLUMNS);
            let row = (self.chosen / COLUMNS + rows).wrapping_add_signed(way.y as isize) % rows;
            self.chosen = (row * COLUMNS + self.chosen % COLUMNS).min(count - 1);
        }
        let (mut starts, pointer) = (input.confirm, input.pointer);
        for index in 0..count {
            let is_pressed = pointer.presses(card(index).padded(GAP / 2.0));
            let is_hovered = pointer.at != held.pointer.at && card(index).holds(pointer.at);
            if is_pressed || (is_hovered && !starts) {
                self.chosen = index;
                starts |= is_pressed;
            }
        }
        self.poster.tick();
        if starts { self.show(ArcadePage::Game) } else { Flow::Stay }
    }

    fn show(&mut self, screen: ArcadePage) -> Flow {
        self.screen = screen;
        Flow::NewScreen
    }

    fn draw_menu(&self, canvas: &mut dyn Canvas, blend: f32) {
        self.poster.draw(canvas, blend);
        let hint = canvas.hint(TIME_KEYS_HINT, "tap a game");
        let mut scaled = ScaledCanvas::new(canvas);
        scaled.headline("WALLOP", middle(4.0), 4.0, GOLD);
        scaled.headline("exact collision for 2D games", middle(38.0), 1.0, CREAM);
        for (index, entry) in CABINETS.iter().enumerate() {
            let (card, is_chosen) = (card(index), index == self.chosen);
            let line = |y| Vec2::new(card.center().x, card.y + y);
            scaled.panel(card, if is_chosen { GOLD } else { QUIET_TEXT });
            scaled.headline(entry.name, line(6.0), 1.0, if is_chosen { GOLD } else { CREAM });
            let blurb_color = if is_chosen { CREAM } else { QUIET_TEXT };
            scaled.lines(&two_lines(entry.blurb), line(20.0), blurb_color);
        }
        scaled.headline(hint, middle(170.0), 1.0, CREAM);
    }
}

/// Where an entry is shown. Each row is centred.
fn card(index: usize) -> Rect {
    let (row, column, pitch) = (index / COLUMNS, index % COLUMNS, CARD + Vec2::new(GAP, GAP));
    let in_row = COLUMNS.min(CABINETS.len() - row * COLUMNS);
    let left = (ART_SIZE.x + GAP - in_row as f32 * pitch.x) / 2.0;
    Rect::new(left + column as f32 * pitch.x, 50.0 + row as f32 * pitch.y, CARD.x, CARD.y)
}

fn two_lines(text: &str) -> [&str; 2] {
    let spaces = text.match_indices(' ').map(|(at, _)| at);
    let end = spaces.take_while(|&at| at <= LETTERS_IN_A_LINE).last();
    end.map_or([text, ""], |end| [&text[..end], &text[end + 1..]])
}

impl Screen for Arcade {
    fn tick(&mut self, input: Input, keys: TimeKeys) -> Result<Flow, Failure> {
        if self.screen == ArcadePage::Menu {
            return Ok(self.browse(input));
        }
        self.held = input;
        self.games[self.chosen].tick(input, keys)
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32) {
        match self.screen {
            ArcadePage::Menu => self.draw_menu(canvas, blend),
            ArcadePage::Game => self.games[self.chosen].draw(canvas, blend),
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
        match self.screen {
            ArcadePage::Menu => self.last_escape,
            ArcadePage::Game => self.show(ArcadePage::Menu),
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
        let (left, confirm) = (Input { left: true, ..idle }, Input { confirm: true, ..idle });
        let (right, down) = (Input { right: true, ..idle }, Input { down: true, ..idle });
        let click = |at| Input { pointer: Pointer { pressed: Some(at), ..idle.pointer }, ..idle };
        let tour = CABINETS.len() - 1;
        for inputs in [
            [left, left, confirm],
            [right, down, confirm],
            [click(Vec2::ZERO), idle, click(card(tour).center())],
        ] {
            let mut arcade = Arcade::new(Flow::Quit).unwrap();
            for input in inputs {
                arcade.tick(input, TimeKeys::default()).unwrap();
            }
            assert_eq!((arcade.chosen, arcade.look()), (tour, Look::Diagram));
            assert_eq!([arcade.escape(), arcade.escape()], [Flow::NewScreen, Flow::Quit]);
        }
    }

    #[test]
    fn every_card_is_in_the_picture_and_holds_its_words() {
        let picture = Rect::centered(ART_SIZE / 2.0, ART_SIZE);
        for (index, entry) in CABINETS.iter().enumerate() {
            assert_eq!(card(index).clipped(picture), card(index));
            for line in two_lines(entry.blurb) {
                assert!(line.len() <= LETTERS_IN_A_LINE, "{line}");
            }
        }
    }
}
