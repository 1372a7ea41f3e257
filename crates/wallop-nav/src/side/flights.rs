//! All the ticks that were tried from one place, as a tree, so that flights share their beginnings.

use alloc::vec::Vec;

use super::probe::{Pose, Probe};
use super::stunt::{Keys, Stunt};

pub(crate) type NodeId = usize;

/// The pose that the tree grows from.
pub(crate) const ROOT: NodeId = 0;

/// The character after one more tick.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) pose: Pose,
    pub(crate) keys: Keys,
    pub(crate) parent: NodeId,
    /// How many ticks it is from the root.
    pub(crate) depth: u32,
}

/// Why a run of ticks ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// It had its time, or has [stalled](Pose::is_stalled).
    Timed,
    /// It has found a floor or a ladder, from the air or from the other.
    Landed,
    /// The fatal tick is not in the tree.
    Died,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Flights {
    pub(crate) nodes: Vec<Node>,
    /// The nodes at which a run [landed](End::Landed).
    pub(crate) landings: Vec<NodeId>,
    /// The node whose pose the probe has, if it is known to have one.
    loaded: Option<NodeId>,
}

impl Flights {
    pub(crate) fn begin(&mut self, pose: Pose) {
        self.nodes.clear();
        self.landings.clear();
        self.nodes.push(Node { pose, keys: Keys::NONE, parent: ROOT, depth: 0 });
        self.loaded = None;
    }

    pub(crate) fn pose(&self, node: NodeId) -> &Pose {
        &self.nodes[node].pose
    }

    /// Holds `keys` from `from` on for at most `ticks`, and returns the last node that lives.
    /// The new nodes are consecutive.
    pub(crate) fn hold(
        &mut self,
        probe: &mut Probe,
        mut from: NodeId,
        keys: Keys,
        ticks: u32,
    ) -> (NodeId, End) {
        if self.loaded != Some(from) {
            probe.put(self.pose(from));
        }
        for _ in 0..ticks {
            if !probe.tick(keys.input()) {
                self.loaded = None;
                return (from, End::Died);
            }
            let Node { pose: before, depth, .. } = &self.nodes[from];
            let has_landed =
                probe.pose.has_footing() && probe.pose.state.stance != before.state.stance;
            let is_stalled = probe.pose.is_stalled(before);
            self.nodes.push(Node { pose: probe.pose, keys, parent: from, depth: depth + 1 });
            from = self.nodes.len() - 1;
            if has_landed {
                self.landings.push(from);
                self.loaded = Some(from);
                return (from, End::Landed);
            } else if is_stalled {
                break;
            }
        }
        self.loaded = Some(from);
        (from, End::Timed)
    }

    /// The stunt that leads from the root to `node`, which is not the root.
    pub(crate) fn stunt(&self, node: NodeId) -> Stunt {
        let Node { keys: last, parent: mut at, .. } = self.nodes[node];
        while at != ROOT && self.nodes[at].keys == last && !self.pose(at).has_footing() {
            at = self.nodes[at].parent;
        }
        let mut runs: Vec<(Keys, u32)> = Vec::new();
        while at != ROOT {
            match runs.last_mut() {
                Some((keys, ticks)) if *keys == self.nodes[at].keys => *ticks += 1,
                _ => runs.push((self.nodes[at].keys, 1)),
            }
            at = self.nodes[at].parent;
        }
        Stunt { runs: runs.into_iter().rev().collect(), last }
    }
}
