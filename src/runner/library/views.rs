//! The functions that turn runs and values into tables and widgets.

use starlark::environment::GlobalsBuilder;
use starlark::starlark_module;
use starlark::values::tuple::UnpackTuple;
use starlark::values::{Heap, Value};

use super::options::{choice, given};
use super::views_arguments as arguments;
use super::views_route::RouteValue;
use crate::runner::shown::ViewValue;
use crate::view::{
    CellTable, Comparison, EntryStyle, Measure, Practice, RowUnit, Trace, TraceColumn, TraceOptions, View,
};

const ENTRIES: [(&str, EntryStyle); 3] =
    [("state", EntryStyle::State), ("path", EntryStyle::Path), ("heap", EntryStyle::Heap)];

#[starlark_module]
pub fn register(globals: &mut GlobalsBuilder) {
    /// The trace table of a run, with the rules that it followed and the checks that it passed.
    ///
    /// - `columns`: any of `"round"`, `"taken"`, `"g"`, `"h"`, `"f"` (the priority), `"depth"`, `"pushed"`, `"open"`,
    ///   `"closed"`, `"sums"` (how each priority was added up) and `"why"` (what happened, in words). Some searches
    ///   also have `"side"`, `"limit"` and `"count"`. The default suits the search.
    /// - `entries`: `"state"` writes `A (4)`, `"path"` writes `(S → A, 4)`, and `"heap"` writes `(4, 1, A)`:
    ///   priority, counter and state.
    /// - `rounds`: `(first, last)`, counted from 1, or one number for the first so many. A table that stops early
    ///   does not give the result away.
    /// - `initial`: `True` adds a row for OPEN before the first round shown.
    /// - `stale`: `False` hides superseded entries, which are otherwise struck out.
    /// - `by`: what a row stands for. Deepening runs default to `"pass"` and bidirectional ones to `"level"`;
    ///   `"round"` shows their single rounds.
    /// - `longest`: the most items in one list or path. The default is 50, and falls to 8 in a very long table.
    ///
    /// A `notes` block under the cell replaces the `why` of the rounds that it numbers.
    ///
    /// ```python
    /// trace(astar(roads), columns=["round", "open", "sums"], entries="path", initial=True)
    /// ```
    #[allow(clippy::too_many_arguments, reason = "each is an option of the cell language")]
    fn trace<'v>(
        run: Value<'v>,
        columns: Option<Value<'v>>,
        #[starlark(require = named)] entries: Option<Value<'v>>,
        #[starlark(require = named)] rounds: Option<Value<'v>>,
        #[starlark(require = named, default = false)] initial: bool,
        #[starlark(require = named, default = true)] stale: bool,
        #[starlark(require = named)] by: Option<Value<'v>>,
        #[starlark(require = named)] longest: Option<Value<'v>>,
    ) -> starlark::Result<ViewValue> {
        let record = arguments::record("trace", run)?;
        let options = TraceOptions {
            unit: choice("by", by, &RowUnit::ALL.map(|unit| (unit.name(), Some(unit))), None)?,
            columns: arguments::columns(columns, &TraceColumn::ALL.map(|column| (column.name(), column)))?,
            entries: choice("entries", entries, &ENTRIES, EntryStyle::State)?,
            rounds: given(rounds).map(arguments::rounds).transpose()?,
            initial,
            stale,
            longest: arguments::count("longest", longest, 1)?,
        };
        let trace = Trace::new(&record, options, arguments::most_rounds()).map_err(arguments::explain)?;
        Ok(ViewValue(View::Trace(trace.into())))
    }

    /// A run's path, or any list of states, as "S → A → G".
    ///
    /// Names are translated, and the arrows follow the direction of the names. A route can stand in a sentence, in a
    /// `table` and in a quiz's `answer`. A run that found no path is an error.
    ///
    /// ```markdown
    /// The cheapest path is {{ route(run) }}.
    /// ```
    fn route<'v>(run: Value<'v>, heap: Heap<'v>) -> starlark::Result<RouteValue> {
        arguments::stops(run, heap).map(RouteValue)
    }

    /// A computed table. The first of `rows` is the header, and every row has as many cells.
    ///
    /// A cell is a number, a name, a state, a list or a `route`. Text is translated through `names.toml`, or may be
    /// given for each language, as `{"en": "Cost", "ckb": "کۆست"}`. `True` and `False` read as yes and no, and `None`
    /// as a dash.
    ///
    /// ```python
    /// table([[{"en": "Path", "ckb": "ڕێگا"}, "g"]] + [[route(path), cost] for path, cost in all_paths(roads)])
    /// ```
    fn table<'v>(rows: Value<'v>, heap: Heap<'v>) -> starlark::Result<ViewValue> {
        Ok(ViewValue(View::Table(arguments::table(rows, heap)?)))
    }

    /// Runs side by side, a row for each.
    ///
    /// A row is called by its algorithm and by whatever sets it apart from the others, such as its heuristic or its
    /// tie rule.
    ///
    /// - `labels`: a name for each run instead, written like a cell of `table`.
    /// - `columns`: any of `"path"`, `"cost"`, `"moves"`, `"taken"`, `"expanded"`, `"generated"` and `"optimal"`.
    ///
    /// ```python
    /// compare(ucs(roads), greedy(roads), astar(roads))
    /// ```
    fn compare<'v>(
        #[starlark(args)] runs: UnpackTuple<Value<'v>>,
        #[starlark(require = named)] labels: Option<Value<'v>>,
        #[starlark(require = named)] columns: Option<Value<'v>>,
        heap: Heap<'v>,
    ) -> starlark::Result<ViewValue> {
        let runs = arguments::contenders(&arguments::several("compare", &runs.items)?, given(labels), heap)?;
        let columns = arguments::columns(columns, &Measure::ALL.map(|column| (column.name(), column)))?;
        let columns = columns.unwrap_or_else(|| Measure::defaults(&runs));
        Ok(ViewValue(View::Comparison(Comparison { runs, columns })))
    }

    /// A maze as it is solved on paper: h + g in each cell that the search reached, and h in the others.
    ///
    /// With diagonal moves, each cell reached lists G, H and F. `rounds` stops after so many rounds.
    ///
    /// ```python
    /// cell_table(astar(maze), rounds=1)
    /// ```
    fn cell_table<'v>(
        run: Value<'v>,
        #[starlark(require = named)] rounds: Option<Value<'v>>,
    ) -> starlark::Result<ViewValue> {
        let rounds = arguments::count("rounds", rounds, 0)?;
        let table = CellTable::new(&*arguments::record("cell_table", run)?, rounds);
        Ok(ViewValue(View::CellTable(arguments::fitting_maze(table)?)))
    }

    /// Plays a run a round at a time: the figure, OPEN, CLOSED and the narration move together.
    ///
    /// A space too large to draw is played with its lists alone. Without scripts, the page shows the figure and lists
    /// the rounds.
    ///
    /// ```python
    /// player(astar(roads))
    /// ```
    fn player<'v>(run: Value<'v>) -> starlark::Result<ViewValue> {
        Ok(ViewValue(View::Player(arguments::player("player", run)?.into())))
    }

    /// Lets the student pick each next node, and says why a pick is wrong.
    ///
    /// A pick that ties with the right one is no mistake: the page names the tie rule and follows it. With several
    /// runs, "another problem" moves to the next. `hints=False` hides the g and h under each choice, so that the
    /// student must work them out from the figure.
    ///
    /// ```python
    /// practice([astar(random_graph(6, seed)) for seed in range(5)])
    /// ```
    fn practice<'v>(
        #[starlark(args)] runs: UnpackTuple<Value<'v>>,
        #[starlark(require = named, default = true)] hints: bool,
    ) -> starlark::Result<ViewValue> {
        let problems =
            arguments::several("practice", &runs.items)?.into_iter().map(|run| arguments::player("practice", run));
        Ok(ViewValue(View::Practice(Practice { problems: problems.collect::<Result<_, _>>()?, hints })))
    }
}
