//! The saved form of a follower.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wallop::{Error, Units};

use super::crossing::Crossing;
use super::follower::{Follower, MOST_SHUNNED, Status, Task};
use super::link::LinkId;
use super::plan::{Leg, Then};
use super::steering::Gait;
use super::stunt::{Keys, Stunt};
use crate::saved::{Saved, ensure, in_range, saved};

/// No stunt that is found comes near this many ticks.
const LONGEST_STUNT: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedFollower {
    task: SavedTask,
    #[serde(with = "SavedStatus")]
    status: Status,
    expected: Option<Units>,
    planned: Option<Units>,
    graph: u32,
    ticks_tried: u32,
    shunned: Vec<[Units; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Status")]
enum SavedStatus {
    Following,
    Arrived,
    NoRoute,
    Crossing(LinkId),
}

#[derive(Serialize, Deserialize)]
enum SavedTask {
    None,
    Steer(SavedLeg),
    Perform { stunt: SavedStunt, tick: u32, ticks: u32, after: Option<SavedLeg> },
    Cross { link: LinkId, from: Units, to: Units },
}

#[derive(Serialize, Deserialize)]
struct SavedLeg {
    to: Units,
    #[serde(with = "SavedGait")]
    gait: Gait,
    brake: f32,
    then: SavedThen,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Gait")]
enum SavedGait {
    Walk,
    Crawl,
    Climb,
}

#[derive(Serialize, Deserialize)]
enum SavedThen {
    Stay,
    GiveUp,
    Plan,
    Stunt { stunt: SavedStunt, to: Units },
    Link { link: LinkId, to: Units },
}

#[derive(Serialize, Deserialize)]
struct SavedStunt {
    runs: Vec<(SavedKeys, u32)>,
    last: SavedKeys,
}

#[derive(Serialize, Deserialize)]
struct SavedKeys {
    x: i8,
    y: i8,
    jump: bool,
    dash: bool,
    grab: bool,
}

saved!(Follower);

impl Saved for Follower {
    type Form = SavedFollower;

    fn save(&self) -> SavedFollower {
        let Self { task, status, expected, planned, graph, ticks_tried, shunned } = self.clone();
        let task = match task {
            Task::None => SavedTask::None,
            Task::Steer(leg) => SavedTask::Steer(SavedLeg::of(leg)),
            Task::Perform { stunt, tick, ticks, after } => {
                let (stunt, after) = (SavedStunt::of(stunt), after.map(SavedLeg::of));
                SavedTask::Perform { stunt, tick, ticks, after }
            }
            Task::Cross(Crossing { link, from, to }) => SavedTask::Cross { link, from, to },
        };
        SavedFollower { task, status, expected, planned, graph, ticks_tried, shunned }
    }

    fn load(form: SavedFollower) -> Result<Self, Error> {
        let SavedFollower { task, status, expected, planned, graph, ticks_tried, shunned } = form;
        ensure(shunned.len() <= MOST_SHUNNED, "shunned", "at most 8 ways")?;
        shunned.as_flattened().iter().try_for_each(|&it| in_range(it, "shunned").map(drop))?;
        let task = match task {
            SavedTask::None => Task::None,
            SavedTask::Steer(leg) => Task::Steer(leg.load()?),
            SavedTask::Perform { stunt, tick, ticks, after } => {
                ensure(tick < ticks, "tick", "less than `ticks`")?;
                let after = after.map(SavedLeg::load).transpose()?;
                Task::Perform { stunt: stunt.load()?, tick, ticks, after }
            }
            SavedTask::Cross { link, from, to } => Task::Cross(Crossing {
                link,
                from: in_range(from, "from")?,
                to: in_range(to, "to")?,
            }),
        };
        Ok(Self { task, status, expected, planned, graph, ticks_tried, shunned })
    }
}

impl SavedLeg {
    fn of(Leg { to, gait, brake, then }: Leg) -> Self {
        let then = match then {
            Then::Stay => SavedThen::Stay,
            Then::GiveUp => SavedThen::GiveUp,
            Then::Plan => SavedThen::Plan,
            Then::Stunt { stunt, to } => SavedThen::Stunt { stunt: SavedStunt::of(stunt), to },
            Then::Link { link, to } => SavedThen::Link { link, to },
        };
        Self { to, gait, brake, then }
    }

    fn load(self) -> Result<Leg, Error> {
        let Self { to, gait, brake, then } = self;
        ensure(brake >= 0.0, "brake", "at least 0")?;
        let then = match then {
            SavedThen::Stay => Then::Stay,
            SavedThen::GiveUp => Then::GiveUp,
            SavedThen::Plan => Then::Plan,
            SavedThen::Stunt { stunt, to } => {
                Then::Stunt { stunt: stunt.load()?, to: in_range(to, "to")? }
            }
            SavedThen::Link { link, to } => Then::Link { link, to: in_range(to, "to")? },
        };
        Ok(Leg { to: in_range(to, "to")?, gait, brake, then })
    }
}

impl SavedStunt {
    fn of(Stunt { runs, last }: Stunt) -> Self {
        let save = |Keys { x, y, jump, dash, grab }| SavedKeys { x, y, jump, dash, grab };
        Self {
            runs: runs.iter().map(|&(keys, ticks)| (save(keys), ticks)).collect(),
            last: save(last),
        }
    }

    fn load(self) -> Result<Stunt, Error> {
        let load = |SavedKeys { x, y, jump, dash, grab }| {
            ensure(
                (-1..=1).contains(&x) && (-1..=1).contains(&y),
                "keys",
                "-1, 0 or 1 on each axis",
            )?;
            Ok::<_, Error>(Keys { x, y, jump, dash, grab })
        };
        let ticks: u64 = self.runs.iter().map(|it| u64::from(it.1)).sum();
        ensure(ticks <= LONGEST_STUNT, "runs", "at most 1,048,576 ticks in all")?;
        let runs = self.runs.into_iter().map(|(keys, ticks)| Ok((load(keys)?, ticks)));
        Ok(Stunt { runs: runs.collect::<Result<_, Error>>()?, last: load(self.last)? })
    }
}

/// As its number, which counts the links that its graph was given before it.
impl Serialize for LinkId {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(to)
    }
}

impl<'de> Deserialize<'de> for LinkId {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        u32::deserialize(from).map(Self)
    }
}
