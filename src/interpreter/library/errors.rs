//! The engine's errors and findings, worded for an author.

use starlark::eval::Evaluator;

use super::convert::Plain;
use crate::interpreter::context;
use crate::interpreter::result::CellError;
use crate::limits::Limits;
use crate::search::{self, Cost, Datum, Error, Estimate, Invalid, Run, State};
use crate::source::did_you_mean;

/// The most states that one message lists.
const LISTED: usize = 5;

/// The limits of the running cell.
pub fn limits() -> search::Limits<'static> {
    search::Limits { entries: context::limits().search_entries, cancelled: &context::must_stop, ..Default::default() }
}

pub fn of_search(error: Error) -> starlark::Error {
    let hint = match error {
        Error::TooManyEntries(_) => Some(format!(
            "the problem has too many states or paths, or `repeats=\"always\"` met a cycle; `ida_star` stores least; {}",
            Limits::hint("search_entries")
        )),
        Error::TooLongToRecord => Some(format!(
            "a record holds up to {} rounds; `run.expansions`, `run.generated` and `run.path` need none",
            limits().recorded_rounds
        )),
        Error::NoPredecessors => Some("`bidirectional` needs a `graph`, a `grid` or a `puzzle`".to_owned()),
        Error::Rejected(_) => Some(
            "the functions of a `problem` must always give the same answer; otherwise this is a fault in wana".into(),
        ),
        _ => None,
    };
    CellError::new(error).maybe_hint(hint).into()
}

impl From<Invalid> for CellError {
    fn from(invalid: Invalid) -> CellError {
        let hint = match invalid {
            Invalid::TwoCosts { .. } => Some("give each edge one cost; with `directed=False`, both ways are one edge"),
            Invalid::RaggedRow { .. } => Some("make every row equally long; spaces at the end of a row count"),
            Invalid::StartInWall(_) => Some("a cell is `(row, column)`, both counted from 0"),
            Invalid::BoardSize(_) | Invalid::MissingTile(..) => Some(BOARD_HINT),
            _ => None,
        };
        CellError::new(invalid).maybe_hint(hint.map(str::to_owned))
    }
}

pub const BOARD_HINT: &str = "a board is a flat tuple that holds each tile once, and 0 for the gap: `(1, 2, 3, 0)`";

/// The state that an error calls unknown.
pub fn unknown_state(invalid: &Invalid) -> Option<&State> {
    match invalid {
        Invalid::UnknownStart(state) | Invalid::UnknownGoal(state) | Invalid::UnknownState(state) => Some(state),
        _ => None,
    }
}

/// A hint for a state that is none of these nodes.
pub fn node_hint<'a>(state: &State, nodes: impl Iterator<Item = &'a State>) -> String {
    let (found, nodes): (String, Vec<(&State, String)>) =
        (state.to_string(), nodes.map(|node| (node, node.to_string())).collect());
    let written = |state: &State| Plain::from(state.clone()).to_string();
    let is_node = |item: &Datum| nodes.iter().any(|(node, _)| written(node) == item.to_string());
    let is_tuple_of_nodes = matches!(state, State::Other(Datum::Tuple(items)) if items.iter().all(is_node));
    // This catches "1" for 1, and "s" for "S", which is too short to count as a misspelling.
    let same_letters = nodes.iter().find(|(_, name)| name.to_lowercase() == found.trim().to_lowercase());
    same_letters
        .map(|(node, _)| format!("did you mean `{}`?", written(node)))
        .or_else(|| is_tuple_of_nodes.then(|| "several goals stand in a list, in square brackets".to_owned()))
        .or_else(|| did_you_mean(&found, nodes.iter().map(|(_, name)| name.as_str())))
        .unwrap_or_else(|| format!("declare a node that has no edges as `{}: {{}}`", written(state)))
}

/// The first few items, and how many more there are.
pub fn listed(items: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    let more = items.len().checked_sub(LISTED).filter(|&more| more > 0).map(|more| format!("and {more} more"));
    items.take(LISTED).chain(more).collect::<Vec<_>>().join(separator)
}

/// Warns of a flawed h that the lesson does not mean, and of a meant one that is fine.
pub fn warn_of_h(eval: &Evaluator<'_, '_, '_>, run: &Run, bad_h: bool) {
    let error = match (run.summary.checks.admissible, bad_h) {
        (Some(false), false) => {
            CellError::new(format!("h is not admissible: {}", listed(run.flaws.iter().map(flaw), "; ")))
                .hint("the search may miss the cheapest path; fix `h`, or pass `bad_h=True` if the lesson means it")
        }
        (Some(true), true) => {
            CellError::new("`bad_h=True` says that h is not admissible, but it is").hint("remove `bad_h`")
        }
        _ => return,
    };
    context::warn(eval, "heuristic", error);
}

pub fn warn_of_stale_h(eval: &Evaluator<'_, '_, '_>) {
    let error = CellError::new("this search has a new goal, but its h was written for another goal")
        .hint("pass an `h` for the new goal, or pass the old one again as `h=` if the lesson means it");
    context::warn(eval, "heuristic", error);
}

fn flaw(estimate: &Estimate) -> String {
    let Estimate { state, h, .. } = estimate;
    let of = match state.to_string() {
        tuple if tuple.starts_with('(') => format!("h{tuple}"),
        name => format!("h({name})"),
    };
    match estimate.true_cost {
        _ if estimate.goal => format!("{of} = {h}, but it must be 0 at a goal"),
        Some(cost) if h.to_string() == cost.to_string() => {
            format!("{of} = {} overestimates the true cost, {}", h.to_f64(), cost.to_f64())
        }
        Some(cost) if *h > Cost::ZERO => format!("{of} = {h} overestimates the true cost, {cost}"),
        _ => format!("{of} = {h} is negative"),
    }
}
