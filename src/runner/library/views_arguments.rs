//! Reads the arguments of the table functions, and says what is wrong with them.

use std::sync::Arc;

use starlark::values::{Heap, Value};

use super::convert::mismatch;
use super::options::{given, named, whole};
use super::{record_of, setup_of, summary_of};
use crate::limits::Limits;
use crate::runner::complaint::Complaint;
use crate::runner::context;
use crate::runner::shown::{sequence, to_value};
use crate::search::Record;
use crate::view::{self, CellTable, ComparedRun, Label, Player, RowUnit, TraceError, ValueTable};

pub fn most_rounds() -> usize {
    context::limits().rounds
}

fn not_a_run(function: &str, value: Value<'_>) -> Complaint {
    Complaint::new(format!("`{function}` needs a run, but got a value of type `{}`", value.get_type()))
        .hint(format!("run a search first, as in `{function}(astar(roads))`"))
}

pub fn record(function: &str, run: Value<'_>) -> starlark::Result<Arc<Record>> {
    record_of(run).ok_or_else(|| not_a_run(function, run))?
}

/// Runs given one by one, or in lists.
pub fn several<'v>(function: &str, values: &[Value<'v>]) -> Result<Vec<Value<'v>>, Complaint> {
    let runs: Vec<_> =
        values.iter().flat_map(|value| sequence(*value).unwrap_or(std::slice::from_ref(value))).copied().collect();
    if runs.is_empty() { Err(Complaint::new(format!("`{function}` needs at least one run"))) } else { Ok(runs) }
}

/// An option that is a whole number of at least `least`, if it is given.
pub fn count(option: &str, value: Option<Value<'_>>, least: u32) -> Result<Option<usize>, Complaint> {
    given(value).map(|value| Ok(whole(option, value, least..=u32::MAX)? as usize)).transpose()
}

/// The columns that `names` picks from `all`, if it is given.
pub fn columns<T: Copy>(names: Option<Value<'_>>, all: &[(&'static str, T)]) -> Result<Option<Vec<T>>, Complaint> {
    let pick = |names| {
        let wrong = || mismatch("`columns`", "a list of one or more names", names);
        let names = sequence(names).filter(|names| !names.is_empty()).ok_or_else(wrong)?;
        names.iter().map(|&name| Ok(named("columns", name, all)?.1)).collect()
    };
    given(names).map(pick).transpose()
}

/// The first and last round, counted from 1.
pub fn rounds(value: Value<'_>) -> Result<(usize, usize), Complaint> {
    let number = |value: Value<'_>| usize::try_from(value.unpack_i32()?).ok();
    let range = match sequence(value) {
        Some(&[first, last]) => number(first).zip(number(last)),
        _ => Some(1).zip(number(value)),
    };
    range.filter(|&(first, last)| 1 <= first && first <= last).ok_or_else(|| {
        Complaint::new(format!("`rounds` cannot be {}", value.to_repr()))
            .hint("give the first and the last round, counted from 1, as in `rounds=(1, 8)`")
    })
}

pub fn explain(error: TraceError) -> Complaint {
    let hint = match &error {
        TraceError::TooLong { .. } => Some(format!("show a part, as in `rounds=(1, 20)`; {}", Limits::hint("rounds"))),
        TraceError::NotInUnit { unit: RowUnit::Round, .. } => {
            Some("it counts the rounds of a pass or a level".to_owned())
        }
        TraceError::NotInUnit { .. } | TraceError::Unit(_) => Some("write `by=\"round\"`".to_owned()),
        TraceError::NotInSearch { .. } => Some("leave that column out".to_owned()),
        TraceError::PastEnd { .. } => None,
    };
    Complaint::new(error).maybe_hint(hint)
}

