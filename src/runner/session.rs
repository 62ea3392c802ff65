//! One lesson's or one kernel's run of cells: Starlark in a worker, Python beside it, and the links between them.

use std::path::Path;
use std::sync::Arc;

use super::Runner;
use super::clock::Interrupt;
use super::files::Files;
use super::protocol::{Answer, Completions, Job, Question, Refusal, Reply, Request, Task};
use super::python::Python;
use super::report::{CellResult, Origin, Report, Spot};
use super::worker::Remote;
use crate::cache::Slot;
use crate::source::{Cell, CellId, CellKind, Diagnostic, Excerpt, Place, SourceFile};

/// Starts no process until a cell needs one.
#[derive(Debug)]
pub struct Session<'n> {
    /// Where each cell so far stands, by its id.
    places: Vec<(Arc<SourceFile>, Excerpt)>,
    starlark: Remote<'n>,
    pub(super) inputs: Inputs<'n>,
}

/// What Starlark can ask for.
#[derive(Debug)]
pub(super) struct Inputs<'n> {
    pub files: Files<'n>,
    pub python: Python<'n>,
}

impl Inputs<'_> {
    fn answer(&mut self, asker: CellId, question: Question) -> Result<Answer, Refusal> {
        match question {
            Question::Load { from, name } => Ok(self.files.load(from.as_deref(), &name)?),
            Question::Listing { file } => self.python.listing(asker, &file),
            Question::Output { file, edited } => self.python.output(asker, &file, edited),
        }
    }
}

impl<'n> Session<'n> {
    /// A session for a lesson in `folder`, in which no cell runs that depends on one that failed.
    pub(super) fn for_lesson(runner: &'n Runner, folder: &Path, python_results: Slot) -> Self {
        Self::new(runner, folder, python_results, None)
    }

    /// A session for a person who works in `folder`. Every cell runs, and nothing is cached.
    pub fn interactive(runner: &'n Runner, folder: &Path, interrupt: Interrupt) -> Self {
        Self::new(runner, folder, Slot::new(None, folder, ""), Some(interrupt))
    }

    fn new(runner: &'n Runner, folder: &Path, python_results: Slot, interrupt: Option<Interrupt>) -> Self {
        let interactive = interrupt.is_some();
        let interrupt = interrupt.unwrap_or_default();
        let python = Python::new(runner, python_results, interactive, interrupt.clone());
        Self {
            places: Vec::new(),
            starlark: Remote::new(&runner.workers, runner.options.limits, interactive, interrupt),
            inputs: Inputs { files: Files::new(&runner.options, folder), python },
        }
    }

    /// Runs cells of `file` after those that ran before, and gives one result for each.
    pub fn run(&mut self, file: &Arc<SourceFile>, cells: &[Cell]) -> Vec<CellResult> {
        let first = self.register(file, cells);
        let mut results = Vec::with_capacity(cells.len());
        let mut jobs = Vec::new();
        let programs = cells.iter().filter(|cell| matches!(cell.kind, CellKind::Python { file: Some(_), .. }));
        self.inputs.python.expect_programs(programs.count());
        for (id, cell) in (first..).zip(cells) {
            let code = cell.code.text().to_owned();
            match &cell.kind {
                CellKind::Search => jobs.push(Job { cell: id, code, task: Task::Statements }),
                CellKind::Value => jobs.push(Job { cell: id, code, task: Task::Expression }),
                CellKind::Python { file, raises } => {
                    results.extend(self.run_starlark(&std::mem::take(&mut jobs)));
                    results.push(self.inputs.python.run(id, code, file.clone(), raises.clone()));
                }
            }
        }
        results.extend(self.run_starlark(&jobs));
        results
    }

    /// Gives ids to cells, and returns the first.
    pub(super) fn register(&mut self, file: &Arc<SourceFile>, cells: &[Cell]) -> CellId {
        self.places.extend(cells.iter().map(|cell| (Arc::clone(file), cell.code.clone())));
        self.places.len() - cells.len()
    }

    fn run_starlark(&mut self, jobs: &[Job]) -> Vec<CellResult> {
        self.starlark.run(jobs, &mut |asker, question| self.inputs.answer(asker, question))
    }

    fn query(&mut self, request: &Request) -> Option<Reply> {
        self.starlark.query(request, &mut |asker, question| self.inputs.answer(asker, question))
    }

    /// The names, attributes or options that fit at the byte `cursor` of Starlark code.
    pub fn complete(&mut self, code: &str, cursor: usize) -> Completions {
        match self.query(&Request::Complete { code: code.to_owned(), cursor }) {
            Some(Reply::Completions(completions)) => completions,
            _ => Completions { replaces: cursor..cursor, matches: Vec::new() },
        }
    }

    /// Help, in Markdown, on the name or call at the byte `cursor` of Starlark code.
    pub fn inspect(&mut self, code: &str, cursor: usize) -> Option<String> {
        match self.query(&Request::Inspect { code: code.to_owned(), cursor })? {
            Reply::Help(help) => help,
            _ => None,
        }
    }

    pub fn diagnostic(&self, report: &Report) -> Diagnostic {
        report.diagnostic(|spot| self.locate(spot))
    }

    fn locate(&self, spot: &Spot) -> Option<Place> {
        match &spot.origin {
            Origin::Cell(id) => self.places.get(*id).map(|(file, code)| file.place(code.span(spot.span.clone()))),
            Origin::File(path) => self.inputs.files.get(path).map(|file| file.place(spot.span.clone())),
        }
    }
}
