//! The pictures of `docs/rules.md`. Each is a real world, and real moves in it.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use wallop::{
    ActorSettings, Anchor, Body, BodyId, Event, Figure, Groups, Move, Rect, Role, Shape, Vec2,
    View, World,
};

const PANEL: Rect = Rect::new(0.0, 0.0, 120.0, 80.0);
const GROUND: [f32; 4] = [0.0, 68.0, 120.0, 12.0];

/// One panel. White is where the actor was, and a pink arrow is a move that was asked for.
struct Sketch {
    world: World,
    actor: BodyId,
    marks: String,
    arrows: String,
}

impl Sketch {
    fn new(
        bodies: impl IntoIterator<Item = Body>,
        feet: [f32; 2],
        settings: ActorSettings,
    ) -> Result<Self> {
        let mut world = World::new();
        bodies.into_iter().try_for_each(|body| world.add(body).map(drop))?;
        let actor = world
            .add(Body::actor([0.0, 0.0, 12.0, 16.0]).at(Anchor::Feet, feet).settings(settings))?;
        Ok(Self { world, actor, marks: String::new(), arrows: String::new() })
    }

    fn leave_trace(&mut self, body: BodyId, by: [f32; 2]) -> Result<()> {
        let bounds = self.world.bounds(body)?;
        let (Rect { x, y, w, h }, from) = (bounds.rect(), bounds.center());
        let to = from + Vec2::from(by);
        writeln!(self.marks, r#"<rect class="was" x="{x}" y="{y}" width="{w}" height="{h}"/>"#)?;
        if to != from {
            writeln!(
                self.arrows,
                r#"<path class="asked" d="M{} {}L{} {}"/>"#,
                from.x, from.y, to.x, to.y
            )?;
        }
        Ok(())
    }

    fn go(self, by: [f32; 2]) -> Result<Self> {
        self.go_as(by, Move::by(by))
    }

    fn go_as(mut self, by: [f32; 2], how: Move) -> Result<Self> {
        self.leave_trace(self.actor, by)?;
        self.world.move_by(self.actor, how)?;
        Ok(self)
    }

    fn shift(mut self, body: Body, by: [f32; 2]) -> Result<Self> {
        let body = self.world.add(body)?;
        self.leave_trace(self.actor, [0.0; 2])?;
        self.leave_trace(body, by)?;
        self.world.shift([(body, by)])?;
        Ok(self)
    }

    fn draw(mut self, caption: &str, svg: &mut String) -> Result<()> {
        let events = std::iter::from_fn(|| self.world.next_event());
        let is_crushed = events.into_iter().any(|it| matches!(it, Event::Crush(_)));
        self.world.figures(PANEL, Groups::ALL, |collider, figure| {
            let class = match collider.role {
                Role::Actor if is_crushed => "crushed",
                Role::Actor => "actor",
                Role::Plank => "plank",
                _ => "solid",
            };
            _ = match figure {
                Figure::Rect(Rect { x, y, w, h }) => {
                    writeln!(
                        svg,
                        r#"<rect class="{class}" x="{x}" y="{y}" width="{w}" height="{h}"/>"#
                    )
                }
                Figure::Triangle(corners) => {
                    let points = corners.map(|it| format!("{},{}", it.x, it.y)).join(" ");
                    writeln!(svg, r#"<polygon class="{class}" points="{points}"/>"#)
                }
                _ => Ok(()),
            };
        })?;
        Ok(writeln!(svg, r#"{}{}<text x="60" y="90">{caption}</text>"#, self.marks, self.arrows)?)
    }
}

const HEAD: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-4 -4 384 100" width="768" height="200">
<style>
.solid { fill: #45578a; stroke: #45578a; stroke-width: 0.3 }
.plank { fill: #f29e4c } .actor { fill: #2fc6b0 } .crushed { fill: #e5484d }
.was { fill: none; stroke: #fff4e0; stroke-width: 0.5; stroke-dasharray: 1.5 1 }
.asked { stroke: #ff4fa8; stroke-width: 0.9; marker-end: url(#tip) }
text { fill: #e4e9f7; font: 6.5px sans-serif; text-anchor: middle }
</style>
<marker id="tip" viewBox="0 0 2 2" refX="2" refY="1" markerWidth="4" markerHeight="4" orient="auto"><path d="M0 0L2 1L0 2" fill="#ff4fa8"/></marker>
<rect x="-4" y="-4" width="384" height="100" rx="3" fill="#141828"/>
"##;

fn strip(panels: [(&str, Sketch); 3]) -> Result<String> {
    let mut svg = HEAD.to_owned();
    for (x, (caption, sketch)) in (0..).step_by(128).zip(panels) {
        writeln!(svg, r#"<g transform="translate({x})">"#)?;
        sketch.draw(caption, &mut svg)?;
        svg += "</g>\n";
    }
    Ok(svg + "</svg>\n")
}

fn all() -> Result<[(&'static str, String); 4]> {
    let (usual, ground) = (ActorSettings::default(), || Body::solid(GROUND));
    let (top, plank) = (usual.view(View::Top), || Body::plank([30.0, 36.0, 60.0, 3.0]));
    let ramp = |x, y| Shape::polygon([[x, 68.0], [120.0, y], [120.0, 68.0]]).map(Body::solid);
    let block = |rect: [f32; 4]| Body::solid(rect);
    let side = strip([
        (
            "Full speed up a slope",
            Sketch::new([ground(), ramp(30.0, 23.0)?], [14.0, 68.0], usual)?.go([80.0, 0.0])?,
        ),
        (
            "Sliding down a steep one",
            Sketch::new([ground(), ramp(80.0, 0.0)?], [100.0, 16.0], usual)?.go([0.0, 44.0])?,
        ),
        (
            "Taking a step",
            Sketch::new([ground(), block([56.0, 62.0, 64.0, 6.0])], [20.0, 68.0], usual.step(6.0))?
                .go([70.0, 0.0])?,
        ),
    ])?;
    let door = [block([70.0, 0.0, 16.0, 30.0]), block([70.0, 46.0, 16.0, 34.0])];
    let above = strip([
        (
            "Sliding along a wall",
            Sketch::new([block([70.0, 0.0, 16.0, 80.0])], [24.0, 74.0], top)?.go([76.0, -50.0])?,
        ),
        (
            "Along a slanted wall",
            Sketch::new([ground(), ramp(52.0, 0.0)?], [20.0, 62.0], top)?.go([84.0, 0.0])?,
        ),
        ("Easing into a doorway", Sketch::new(door, [24.0, 53.0], top.ease(8.0))?.go([84.0, 0.0])?),
    ])?;
    let drop = Move::by([0.0, 40.0]).dropping(true);
    let planks = strip([
        (
            "Passed from below",
            Sketch::new([ground(), plank()], [44.0, 68.0], usual)?.go([30.0, -48.0])?,
        ),
        (
            "Landed on from above",
            Sketch::new([ground(), plank()], [44.0, 17.0], usual)?.go([30.0, 50.0])?,
        ),
        (
            "Dropped through",
            Sketch::new([ground(), plank()], [60.0, 36.0], usual)?.go_as([0.0, 40.0], drop)?,
        ),
    ])?;
    let (pusher, wall) = (|| block([4.0, 44.0, 20.0, 24.0]), block([90.0, 10.0, 16.0, 58.0]));
    let shifts = strip([
        (
            "Carried",
            Sketch::new([], [26.0, 64.0], usual)?
                .shift(block([6.0, 64.0, 40.0, 8.0]), [64.0, -36.0])?,
        ),
        (
            "Pushed, up a slope",
            Sketch::new([ground(), ramp(84.0, 50.0)?], [44.0, 68.0], usual)?
                .shift(pusher(), [66.0, 0.0])?,
        ),
        (
            "Crushed",
            Sketch::new([ground(), wall], [44.0, 68.0], usual)?.shift(pusher(), [58.0, 0.0])?,
        ),
    ])?;
    Ok([("side", side), ("top", above), ("planks", planks), ("shifts", shifts)])
}

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../docs/images/rules-{name}.svg"))
}

pub(crate) fn write() -> Result<()> {
    all()?.iter().try_for_each(|(name, svg)| Ok(std::fs::write(path(name), svg)?))
}

#[test]
fn the_manual_shows_what_the_library_does() {
    for (name, svg) in all().unwrap() {
        let shown = std::fs::read_to_string(path(name)).unwrap();
        assert!(shown.lines().eq(svg.lines()), "run `cargo xtask pictures`: {name} differs");
    }
}
