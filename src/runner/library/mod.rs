//! The search library of cells: Starlark functions and values over the [`search`](crate::search) engine.
//!
//! `problems` and `searches` hold the functions; `problem`, `run`, `round` and `verdicts` the values that they return.
//! Doc comments on both are the help that authors read. The `*_of` functions here give the views their data.

mod complaints;
mod convert;
mod graphs;
mod heuristics;
mod options;
mod problem;
mod problems;
mod round;
mod run;
mod searched;
mod searches;
mod spec;
mod verdicts;
mod views;
mod views_arguments;
mod views_figure;
mod views_route;

use std::sync::Arc;

use starlark::environment::{GlobalsBuilder, Methods};
use starlark::values::Value;

use self::problem::ProblemValue;
use self::run::RunValue;
use crate::search::{Record, Scene, Search, State, Summary};

type Register = fn(&mut GlobalsBuilder);

/// The functions, under their headings in the reference.
pub const SECTIONS: [(&str, Register); 5] = [
    ("Problems", problems::register),
    ("Searches", searches::register),
    ("Verification", verdicts::register),
    ("Tables, routes and players", views::register),
    ("Figures", views_figure::register),
];

pub fn register(globals: &mut GlobalsBuilder) {
    SECTIONS.iter().for_each(|(_, register)| register(globals));
}

/// The attributes of each kind of value, under its heading in the reference.
pub fn kinds() -> [(&'static str, &'static Methods); 5] {
    [
        ("A problem", problem::METHODS.methods()),
        ("A run", run::METHODS.methods()),
        ("A round", round::METHODS.methods()),
        ("An audit", verdicts::AUDIT_METHODS.methods()),
        ("A marked trace", verdicts::MARK_METHODS.methods()),
    ]
}

/// The whole record of a run, or `None` if the value is no run. It fails if the run is too long to record.
pub fn record_of(value: Value<'_>) -> Option<starlark::Result<Arc<Record>>> {
    RunValue::from_value(value).map(|run| run.part.record().map(Arc::new))
}

/// The search and the result of a run, which needs no record.
pub fn summary_of(value: Value<'_>) -> Option<(Search, Summary)> {
    RunValue::from_value(value).map(|run| (run.part.search(), run.part.summary()))
}

/// The start, the goals and the name of h, if it has one, of a problem or a run.
pub fn setup_of(value: Value<'_>) -> Option<(State, Vec<State>, Option<String>)> {
    spec_of(value).map(|spec| (spec.start(), spec.goals(), spec.h_name.map(str::to_owned)))
}

/// A problem, or the problem of a run, as data for drawing.
pub fn scene_of(value: Value<'_>) -> Option<Scene> {
    spec_of(value).map(spec::Spec::scene)
}

fn spec_of(value: Value<'_>) -> Option<&spec::Spec> {
    let problem = RunValue::from_value(value).map_or(value, |run| run.problem);
    ProblemValue::from_value(problem).map(|problem| &*problem.spec)
}
