//! A map that is played by hand, and loaded again whenever it is saved.

use super::stage::{Images, Stage};
use super::state::State;
use super::view::{Notice, Session};
use super::watch::Watch;
use super::{MapFile, begin, spawn};
use crate::canvas::Canvas;
use crate::deck::{Deck, DeckKeys};
use crate::failure::Failure;
use crate::game::{Look, TICKS_PER_SECOND};
use crate::input::Input;
use crate::show::{Flow, Show};
use crate::terminal::{complain, row};

const TICKS_BETWEEN_LOOKS: u32 = TICKS_PER_SECOND / 4;
const NOTICE_TICKS: u32 = 2 * TICKS_PER_SECOND;

pub(super) struct Live {
    file: MapFile,
    /// Of the last load, good or not.
    watch: Watch,
    ticks_since_load: u32,
    notice: Option<Notice>,
    deck: Deck<Session>,
}

impl Live {
    pub(super) fn new(file: MapFile) -> Result<Self, Failure> {
        let watch = Watch::default();
        let stage = Stage::load(&file, watch.clone(), Images::Read)?;
        let state = begin(&stage)?;
        Ok(Self {
            file,
            watch,
            ticks_since_load: 0,
            notice: None,
            deck: Deck::new(Box::new(Session::new(stage, state))),
        })
    }

    fn reload(&mut self) -> Result<(), Failure> {
        (self.watch, self.ticks_since_load) = (Watch::default(), 0);
        let stage = Stage::load(&self.file, self.watch.clone(), Images::Read)?;
        let start = spawn::start(&stage).ok_or(Failure::NoFloor(stage.view))?;
        let mut state = State::new(&stage, start.place)?;
        let before = &self.deck.game.state;
        if let Some(place) = spawn::near(&stage, before.moved.bounds.feet()) {
            state.take_over(before, place)?;
        }
        row("reloaded", &stage.name);
        let is_news = |note: &&String| !self.deck.game.stage.notes.contains(note);
        stage.notes.iter().filter(is_news).for_each(|note| row("note", note));
        self.deck.game.replace(stage, state);
        self.deck.forget_the_past();
        Ok(())
    }
}

impl Show for Live {
    fn tick(&mut self, input: Input, keys: DeckKeys) -> Result<Flow, Failure> {
        self.ticks_since_load = self.ticks_since_load.wrapping_add(1);
        if self.ticks_since_load.is_multiple_of(TICKS_BETWEEN_LOOKS) && self.watch.has_changed() {
            let outcome = self.reload().inspect_err(|failure| complain(failure));
            self.notice = Some(
                outcome.map_or_else(|it| Notice::Broken(it.to_string()), |()| Notice::Reloaded),
            );
        }
        let is_over = self.ticks_since_load > NOTICE_TICKS;
        self.notice.take_if(|notice| is_over && *notice == Notice::Reloaded);
        self.deck.tick(input, keys)?;
        // After the tick, which may have brought back a session with an older one.
        self.deck.game.notice.clone_from(&self.notice);
        Ok(Flow::Stay)
    }

    fn draw(&self, canvas: &mut dyn Canvas, blend: f32) {
        self.deck.draw(canvas, blend);
    }

    fn look(&self) -> Look {
        self.deck.look()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;
    use wallop::Vec2;

    use super::*;
    use crate::reading::MapOptions;

    /// A floor whose top is at `y`, with `more` in the map before it.
    fn map(y: u32, more: &str) -> String {
        format!(
            r#"<map width="40" height="20" tilewidth="16" tileheight="16">{more}
                 <objectgroup name="collision"><object y="{y}" width="640" height="99"/></objectgroup>
               </map>"#
        )
    }

    fn walked_in(text: &str) -> (Live, TempDir, Vec2) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.tmx");
        fs::write(&path, text).unwrap();
        let mut live = Live::new(MapFile { path, options: MapOptions::default() }).unwrap();
        (0..60).for_each(|_| {
            _ = live.tick(Input { right: true, ..Input::default() }, DeckKeys::default()).unwrap()
        });
        let feet = rest(&mut live);
        assert!(feet.x > 150.0 && live.notice.is_none());
        (live, folder, feet)
    }

    fn rest(live: &mut Live) -> Vec2 {
        (0..4 * TICKS_BETWEEN_LOOKS)
            .for_each(|_| _ = live.tick(Input::default(), DeckKeys::default()).unwrap());
        live.deck.game.state.moved.bounds.feet()
    }

    fn save(live: &mut Live, text: &str) -> Vec2 {
        fs::write(&live.file.path, text).unwrap();
        rest(live)
    }

    #[test]
    fn the_hero_keeps_its_place_or_takes_the_nearest_free_one() {
        let (mut live, _folder, feet) = walked_in(&map(160, ""));
        assert_eq!(save(&mut live, &map(200, " ")), Vec2::new(feet.x, 200.0));
        assert_eq!(live.notice, Some(Notice::Reloaded));
        assert_eq!(save(&mut live, &map(165, "  ")), Vec2::new(feet.x, 165.0));
        rest(&mut live);
        rest(&mut live);
        assert_eq!(live.notice, None);
    }

    #[test]
    fn a_broken_save_shows_its_error_until_it_is_mended() {
        let (mut live, folder, feet) = walked_in(&map(160, ""));
        let with_tileset = map(200, r#"<tileset firstgid="1" source="rock.tsx"/>"#);
        let no_floor = map(160, "").replace("collision", "sky");
        for (text, cause) in
            [("<map", "map.tmx"), (&no_floor, "no floor"), (&with_tileset, "rock.tsx")]
        {
            assert_eq!(save(&mut live, text), feet);
            let notice = &live.notice;
            assert!(matches!(notice, Some(Notice::Broken(it)) if it.contains(cause)), "{notice:?}");
        }
        let tileset = r#"<tileset name="rock" tilewidth="16" tileheight="16"/>"#;
        fs::write(folder.path().join("rock.tsx"), tileset).unwrap();
        assert_eq!(rest(&mut live), Vec2::new(feet.x, 200.0));
    }
}
