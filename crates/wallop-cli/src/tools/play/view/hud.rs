//! The panels: what the last move reported, the legend and the keys.

use wallop::{Direction, Directions, Floor, Rect, Surface, Vec2, View};

use super::{Notice, Session};
use crate::runtime::debug_draw::palette;
use crate::runtime::{Canvas, ColliderKind, Color, Font, across, escaped};
use crate::tools::describe;

const SIDE_KEYS: &str = "arrows/WASD move   space jump   down+space drop   R respawn   esc leave";
const TOP_KEYS: &str = "arrows/WASD move   R respawn   esc leave";
const FINGERS: &str = "lower quarters walk   upper quarters jump";

pub(super) fn draw(session: &Session, canvas: &mut dyn Canvas, font: Font) {
    flags(session, canvas, font);
    let top_of_footer = footer(session, canvas, font);
    if let Some(it) = &session.notice {
        notice(it, canvas, font, top_of_footer);
    }
}

fn notice(notice: &Notice, canvas: &mut dyn Canvas, font: Font, bottom: f32) {
    const MOST_LINES: usize = 8;
    let (headline, color, cause) = match notice {
        Notice::Reloaded => ("reloaded", palette::of(ColliderKind::Ladder), ""),
        Notice::Broken(cause) => (
            "the save did not load, so this is the last good map",
            palette::of(ColliderKind::Hazard),
            &**cause,
        ),
    };
    let (width, margin) = (canvas.size().x, 5.0 * font.dot);
    let columns = ((width - 4.0 * margin) / font.width(" ")) as usize;
    let letters: Vec<char> = escaped(cause).chars().collect();
    let lines = letters.chunks(columns.max(1)).take(MOST_LINES);
    let height = (1 + lines.len()) as f32 * font.line_height() + margin;
    canvas.rect(Rect::new(0.0, bottom - height, width, height), palette::PANEL);
    let mut pen = Pen::new(canvas, font, Vec2::new(2.0 * margin, bottom - height + margin));
    pen.write(headline, color);
    for line in lines {
        pen.next_line();
        pen.write(&String::from_iter(line), palette::TEXT);
    }
}

fn flags(session: &Session, canvas: &mut dyn Canvas, font: Font) {
    const LINES: f32 = 4.0;
    let moved = &session.state.moved;
    let margin = 5.0 * font.dot;
    let size = Vec2::new(font.width(" ") * 36.0, font.line_height() * LINES + margin);
    canvas.rect(Rect::new(margin, margin, size.x + margin, size.y), palette::PANEL);
    let mut pen = Pen::new(canvas, font, Vec2::new(2.0 * margin, 2.0 * margin));

    pen.write("touching ", palette::QUIET_TEXT);
    pen.directions(moved.touching.sides());
    if session.stage.view == View::Side {
        let surfaces =
            [(Surface::Floor, " floor"), (Surface::Wall, " wall"), (Surface::Ceiling, " ceiling")];
        for (surface, name) in surfaces {
            pen.write(
                name,
                if moved.touching.surface(surface) { palette::TEXT } else { palette::UNLIT },
            );
        }
    }
    pen.next_line();
    pen.write("blocked  ", palette::QUIET_TEXT);
    pen.directions(moved.blocked);
    if moved.stuck {
        pen.write(" stuck", palette::of(ColliderKind::Hazard));
    }
    pen.next_line();
    pen.write("on       ", palette::QUIET_TEXT);
    match moved.floor {
        Some(floor) => {
            pen.write(&underfoot(&floor), palette::of(ColliderKind::of(&floor.collider)))
        }
        None => pen.write("nothing", palette::UNLIT),
    }
    pen.next_line();
    let feet = moved.bounds.feet();
    pen.write("feet     ", palette::QUIET_TEXT);
    pen.write(&format!("{:.3}, {:.3}", feet.x, feet.y), palette::TEXT);
}

fn underfoot(floor: &Floor) -> String {
    let degrees = libm::atan2f(floor.normal.x.abs(), -floor.normal.y).to_degrees();
    format!("{} {degrees:.0}°", describe::collider(&floor.collider))
}

/// Returns the height at which it begins.
fn footer(session: &Session, canvas: &mut dyn Canvas, font: Font) -> f32 {
    let (size, margin) = (canvas.size(), 5.0 * font.dot);
    let height = 2.0 * font.line_height() + margin;
    canvas.rect(Rect::new(0.0, size.y - height, size.x, height), palette::PANEL);
    let mut pen = Pen::new(canvas, font, Vec2::new(2.0 * margin, size.y - height + margin));
    for kind in ColliderKind::ALL {
        let is_entered = session.entered.iter().any(|trigger| ColliderKind::of(trigger) == kind);
        pen.swatch(palette::of(kind));
        pen.write(kind.name(), if is_entered { palette::of(kind) } else { palette::TEXT });
        pen.write("  ", palette::TEXT);
    }
    pen.pointer(Direction::Up, palette::CONTACT);
    pen.write("contact normal", palette::TEXT);
    pen.next_line();
    let keys = if session.stage.view == View::Top { TOP_KEYS } else { SIDE_KEYS };
    pen.write(pen.canvas.hint(keys, FINGERS), palette::QUIET_TEXT);
    if session.stage.art.is_some() {
        pen.write("   C art/shapes", palette::QUIET_TEXT);
    }
    size.y - height
}

/// Lays out words and icons from left to right.
struct Pen<'a> {
    canvas: &'a mut dyn Canvas,
    font: Font,
    left: f32,
    at: Vec2,
}

impl<'a> Pen<'a> {
    fn new(canvas: &'a mut dyn Canvas, font: Font, at: Vec2) -> Self {
        Self { canvas, font, left: at.x, at }
    }

    fn write(&mut self, text: &str, color: Color) {
        self.canvas.text(text, self.at, self.font, color);
        self.at.x += self.font.width(text);
    }

    fn next_line(&mut self) {
        self.at = Vec2::new(self.left, self.at.y + self.font.line_height());
    }

    /// Makes room for an icon, and gives its centre.
    fn icon(&mut self) -> Vec2 {
        let center = self.at + Vec2::new(0.5, 0.5) * self.font.height();
        self.at.x += self.font.line_height();
        center
    }

    fn swatch(&mut self, color: Color) {
        let square = Rect::centered(self.icon(), Vec2::new(1.0, 1.0) * self.font.height());
        self.canvas.rect(square, color);
    }

    fn pointer(&mut self, direction: Direction, color: Color) {
        let ahead = match direction {
            Direction::Up => Vec2::new(0.0, -0.5),
            Direction::Left => Vec2::new(-0.5, 0.0),
            Direction::Right => Vec2::new(0.5, 0.0),
            Direction::Down => Vec2::new(0.0, 0.5),
        } * self.font.height();
        let (center, side) = (self.icon(), across(ahead));
        self.canvas.fill(&[center + ahead, center - ahead + side, center - ahead - side], color);
    }

    fn directions(&mut self, lit: Directions) {
        for direction in [Direction::Left, Direction::Up, Direction::Down, Direction::Right] {
            self.pointer(
                direction,
                if lit.contains(direction) { palette::CONTACT } else { palette::UNLIT },
            );
        }
    }
}
