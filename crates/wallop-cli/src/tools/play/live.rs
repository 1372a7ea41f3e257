//! A map that is played by hand, and loaded again whenever it is saved.

use super::error::PlayError;
use super::stage::{Images, PlayedMap};
use super::state::State;
use super::view::{Notice, Session};
use super::watch::Watch;
use super::{MapFile, begin, spawn};
use crate::runtime::{
    Canvas, Failure, Flow, Input, Inputs, Look, Screen, TICKS_PER_SECOND, TimeControls, TimeKeys,
    complain, row,
};

const TICKS_BETWEEN_LOOKS: u32 = TICKS_PER_SECOND / 4;
const NOTICE_TICKS: u32 = 2 * TICKS_PER_SECOND;

pub(super) struct Live {
    file: MapFile,
    /// What a recording must not replace, which a reload may add to.
    inputs: Inputs,
    /// Of the last load, good or not.
    watch: Watch,
    ticks_since_load: u32,
    notice: Option<Notice>,
    time: TimeControls<Session>,
}

impl Live {
    pub(super) fn new(file: MapFile, inputs: Inputs) -> Result<Self, Failure> {
        let watch = Watch::default();
        let stage = PlayedMap::load(&file, watch.clone(), Images::Read)?;
        let state = begin(&stage)?;
        Ok(Self {
            file,
            inputs,
            watch,
            ticks_since_load: 0,
            notice: None,
            time: TimeControls::new(Box::new(Session::new(stage, state))),
        })
    }

    fn reload(&mut self) -> Result<(), Failure> {
        (self.watch, self.ticks_since_load) = (Watch::default(), 0);
        self.inputs.refresh();
        let stage = PlayedMap::load(&self.file, self.watch.clone(), Images::Read)?;
        let start = spawn::start(&stage).ok_or(PlayError::NoFloor(stage.view))?;
        let mut state = State::new(&stage, start.place)?;
        let before = &self.time.game.state;
        if let Some(place) = spawn::near(&stage, before.moved.bounds.feet()) {
            state.take_over(before, place)?;
        }
        row("reloaded", &stage.name);
        let is_news = |note: &&String| !self.time.game.stage.notes.contains(note);
        stage.notes.iter().filter(is_news).for_each(|note| row("note", note));
        self.time.game.replace(stage, state);
        self.time.forget_the_past();
        Ok(())
    }
}

impl Screen for Live {
    fn tick(&mut self, input: Input, keys: TimeKeys) -> Result<Flow, Failure> {
        self.ticks_since_load = self.ticks_since_load.wrapping_add(1);
        if self.ticks_since_load.is_multiple_of(TICKS_BETWEEN_LOOKS) && self.watch.has_changed() {
            let outcome = self.reload().inspect_err(|failure| complain(failure));
            self.notice = Some(
                outcome.map_or_else(|it| Notice::Broken(it.to_string()), |()| Notice::Reloaded),
            );
        }
        let is_over = self.ticks_since_load > NOTICE_TICKS;
        self.notice.take_if(|notice| is_over && *notice == Notice::Reloaded);
        self.time.tick(input, keys)?;
        // After the tick, which may have brought back a session with an older one.
        self.time.game.notice.clone_from(&self.notice);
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
    use std::fs;

    use tempfile::TempDir;
    use wallop::Vec2;

    use super::*;
    use crate::runtime::{FileKind, Output};
    use crate::tools::reading::MapOptions;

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
        let inputs = Inputs::new([&path]);
        let mut live =
            Live::new(MapFile { path, options: MapOptions::default(), hero: None }, inputs)
                .unwrap();
        (0..60).for_each(|_| {
            _ = live.tick(Input { right: true, ..Input::default() }, TimeKeys::default()).unwrap()
        });
        let feet = rest(&mut live);
        assert!(feet.x > 150.0 && live.notice.is_none());
        (live, folder, feet)
    }

    fn rest(live: &mut Live) -> Vec2 {
        (0..4 * TICKS_BETWEEN_LOOKS)
            .for_each(|_| _ = live.tick(Input::default(), TimeKeys::default()).unwrap());
        live.time.game.state.moved.bounds.feet()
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
    fn a_recording_spares_what_the_map_referred_to_at_any_time() {
        let (mut live, folder, _) = walked_in(&map(160, ""));
        let path = folder.path().join("sky.gif");
        fs::write(&path, "GIF89a, the art").unwrap();
        let output = Output::new(&path, FileKind::Gif, &live.inputs).unwrap();
        save(&mut live, &map(160, r#"<imagelayer><image source="sky.gif"/></imagelayer>"#));
        save(&mut live, "<map");
        let refusal = output.write(b"GIF89a, the run").unwrap_err().to_string();
        assert!(refusal.contains("map.tmx refers to it"), "{refusal}");
        assert_eq!(fs::read_to_string(path).unwrap(), "GIF89a, the art");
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
