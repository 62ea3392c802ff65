//! Starlark as the language of search cells. All of this runs in the worker process.
//!
//! The [`Interpreter`] keeps one module for the session. When a cell of a lesson fails, the names that it would have
//! set are spoilt, and a later cell that reads one is passed over in silence: each fault is reported once.

pub mod assist;
mod builtins;
mod expect;
mod habits;
mod help;
pub mod host;
mod names;
mod numbers;
mod operands;
mod readiness;
mod run;
mod sources;

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use starlark::environment::{Globals, GlobalsBuilder, LibraryExtension, Module};
use starlark::values::Value;

pub use habits::character;
pub use help::reference;
pub use readiness::{Readiness, readiness};

use self::names::{Names, Statement};
use self::run::{Runner, Stop};
use self::sources::Code;
use super::complaint::Complaint;
use super::context;
use super::protocol::{Job, Task};
use super::report::{CellResult, Halt, Origin, Report, Spot};
use super::shown;

/// The functions that wana adds to the language, apart from the library's.
fn register_own(globals: &mut GlobalsBuilder) {
    expect::register(globals);
    builtins::register(globals);
    numbers::register(globals);
}

static GLOBALS: LazyLock<Globals> = LazyLock::new(|| {
    use LibraryExtension::{Filter, Json, Map, SetType, StructType};
    GlobalsBuilder::extended_by(&[Json, Map, Filter, SetType, StructType])
        .with(register_own)
        .with(super::library::register)
        .build()
});

pub struct Interpreter<'m, 'v> {
    module: &'m Module<'v>,
    runner: Runner,
    interactive: bool,
    spoilt: HashMap<String, Halt>,
}

impl<'m, 'v> Interpreter<'m, 'v> {
    pub fn new(module: &'m Module<'v>, interactive: bool) -> Self {
        expect::forget_outputs();
        Self { module, runner: Runner::default(), interactive, spoilt: HashMap::new() }
    }