/// The states of a run's path, or of a list.
pub fn stops<'v>(value: Value<'v>, heap: Heap<'v>) -> starlark::Result<Vec<view::Value>> {
    let stops: Vec<_> = match (summary_of(value), sequence(value)) {
        (Some((_, summary)), _) => summary.path.iter().map(view::Value::from).collect(),
        (_, Some(states)) => states.iter().map(|&state| to_value(state, heap)).collect::<Result<_, _>>()?,
        _ if value.is_none() => Vec::new(),
        _ => return Err(not_a_run("route", value).hint("give it a run, or a list of states").into()),
    };
    if stops.is_empty() {
        let hint = "a search that fails or is cut off has no path: see its `outcome`";
        return Err(Complaint::new("there is no path to show").hint(hint).into());
    }
    Ok(stops)
}

fn labels<'v>(row: &[Value<'v>], heap: Heap<'v>) -> starlark::Result<Vec<Label>> {
    row.iter().map(|&cell| to_value(cell, heap).map(Label::from)).collect()
}

pub fn table<'v>(rows: Value<'v>, heap: Heap<'v>) -> starlark::Result<ValueTable> {
    let wrong = || {
        Complaint::new("`table` needs a list of rows, each a list of cells")
            .hint("start with the header, as in `table([[\"Town\", \"h\"], [\"Home\", 8]])`")
    };
    let (&header, rows) = sequence(rows).and_then(<[_]>::split_first).ok_or_else(wrong)?;
    let header = labels(sequence(header).filter(|cells| !cells.is_empty()).ok_or_else(wrong)?, heap)?;
    if rows.len() > most_rounds() {
        return Err(too_long("this table", rows.len(), "rows").into());
    }
    let row = |(number, &row): (usize, &Value<'v>)| match sequence(row).ok_or_else(wrong)? {
        cells if cells.len() == header.len() => labels(cells, heap),
        cells => {
            let counts = format!("the header has {} cells, but `rows[{number}]` has {}", header.len(), cells.len());
            Err(Complaint::new(counts).hint("write `None` for an empty cell").into())
        }
    };
    Ok(ValueTable { rows: (1..).zip(rows).map(row).collect::<Result<_, _>>()?, header })
}

fn too_long(what: &str, count: usize, unit: &str) -> Complaint {
    Complaint::new(format!("{what} would have {count} {unit}, and the limit is {}", most_rounds()))
        .hint(Limits::hint("rounds"))
}

pub fn contenders<'v>(
    runs: &[Value<'v>],
    names: Option<Value<'v>>,
    heap: Heap<'v>,
) -> starlark::Result<Vec<ComparedRun>> {
    let wrong =
        || Complaint::new(format!("`labels` must be a list with one label for each of the {} runs", runs.len()));
    let names = names.map(|names| sequence(names).filter(|names| names.len() == runs.len()).ok_or_else(wrong));
    let mut names = labels(names.transpose()?.unwrap_or_default(), heap)?.into_iter();
    let contender = |&run: &Value<'v>| {
        let (search, summary) = summary_of(run).ok_or_else(|| not_a_run("compare", run))?;
        let (start, goals, heuristic) = setup_of(run).ok_or_else(|| not_a_run("compare", run))?;
        Ok(ComparedRun { label: names.next(), search, summary, start, goals, heuristic })
    };
    runs.iter().map(contender).collect()
}

pub fn fitting_maze(table: Option<CellTable>) -> Result<CellTable, Complaint> {
    match table {
        None => Err(Complaint::new("`cell_table` needs a run on a `grid`").hint("`trace` shows a run on any problem")),
        Some(table) if table.squares() > most_rounds() => Err(too_long("this table", table.squares(), "cells")),
        Some(table) => Ok(table),
    }
}

pub fn player(function: &str, run: Value<'_>) -> starlark::Result<Player> {
    let rounds = summary_of(run).map_or(0, |(_, summary)| summary.counts.taken as usize);
    if rounds > most_rounds() {
        return Err(too_long(&format!("this {function}"), rounds, "rounds").into());
    }
    Ok(Player::new(&*record(function, run)?))
}
