//! The part of a cell's problem that is plain data: everything but its Starlark functions.

use starlark::values::Value;

use super::complaints::{BOARD_HINT, node_hint, unknown_state};
use super::convert::{self, quoted};
use crate::runner::complaint::Complaint;
use crate::runner::shown;
use crate::search::{Graph, Grid, Invalid, Key, Problem, Puzzle, Scene, Shape, Space, State};

#[derive(Clone, Debug)]
pub struct Spec {
    pub kind: Kind,
    /// `None` for a table or a function.
    pub h_name: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Graph(Graph),
    Grid(Grid),
    Puzzle(Puzzle),
    /// With no goals, a function is the goal test.
    Custom {
        start: State,
        goals: Vec<State>,
    },
}

/// How the states of a kind of problem are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Any,
    Cell,
    Board,
}

impl Notation {
    pub fn state(self, value: Value<'_>) -> Result<State, Complaint> {
        let refuse = |noun, hint| Err(Complaint::new(format!("{} is not a {noun}", quoted(value))).hint(hint));
        match self {
            Notation::Any => convert::state(value),
            Notation::Cell => match convert::whole_numbers(value).as_deref() {
                Some(&[row, column]) => Ok(State::Cell(row, column)),
                _ => refuse("cell", "a cell is `(row, column)`, both counted from 0"),
            },
            Notation::Board => convert::whole_numbers(value)
                .map_or_else(|| refuse("board", BOARD_HINT), |tiles| Ok(State::Board(tiles))),
        }
    }

    /// One goal, or a list or set of them. A list of numbers is one cell or board.
    pub fn goals<'v>(self, value: Value<'v>, heap: starlark::values::Heap<'v>) -> Result<Vec<State>, Complaint> {
        if value.get_type() == "function" {
            return Err(Complaint::new("only the goal of a `problem` can be a function")
                .hint("list the goals: `goal=[state for state in p.states if …]`"));
        }
        let several = match (self, shown::sequence(value)) {
            (Notation::Cell | Notation::Board, Some(items)) => {
                items.iter().all(|&item| shown::sequence(item).is_some())
            }
            _ => matches!(value.get_type(), "list" | "set"),
        };
        let goals: Vec<State> = match value.iterate(heap) {
            Ok(goals) if several => goals.map(|goal| self.state(goal)).collect::<Result<_, _>>()?,
            _ => vec![self.state(value)?],
        };
        if goals.is_empty() { Err(Invalid::NoGoal.into()) } else { Ok(goals) }
    }
}

/// Evaluates `$body` with the engine's problem, whichever type it has, or else `$custom`.
macro_rules! with_space {
    ($spec:expr, $space:ident => $body:expr, $custom:pat => $otherwise:expr) => {
        match &$spec.kind {
            Kind::Graph($space) => $body,
            Kind::Grid($space) => $body,
            Kind::Puzzle($space) => $body,
            $custom => $otherwise,
        }
    };
}

impl Spec {
    /// The engine's problem, unless this is a `problem()`. A puzzle's does not know an `h` that is a function.
    pub fn built_in(&self) -> Option<&dyn Problem> {
        with_space!(self, space => Some(space), _ => None)
    }

    pub fn start(&self) -> State {
        with_space!(self, space => space.state(space.start()), Kind::Custom { start, .. } => start.clone())
    }

    pub fn goals(&self) -> Vec<State> {
        with_space!(
            self,
            space => space.goals().iter().map(|&goal| space.state(goal)).collect(),
            Kind::Custom { goals, .. } => goals.clone()
        )
    }

    pub fn scene(&self) -> Scene {
        let custom = || Scene { start: self.start(), goals: self.goals(), shape: Shape::Custom };
        self.built_in().map_or_else(custom, Problem::scene)
    }

    /// The function that makes this kind of problem.
    pub fn noun(&self) -> &'static str {
        match self.kind {
            Kind::Graph(_) => "graph",
            Kind::Grid(_) => "grid",
            Kind::Puzzle(_) => "puzzle",
            Kind::Custom { .. } => "problem",
        }
    }

    pub fn notation(&self) -> Notation {
        match self.kind {
            Kind::Grid(_) => Notation::Cell,
            Kind::Puzzle(_) => Notation::Board,
            Kind::Graph(_) | Kind::Custom { .. } => Notation::Any,
        }
    }

    /// The key of a state of a graph, grid or puzzle.
    pub fn key(&self, state: &State) -> Result<Key, Complaint> {
        with_space!(self, space => space.key(state), _ => None)
            .ok_or_else(|| self.explain(Invalid::UnknownState(state.clone())))
    }

    pub fn with_ends(&self, start: State, goals: Vec<State>) -> Result<Spec, Complaint> {
        let kind = match &self.kind {
            Kind::Graph(graph) => graph.with_ends(&start, &goals).map(Kind::Graph),
            Kind::Grid(grid) => grid.with_ends(&start, &goals).map(Kind::Grid),
            Kind::Puzzle(puzzle) => puzzle.with_ends(&start, &goals).map(Kind::Puzzle),
            Kind::Custom { .. } => Ok(Kind::Custom { start, goals }),
        };
        Ok(Spec { kind: kind.map_err(|invalid| self.explain(invalid))?, h_name: self.h_name })
    }

    /// Words an error, with what this problem's states are like.
    pub fn explain(&self, invalid: Invalid) -> Complaint {
        let hint = unknown_state(&invalid).and_then(|state| match &self.kind {
            Kind::Graph(graph) => Some(node_hint(state, graph.nodes())),
            Kind::Grid(grid) => Some(cell_hint(grid.size())),
            Kind::Puzzle(_) => Some(BOARD_HINT.to_owned()),
            Kind::Custom { .. } => None,
        });
        Complaint::from(invalid).maybe_hint(hint)
    }
}

pub fn cell_hint((rows, columns): (usize, usize)) -> String {
    format!("a cell is `(row, column)`, from `(0, 0)` to `({}, {})`", rows - 1, columns - 1)
}
