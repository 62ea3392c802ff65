//! The player, which steps through a run, and the practice, in which the student picks each next node.
//!
//! Both are a board: the figure, the [`timeline`] as JSON, each entry's label, and every round's narration. The page
//! holds all the wording, and `player.js` and `practice.js` only choose which part of it to show.

mod board;
mod practice;
mod timeline;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use practice::Practice;

use super::Value;
use super::figure::Stage;
use super::story::Story;
use crate::search::{Record, Shape, State};
use timeline::Timeline;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Player {
    story: Story,
    timeline: Timeline,
    /// A space too large or too crowded to draw is played with its lists alone.
    stage: Option<Stage>,
    /// Whether the figure is the tree that the run grew, whose nodes appear as they are reached.
    grows: bool,
}

impl Player {
    pub fn new(record: &Record) -> Self {
        let stage = Stage::of(record).ok();
        let mut nodes: FxHashMap<State, Option<usize>> = FxHashMap::default();
        let node_of =
            |state: &State| *nodes.entry(state.clone()).or_insert_with(|| stage.as_ref()?.node_of(&Value::from(state)));
        let timeline = Timeline::new(record, node_of);
        let grows = matches!(record.scene.shape, Shape::Puzzle | Shape::Custom);
        Self { story: Story::new(record, |_| usize::MAX), timeline, stage, grows }
    }

    pub(super) fn has_figure(&self) -> bool {
        self.stage.is_some()
    }
}