    pub fn module(&self) -> &Module<'v> {
        self.module
    }

    pub fn run(&mut self, job: &Job) -> CellResult {
        if self.interactive {
            self.runner.forget_files();
        }
        let mut result = CellResult::default();
        let stop = self.evaluate(job).and_then(|value| self.present(job, value, &mut result)).err();
        let effects = context::take_effects();
        result.views = effects.views;
        result.reports.extend(effects.findings.into_iter().filter_map(|found| self.runner.report_finding(found)));
        if let Some(stop) = stop {
            result.halt = Some(stop.halt);
            result.reports.extend(stop.report.map(|report| *report));
        }
        result
    }

    fn evaluate(&mut self, job: &Job) -> Result<Value<'v>, Stop> {
        let origin = Origin::Cell(job.cell);
        // The brackets make a statement a syntax error, and let an expression span lines.
        let (before, after) = if job.task == Task::Expression { ("(", "\n)") } else { ("", "") };
        let code = Code { origin: &origin, before, text: &job.code, after };
        let mut ast = self.runner.sources.parse(code).inspect_err(|_| self.spoil_by_guess(job))?;
        let statements = names::statements(&ast);
        if let Some(halt) = self.obstacle(job, &statements) {
            self.spoil(&statements, halt);
            return Err(halt.into());
        }
        let prologue = self.prologue(&statements);
        if !prologue.is_empty() {
            ast = self.runner.sources.parse(Code { before: &[&prologue, before].concat(), ..code })?;
        }
        let outcome = self.runner.evaluate(self.module, ast, &statements, &origin);
        let reached = outcome.as_ref().err().map_or(usize::MAX, |stop| stop.reached);
        let finished = statements.partition_point(|statement| (statement.span.end().get() as usize) <= reached);
        for name in statements[..finished].iter().flat_map(|statement| &statement.bound) {
            self.spoilt.remove(name);
        }
        outcome.inspect_err(|stop| self.spoil(&statements[finished..], stop.halt))
    }

    /// Shows the last value of a cell, or keeps that of an expression.
    fn present(&self, job: &Job, value: Value<'v>, result: &mut CellResult) -> Result<(), Stop> {
        let whole = Spot::cell(job.cell, &job.code);
        let refuse = |complaint| Err(Box::new(Report::error(complaint, whole.clone())).into());
        let presented = match job.task {
            Task::Expression if job.code.trim().is_empty() => return refuse(Complaint::new("there is no value here")),
            Task::Expression if value.is_none() => {
                return refuse(Complaint::new("this value is None, which cannot stand in a sentence").hint(
                    "a search that finds nothing has no `path` or `cost`, and a function with no `return` gives None",
                ));
            }
            Task::Expression => shown::to_value(value, self.module.heap()).and_then(|value| {
                context::count_bytes(postcard::experimental::serialized_size(&value).unwrap_or_default())?;
                result.value = Some(value);
                Ok(())
            }),
            _ if value.is_none() => Ok(()),
            _ => shown::to_views(value).and_then(|views| {
                views.iter().try_for_each(context::count_output)?;
                result.last = views;
                Ok(())
            }),
        };
        presented.map_err(|error| self.runner.stop(&error, last_line(job)))
    }

    /// Why a cell cannot run, if it reads a spoilt name before it sets it again.
    fn obstacle(&self, job: &Job, statements: &[Statement]) -> Option<Halt> {
        let mut mended = BTreeSet::new();
        let mut obstacles = (job.task == Task::Abandoned).then_some(Halt::Failed).into_iter().collect::<Vec<_>>();
        for statement in statements {
            obstacles.extend(
                statement.reads().filter(|name| !mended.contains(name)).filter_map(|name| self.spoilt.get(name)),
            );
            mended.extend(&statement.bound);
        }
        obstacles.into_iter().min_by_key(|&halt| halt != Halt::Failed)
    }

    fn spoil(&mut self, statements: &[Statement], halt: Halt) {
        if !self.interactive {
            let names = statements.iter().flat_map(|statement| statement.bound.union(&statement.changed));
            self.spoilt.extend(names.map(|name| (name.clone(), halt)));
        }
    }

    fn spoil_by_guess(&mut self, job: &Job) {
        if !self.interactive && job.task != Task::Expression {
            let is_defined = |name: &str| help::is_builtin(name) || self.module.get(name).is_some();
            self.spoilt.extend(names::guess_bound(&job.code, is_defined).map(|name| (name, Halt::Failed)));
        }
    }

    /// Code that never runs, and assigns some variables once more.
    ///
    /// Starlark copies a variable that is assigned only once into the code that reads it. A function would then miss
    /// the value that a later cell assigns, and an error in a loaded function would lose its place in the file.
    fn prologue(&self, statements: &[Statement]) -> String {
        let all = |names: fn(&Statement) -> &Names| statements.iter().flat_map(names).map(String::as_str);
        let is_loaded_function = |name: &&str| {
            self.module.get(name).is_some_and(|value| value.unpack_frozen().is_some() && value.get_type() == "function")
        };
        let functions = statements.iter().flat_map(Statement::reads).map(String::as_str).filter(is_loaded_function);
        let mut pinned: BTreeSet<&str> = functions.chain(all(|statement| &statement.loaded)).collect();
        let captured: BTreeSet<&str> = all(|statement| &statement.captured).collect();
        if !captured.is_empty() {
            let known = self.module.names_and_visibilities().map(|(name, _)| name.as_str());
            pinned.extend(known.filter(|name| captured.contains(name)));
            pinned.extend(all(|statement| &statement.bound).filter(|name| captured.contains(name)));
        }
        pinned.into_iter().map(|name| format!("if False: {name} = None\n")).collect()
    }
}

/// Where a cell's last value stands, near enough.
fn last_line(job: &Job) -> Spot {
    let code = job.code.trim_end();
    let start = code.match_indices('\n').map(|(at, _)| at + 1).rfind(|&at| code[at..].starts_with(char::is_alphabetic));
    start.map_or_else(|| Spot::cell(job.cell, code), |start| Spot::in_cell(job.cell, start..code.len()))
}
