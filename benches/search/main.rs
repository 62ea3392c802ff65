//! Times searches called from a cell against the `pathfinding` crate: `cargo bench --bench search`.
//!
//! The two take turns in one thread with one allocator, and the best time of each counts. Building the problem is not
//! timed for either. wana's time covers parsing and evaluating the cell, the search, and the check of its path.

mod jobs;
mod peer;

use std::time::Duration;

use starlark::environment::{Globals, GlobalsBuilder, Module};
use starlark::eval::Evaluator;
use starlark::syntax::{AstModule, Dialect};
use starlark::values::{UnpackValue, Value};
use wana::runner::{Budgeted, library};

use self::jobs::{FIFTEENS, HARDEST, ORDERED, timed};
use self::peer::Found;

#[global_allocator]
static ALLOCATOR: Budgeted<mimalloc::MiMalloc> = Budgeted(mimalloc::MiMalloc);

const TURNS: usize = 15;

fn evaluate<'v>(module: &Module<'v>, globals: &Globals, code: &str) -> Value<'v> {
    let ast = AstModule::parse("cell", code.to_owned(), &Dialect::Extended).expect("the cell parses");
    Evaluator::new(module).eval_module(ast, globals).expect("the cell runs")
}

fn total(found: impl IntoIterator<Item = Found>) -> Found {
    found.into_iter().fold((0, 0), |total, (cost, expansions)| (total.0 + cost, total.1 + expansions))
}

/// Prints a row. `problems` is a cell that gives a list of problems, and `search` a call on one of them, `p`.
fn race(job: &str, problems: &str, search: &str, peer: impl Fn() -> Found) {
    let globals = GlobalsBuilder::standard().with(library::register).build();
    let cell = format!("[(run.cost, run.expansions) for run in [{search} for p in problems]]");
    Module::with_temp_heap(|module| {
        // As with `load`, the problems are frozen, so the collector does not walk what they were built from.
        let made = Module::with_temp_heap(|setup| {
            setup.set("problems", evaluate(&setup, &globals, problems));
            setup.freeze().expect("problems freeze").get("problems").expect("it was set")
        });
        module.set("problems", module.heap().access_owned_frozen_value(&made));
        let wana = || {
            let results = evaluate(&module, &globals, &cell).iterate(module.heap()).expect("a list");
            total(results.map(|pair| Found::unpack_value_err(pair).expect("a cost and a count")))
        };
        let turns: Vec<_> = (0..TURNS).map(|_| [timed(wana), timed(&peer)]).collect();
        let best = |side: usize| turns.iter().map(|turn| turn[side]).min_by_key(|&(_, time)| time).expect("a turn");
        let (ours, theirs) = (best(0), best(1));
        assert_eq!(ours.0.0, theirs.0.0, "the costs of {job} differ");
        let ratio = theirs.1.div_duration_f64(ours.1);
        println!("| {job} | {} | {} | {ratio:.1}× |", measure(ours), measure(theirs));
    });
}

fn measure(((_, expansions), time): (Found, Duration)) -> String {
    format!("{:.1} ms, {expansions} expansions", time.as_secs_f64() * 1000.0)
}

fn main() {
    println!("| Job | wana, from a cell | pathfinding | Ratio |\n|---|---|---|---|");

    let problems = format!("[puzzle({HARDEST:?}, {ORDERED:?})]");
    race("Hardest 8-puzzle, h = 0", &problems, "astar(p, h='zero')", || peer::blind_puzzle(&HARDEST, &ORDERED));

    let maze = wana::search::random_maze(512, 512, 1).expect("a maze");
    let maze = peer::Maze::new(&maze.rows().collect::<Vec<_>>());
    race("512 × 512 maze, A*", "[random_maze(512, 512, 1)]", "astar(p)", || maze.solve());

    let roads = jobs::roads(100_000);
    let goal = jobs::farthest(&roads);
    let problems = format!("[graph(dict(enumerate({roads:?})), 0, {goal})]");
    race("Graph of 100,000 nodes, uniform cost", &problems, "ucs(p)", || peer::cheapest(&roads, goal));

    let problems = format!("[puzzle(board, list(range(16))) for board in {FIFTEENS:?}]");
    let peer = || total(FIFTEENS.iter().map(|board| peer::fifteen_puzzle(board)));
    race("Four 15-puzzles, IDA*", &problems, "ida_star(p)", peer);
}
