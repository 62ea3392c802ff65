//! Figures: graphs, trees, mazes and boards as inline SVG, with a description in words.
//!
//! In a cell, [`capture`] turns problems and records into a wordless [`model`], and [`layout`] places a graph's
//! nodes. For each language, [`scene`] then fits the text, [`draw`] writes the SVG and [`describe`] the words.

mod capture;
mod describe;
mod draw;
mod error;
mod geometry;
mod layout;
mod model;
mod page;
mod scene;
mod text;

use serde::{Deserialize, Serialize};

pub use error::FigureError;

use self::draw::{Key, Legend, Pen};
use self::model::{Part, Subject};
use super::Value;
use super::context::ViewContext;
use super::phrase::Phrase;
use super::run::RunReport;
use super::voice::Voice;
use crate::language::Locale;
use crate::search::{Record, Scene, Shape};

/// The widest drawing whose text is still legible when it is shrunk to fit a phone of 360 pixels.
const PHONE_WIDTH: f64 = 400.0;

/// Something to draw.
#[derive(Debug, Clone, Copy)]
pub enum FigureSource<'a> {
    Problem(&'a Scene),
    Run(&'a Record),
    /// A run on a puzzle. Its boards need no record, which may be far too long to make.
    Solution(&'a Scene, &'a RunReport),
}

impl FigureSource<'_> {
    /// What was checked. A figure that stops early says nothing of it, as that would give the ending away.
    fn report(&self, options: &FigureOptions) -> Option<RunReport> {
        let is_cut = |record: &Record| {
            record.passes.iter().any(|pass| options.rounds.is_some_and(|last| last < pass.rounds.len()))
        };
        match *self {
            Self::Problem(_) => None,
            Self::Run(record) if is_cut(record) => None,
            Self::Run(record) => Some(RunReport { search: record.search.clone(), summary: record.summary.clone() }),
            Self::Solution(_, report) => Some(report.clone()),
        }
    }
}

/// What to show. `None` leaves the choice to the figure.
#[derive(Debug, Clone, Copy, Default)]
pub struct FigureOptions {
    /// Whether to number the visits.
    pub order: Option<bool>,
    pub h: Option<bool>,
    pub costs: Option<bool>,
    /// Whether the runs share one panel.
    pub together: bool,
    /// The round after which each pass stops.
    pub rounds: Option<usize>,
    /// Whether a search tree leaves out the repeats that the search skipped.
    pub hide_skipped: bool,
    /// Whether a graph leaves its start and goals unmarked.
    pub hide_ends: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    parts: Vec<Part>,
    runs: Vec<RunReport>,
}

impl Figure {
    /// A panel for each problem, run or deepening pass. `labels` is empty, or names each source.
    pub fn of(sources: &[FigureSource<'_>], labels: &[String], options: &FigureOptions) -> Result<Self, FigureError> {
        let runs = sources.iter().filter_map(|source| source.report(options)).collect();
        Ok(Self { parts: capture::parts(sources, labels, options)?, runs })
    }

    /// The tree that each pass of the run grew.
    pub fn search_tree(record: &Record, options: &FigureOptions) -> Result<Self, FigureError> {
        let runs = FigureSource::Run(record).report(options).into_iter().collect();
        Ok(Self { parts: capture::tree::parts(record, options)?, runs })
    }

    /// Whether a graph has room for its labels depends on the language, so this is where it can turn out to have none.
    pub fn html(&self, context: ViewContext<'_>) -> Result<String, FigureError> {
        let locale = context.locale;
        let pen = Pen { locale, live: false, legend: Legend::default() };
        page::html(&self.parts, pen, &describe::checks(&self.runs, Voice(locale)), context)
    }

    /// The description, a sentence to a line.
    pub fn text(&self, locale: &Locale) -> String {
        let voice = Voice(locale);
        let sentences = self.parts.iter().flat_map(|part| page::descriptions(part, voice)).flatten();
        let checks = Some(describe::checks(&self.runs, voice)).filter(|checks| !checks.is_empty());
        sentences.chain(checks).map(|line| line.text(voice.direction()) + "\n").collect()
    }
}

/// A run's problem with nothing marked, for a script to play the run on.
///
/// Each node or free cell is a `g.node` with `data-node`, and each edge a `g.edge` with `data-from` and `data-to`.
/// `figure.css` styles `is-open`, `is-closed`, `is-current`, `is-path`, `is-wrong` and `is-hidden` on nodes, and
/// `is-tree`, `is-path` and `is-hidden` on edges.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stage(Part);

impl Stage {
    /// The graph or maze. Any other space is drawn as the tree of the states that the run reached.
    pub fn of(record: &Record) -> Result<Self, FigureError> {
        let options = FigureOptions { h: Some(record.search.uses_h()), ..FigureOptions::default() };
        let subject = match record.scene.shape {
            Shape::Graph(_) | Shape::Grid(_) => capture::subject_of(&record.scene, &options)?,
            Shape::Puzzle | Shape::Custom => capture::tree::of_states(record)?,
        };
        Ok(Self(Part { subject, panels: vec![Vec::new()], numbered: false }))
    }

    /// The `data-node` of a state.
    pub fn node_of(&self, state: &Value) -> Option<usize> {
        (0..self.0.subject.places()).find(|&place| Value::from(&self.0.subject.state(place)) == *state)
    }

    pub fn html(&self, locale: &Locale) -> Result<String, FigureError> {
        let mut pen = Pen { locale, live: true, legend: Legend::default() };
        let waiting = if matches!(self.0.subject, Subject::Maze(_)) { Key::WaitingCell } else { Key::Waiting };
        pen.legend.extend([Key::Current, waiting, Key::Closed]);
        page::html(std::slice::from_ref(&self.0), pen, &Phrase::EMPTY, ViewContext::new(locale))
    }
}
