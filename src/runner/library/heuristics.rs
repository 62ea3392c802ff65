//! Gives a problem its `h`: a name, a table or a function.

use starlark::eval::Evaluator;
use starlark::values::Value;
use starlark::values::dict::DictRef;

use super::complaints::listed;
use super::convert::{self, Plain, mismatch};
use super::options::named;
use super::spec::{Kind, Spec};
use crate::runner::complaint::Complaint;
use crate::search::{Cost, Distance, Rulebook, Space, State, TileDistance};

const OF_GRIDS: [(&str, Distance); 4] = [
    ("manhattan", Distance::Manhattan),
    ("octile", Distance::Octile),
    ("euclidean", Distance::Euclidean),
    ("zero", Distance::Zero),
];
const OF_PUZZLES: [(&str, TileDistance); 3] =
    [("manhattan", TileDistance::Manhattan), ("misplaced", TileDistance::Misplaced), ("zero", TileDistance::Zero)];

/// The problem with this `h`, and what must still be asked during a search: `h` itself, or `None`.
///
/// A graph or grid asks a function once for each state, now.
pub fn apply<'v>(spec: &Spec, h: Value<'v>, eval: &mut Evaluator<'v, '_, '_>) -> starlark::Result<(Spec, Value<'v>)> {
    if h.unpack_str().is_some() {
        return Ok((with_name(spec, h)?, Value::new_none()));
    }
    match DictRef::from_value(h) {
        Some(table) => check_table(spec, &table)?,
        None if h.get_type() == "function" => {}
        None => return Err(mismatch("`h`", "a dict, a function or a name such as \"zero\"", h).into()),
    }
    let (kind, asked_later) = match &spec.kind {
        Kind::Graph(graph) => (Kind::Graph(graph.with_h(|state| ask(h, state, eval))?), Value::new_none()),
        Kind::Grid(grid) => (Kind::Grid(grid.with_h(|state| ask(h, state, eval))?), Value::new_none()),
        endless => (endless.clone(), h),
    };
    Ok((Spec { kind, h_name: None }, asked_later))
}

fn with_name(spec: &Spec, h: Value<'_>) -> Result<Spec, Complaint> {
    let only_zero = |kind| {
        let hint = format!("the `h` of a {} can also be a dict or a function", spec.noun());
        named("h", h, &[("zero", ())]).map(|(name, ())| (name, kind)).map_err(|complaint| complaint.hint(hint))
    };
    let (name, kind) = match &spec.kind {
        Kind::Grid(grid) => named("h", h, &OF_GRIDS).map(|(name, h)| (name, Kind::Grid(grid.with_distance(h))))?,
        Kind::Puzzle(puzzle) => {
            named("h", h, &OF_PUZZLES).map(|(name, h)| (name, Kind::Puzzle(puzzle.with_distance(h))))?
        }
        Kind::Graph(graph) => only_zero(Kind::Graph(graph.without_h()))?,
        Kind::Custom { .. } => only_zero(spec.kind.clone())?,
    };
    Ok(Spec { kind, h_name: Some(name) })
}

/// A table of a graph or grid must hold every state and nothing else.
fn check_table(spec: &Spec, table: &DictRef<'_>) -> Result<(), Complaint> {
    let Some(states) = listed_states(spec) else { return Ok(()) };
    let mut covered = rustc_hash::FxHashSet::default();
    for key in table.keys() {
        let state = spec.notation().state(key)?;
        let unknown = |complaint: Complaint| Complaint {
            message: format!("`h` names {state}, which is not a state of this {}", spec.noun()),
            ..complaint
        };
        spec.key(&state).map_err(unknown)?;
        covered.insert(state);
    }
    let missing: Vec<&State> = states.iter().filter(|state| !covered.contains(state)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    Err(Complaint::new(format!("`h` has no value for {}", listed(missing.iter().map(ToString::to_string), ", ")))
        .hint("a table gives every state a value; to change a few, write `h=dict(p.h, A=1)`"))
}

/// The nodes of a graph, or the open cells of a grid.
pub fn listed_states(spec: &Spec) -> Option<Vec<State>> {
    match &spec.kind {
        Kind::Graph(graph) => Some(graph.nodes().cloned().collect()),
        Kind::Grid(grid) => Some(grid.states(usize::MAX)?.into_iter().map(|key| grid.state(key)).collect()),
        Kind::Puzzle(_) | Kind::Custom { .. } => None,
    }
}

/// The estimate that a table or a function gives a state.
pub fn ask<'v>(h: Value<'v>, state: &State, eval: &mut Evaluator<'v, '_, '_>) -> starlark::Result<Cost> {
    let argument = eval.heap().alloc(Plain::from(state.clone()));
    let answer = match DictRef::from_value(h) {
        Some(table) => table.get(argument)?.ok_or_else(|| Complaint::new(format!("`h` has no value for {state}")))?,
        None => eval.eval_function(h, &[argument], &[])?,
    };
    Ok(convert::cost(answer, || format!("`h` of {state}"))?)
}
