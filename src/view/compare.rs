//! Runs side by side.

use serde::{Deserialize, Serialize};

use super::phrase::Phrase;
use super::sheet::{Cell, Sheet};
use super::table::Label;
use super::voice::Voice;
use super::{Value, run};
use crate::search::{By, Cost, Outcome, Priority, Search, State, Summary};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub runs: Vec<ComparedRun>,
    pub columns: Vec<Measure>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ComparedRun {
    /// With none, the run is called by its algorithm and by what sets it apart from the others.
    pub label: Option<Label>,
    pub search: Search,
    pub summary: Summary,
    pub start: State,
    pub goals: Vec<State>,
    /// The name of its heuristic, if that has one.
    pub heuristic: Option<String>,
}

/// A column of a comparison.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    Path,
    Cost,
    Moves,
    Taken,
    Expanded,
    Generated,
    Optimal,
}

impl Measure {
    pub const ALL: [Self; 7] =
        [Self::Path, Self::Cost, Self::Moves, Self::Taken, Self::Expanded, Self::Generated, Self::Optimal];

    pub fn name(self) -> &'static str {
        match self {
            Self::Path => "path",
            Self::Cost => "cost",
            Self::Moves => "moves",
            Self::Taken => "taken",
            Self::Expanded => "expanded",
            Self::Generated => "generated",
            Self::Optimal => "optimal",
        }
    }

    /// Paths are worth a column only where they are made of names.
    pub fn defaults(runs: &[ComparedRun]) -> Vec<Self> {
        let has_names = runs.iter().all(|run| !matches!(run.start, State::Cell(..) | State::Board(_)));
        let path = has_names.then_some(Self::Path);
        path.into_iter().chain([Self::Cost, Self::Moves, Self::Expanded, Self::Optimal]).collect()
    }

    fn cell(self, voice: Voice<'_>, summary: &Summary) -> Cell {
        let missing =
            || voice.word(if summary.outcome == Outcome::Cutoff { "compare.cutoff" } else { "compare.failure" });
        Cell::from(match self {
            Self::Path if summary.path.is_empty() => missing(),
            Self::Path => return Cell::list(run::path(voice, summary)),
            Self::Cost => summary.cost.map_or_else(|| "—".into(), |cost| voice.number(cost)),
            Self::Moves => summary.moves().map_or_else(|| "—".into(), |moves| voice.number(moves)),
            Self::Taken => voice.number(summary.counts.taken),
            Self::Expanded => voice.number(summary.counts.expanded),
            Self::Generated => voice.number(summary.counts.generated),
            Self::Optimal if summary.path.is_empty() => missing(),
            Self::Optimal => {
                summary.optimal.map_or_else(|| voice.word("compare.unknown"), |is| voice.answer(&Value::Bool(is)))
            }
        })
    }
}

impl Comparison {
    pub(super) fn sheet(&self, voice: Voice<'_>) -> Sheet {
        let labels: Vec<Phrase> = self.runs.iter().map(|run| self.label(voice, run)).collect();
        let row = |(at, (run, label)): (usize, (&ComparedRun, &Phrase))| {
            let is_shared = labels.iter().filter(|other| *other == label).count() > 1;
            let numbered = || voice.say("compare.numbered", &[("search", label), ("number", &voice.number(at + 1))]);
            let cells = self.columns.iter().map(|column| column.cell(voice, &run.summary));
            [Cell::list(if is_shared { numbered() } else { label.clone() })].into_iter().chain(cells).collect()
        };
        let titles = ["search"].into_iter().chain(self.columns.iter().map(|column| column.name()));
        Sheet {
            label: "compare.label",
            header: titles.map(|title| voice.word(&format!("compare.column.{title}"))).collect(),
            rows: self.runs.iter().zip(&labels).enumerate().map(row).collect(),
            ..Sheet::default()
        }
    }

    fn label(&self, voice: Voice<'_>, run: &ComparedRun) -> Phrase {
        if let Some(label) = &run.label {
            return label.phrase(voice);
        }
        // Each algorithm has its own usual rules, so only runs of one algorithm are told apart by them.
        let kin = self.runs.iter().filter(|other| other.search.name() == run.search.name());
        let mut details = differences(run, kin, |run| run.settings(voice));
        details.extend(differences(run, self.runs.iter(), |run| run.ends(voice)));
        let name = run::name(voice, &run.search);
        if details.is_empty() {
            return name;
        }
        let details = Phrase::join(details, voice.0.word("run.check.and"));
        voice.say("compare.detailed", &[("search", &name), ("details", &details)])
    }
}

/// Those of the `traits` of `run` that are not the same in all `others`.
fn differences<'a>(
    run: &ComparedRun,
    others: impl Iterator<Item = &'a ComparedRun>,
    traits: impl Fn(&ComparedRun) -> Vec<Phrase>,
) -> Vec<Phrase> {
    let others: Vec<Vec<Phrase>> = others.map(&traits).collect();
    let differs = |own: &Phrase| !own.is_empty() && others.iter().any(|other| !other.contains(own));
    traits(run).into_iter().filter(differs).collect()
}

impl ComparedRun {
    fn settings(&self, voice: Voice<'_>) -> Vec<Phrase> {
        let with = |key, value: Phrase| voice.say(key, &[("value", &value)]);
        let mut settings = match &self.search {
            Search::BestFirst(rules) => vec![
                match rules.priority {
                    Priority::F(weight) if weight != Cost::ONE => with("compare.weight", voice.number(weight)),
                    _ => Phrase::EMPTY,
                },
                with("compare.ties", run::ties(voice, &self.search)),
                with("compare.repeats", run::repeats(voice, rules)),
                with("compare.goal_test", run::goal_test(voice, rules.goal_test)),
            ],
            Search::Dls(limit) => vec![with("compare.limit", voice.number(limit))],
            Search::Beam(width) => vec![with("compare.width", voice.number(width))],
            Search::Bidirectional(By::Steps) => vec![voice.word("compare.by_steps")],
            Search::Bidirectional(By::Cost) => vec![voice.word("compare.by_cost")],
            _ => Vec::new(),
        };
        if let Some(name) = self.heuristic.as_ref().filter(|_| self.search.uses_h()) {
            let wording = voice.0.wording.get(&format!("compare.h.{name}"));
            settings.insert(
                0,
                wording.map_or_else(|| voice.text(&format!("h = {name}")), |words| voice.text(&voice.0.number(words))),
            );
        }
        settings
    }

    fn ends(&self, voice: Voice<'_>) -> Vec<Phrase> {
        let goals = voice.list(self.goals.iter().map(|goal| voice.state(goal)));
        let goals = if goals.is_empty() { goals } else { voice.say("compare.to", &[("value", &goals)]) };
        vec![voice.say("compare.from", &[("value", &voice.state(&self.start))]), goals]
    }
}
