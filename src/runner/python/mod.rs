//! A lesson's Python: the cells of its one session, and its programs.
//!
//! Python never depends on Starlark, so its results are cached on their own, each under a key that covers the Python
//! before it. When a cell is not in the cache, the session's earlier cells run again to bring back its state, and
//! the earlier programs too if any of them left files.

mod errors;
mod installation;
mod process;
mod workspace;

use std::collections::BTreeMap;
use std::io;

pub use installation::Installation;

use self::workspace::{Execution, PythonScript, Workspace};
use super::Runner;
use super::timer::Interrupt;
use crate::cache::{self, CacheEntry, CacheKey};
use crate::interpreter::{CellError, CellResult, CodeSpan, HostError, SourceText, StopReason, check_file_name};
use crate::source::{CellId, did_you_mean};
use crate::view::View;

/// A Python cell that the session has reached, with what it gave.
#[derive(Debug)]
struct PythonCell {
    id: CellId,
    script: PythonScript,
    raises: Option<String>,
    key: CacheKey,
    execution: Execution,
    failed: bool,
}

impl PythonCell {
    fn code_span(&self) -> CodeSpan {
        CodeSpan::cell(self.id, &self.script.code)
    }
}

/// The first `seen` cells have been run or replayed in `workspace`.
#[derive(Debug)]
struct ReplayedWorkspace {
    workspace: Workspace,
    seen: usize,
}

#[derive(Debug)]
pub struct Python<'n> {
    runner: &'n Runner,
    interactive: bool,
    interrupt: Interrupt,
    cells: Vec<PythonCell>,
    replayed: Option<ReplayedWorkspace>,
    /// How many programs the lesson has still to run.
    programs_ahead: usize,
    cache_entry: CacheEntry,
    /// What the last build stored. It is read when the first cell runs.
    stored: Option<BTreeMap<CacheKey, Execution>>,
    /// What this build will store.
    succeeded: BTreeMap<CacheKey, Execution>,
}

impl<'n> Python<'n> {
    pub fn new(runner: &'n Runner, cache_entry: CacheEntry, interactive: bool, interrupt: Interrupt) -> Self {
        let (cells, succeeded) = Default::default();
        Self {
            runner,
            interactive,
            interrupt,
            cells,
            replayed: None,
            programs_ahead: 0,
            cache_entry,
            stored: None,
            succeeded,
        }
    }

    /// Announces `count` more programs, so that their processes can start early.
    pub fn expect_programs(&mut self, count: usize) {
        self.programs_ahead += count;
    }

    /// Runs a program if there is a `file`, and otherwise a cell of the session.
    pub fn run(&mut self, id: CellId, code: String, file: Option<String>, raises: Option<String>) -> CellResult {
        let ordinal = self.cells.iter().filter(|cell| !cell.script.is_program).count() + 1;
        let script =
            PythonScript { is_program: file.is_some(), name: file.unwrap_or(format!("<cell {ordinal}>")), code };
        let mut cell =
            PythonCell { id, script, raises, key: CacheKey::default(), execution: Execution::default(), failed: false };
        if self.runner.options.skip_python {
            self.cells.push(cell);
            return CellResult::stopped(StopReason::NotRun);
        }
        let mut replayed = self.replayed.take();
        let fault = self.execute(&mut cell, self.cells.len(), &mut replayed);
        self.replayed = replayed;
        self.programs_ahead = self.programs_ahead.saturating_sub(cell.script.is_program.into());
        let is_consequence = !self.interactive && self.repeats_earlier_failure(&cell);
        let last = cell.execution.value.iter().cloned().map(View::Printed).collect();
        let mut result = CellResult { views: views(&cell), last, ..CellResult::default() };
        self.cells.push(cell);
        if let (Some(error), Some(cell)) = (fault, self.cells.last()) {
            result.stopped = Some(StopReason::Failed);
            result.diagnostics.extend((!is_consequence).then(|| errors::diagnostic(error, cell, &self.cells)));
        }
        result
    }

    /// Whether a failure of `cell` would only repeat one that is already reported.
    fn repeats_earlier_failure(&self, cell: &PythonCell) -> bool {
        let no_python = self.runner.python().is_err() && !self.cells.is_empty();
        no_python || cell.execution.raised.as_ref().is_some_and(|raised| raised.follows_from(&self.cells))
    }

    /// Fills in what `cell` gives when it follows the first `after` cells, and says what is wrong with that.
    fn execute(
        &mut self,
        cell: &mut PythonCell,
        after: usize,
        replayed: &mut Option<ReplayedWorkspace>,
    ) -> Option<CellError> {
        let limits = self.runner.options.limits;
        let outcome = self.cached_or_run(cell, after, replayed);
        cell.execution = outcome.unwrap_or_else(|why| Execution { stopped: Some(why), ..Execution::default() });
        let fault = errors::fault(&cell.execution, cell.raises.as_deref(), &limits);
        cell.failed = fault.is_some();
        if !cell.failed && self.cells[..after].iter().all(|earlier| !earlier.failed) {
            self.succeeded.insert(cell.key, cell.execution.clone());
        }
        fault
    }

    fn cached_or_run(
        &mut self,
        cell: &mut PythonCell,
        after: usize,
        replayed: &mut Option<ReplayedWorkspace>,
    ) -> Result<Execution, CellError> {
        let python = self.runner.python()?;
        if cell.script.is_program {
            check_file_name(&cell.script.name)?;
        }
        let before = self.cells[..after].last().map_or_else(|| python.key(), |last| last.key);
        cell.key = cache::key(&(before, &cell.script, self.runner.options.limits));
        let stored = self.stored.get_or_insert_with(|| self.cache_entry.read().unwrap_or_default());
        if let Some(execution) = self.succeeded.get(&cell.key).or(stored.get(&cell.key)) {
            return Ok(execution.clone());
        }
        self.catch_up_and_run(&cell.script, &self.cells[..after], replayed, python)
            .map_err(|error| CellError::new(format!("cannot run Python: {error}")))
    }

    /// Runs `script`, after replaying what it needs of the `earlier` cells that came from the cache.
    fn catch_up_and_run(
        &self,
        script: &PythonScript,
        earlier: &[PythonCell],
        replayed: &mut Option<ReplayedWorkspace>,
        python: &Installation,
    ) -> io::Result<Execution> {
        let replayed = match replayed {
            Some(replayed) => replayed,
            None => replayed.insert(ReplayedWorkspace { workspace: Workspace::new()?, seen: 0 }),
        };
        let run = |workspace: &mut Workspace, script| {
            workspace.run(script, python, &self.runner.options.limits, &self.interrupt)
        };
        // An edited program has a workspace of its own, in which no other will run.
        let is_edited = earlier.len() < self.cells.len();
        if !is_edited {
            replayed.workspace.prepare(self.programs_ahead, python, &self.runner.options.limits)?;
        }
        let needs_files = earlier.iter().any(|cell| cell.execution.left_files);
        for cell in &earlier[replayed.seen..] {
            let is_needed = needs_files || !(cell.script.is_program || is_edited);
            if is_needed && cell.execution.stopped.is_none() {
                run(&mut replayed.workspace, &cell.script)?;
            } else if cell.script.is_program && check_file_name(&cell.script.name).is_ok() {
                replayed.workspace.save(&cell.script)?;
            }
        }
        replayed.seen = earlier.len() + 1;
        run(&mut replayed.workspace, script)
    }

    /// The index of the last program named `file` that stands before the cell `caller`.
    fn program(&self, caller: CellId, file: &str) -> Result<usize, CellError> {
        let is_candidate = |cell: &PythonCell| cell.script.is_program && cell.id < caller;
        self.cells.iter().rposition(|cell| is_candidate(cell) && cell.script.name == file).ok_or_else(|| {
            let names = self.cells.iter().filter(|cell| is_candidate(cell)).map(|cell| cell.script.name.as_str());
            CellError::new(format!("no Python program above this cell is named `{file}`"))
                .hint(format!("a program's fence starts with `python run file={file}`"))
                .maybe_hint(did_you_mean(file, names))
        })
    }

    pub fn listing(&self, caller: CellId, file: &str) -> Result<SourceText, HostError> {
        let cell = &self.cells[self.program(caller, file)?];
        Ok(SourceText { text: cell.script.code.clone(), source: cell.code_span() })
    }

    /// What the program `file` printed, or what it prints if its code is `edited`.
    pub fn output(&mut self, caller: CellId, file: &str, edited: Option<String>) -> Result<SourceText, HostError> {
        let index = self.program(caller, file)?;
        let original = &self.cells[index];
        let source = original.code_span();
        if self.runner.options.skip_python || original.failed {
            return Err(HostError::Stopped(if original.failed { StopReason::Failed } else { StopReason::NotRun }));
        }
        let Some(code) = edited else { return Ok(SourceText { text: original.execution.printed.clone(), source }) };
        let script = PythonScript { code, ..original.script.clone() };
        let mut cell = PythonCell { script, raises: None, execution: Execution::default(), ..*original };
        let allowed = original.raises.clone();
        // The edit may fix the error that the listing is meant to raise, or leave it there.
        let fault = self.execute(&mut cell, index, &mut None);
        match fault.and_then(|_| errors::fault(&cell.execution, allowed.as_deref(), &self.runner.options.limits)) {
            None => Ok(SourceText { text: cell.execution.printed, source }),
            Some(CellError { message, hint }) => {
                let hint = hint.filter(|_| cell.execution.stopped.is_some());
                Err(CellError::new(format!("after this edit, `{file}` fails: {message}")).maybe_hint(hint).into())
            }
        }
    }

    /// Keeps this build's successes for the next, along with what is still of use if the build failed.
    pub fn store(&mut self) {
        let Some(mut stored) = self.stored.take() else { return };
        if stored.keys().ne(self.succeeded.keys()) {
            if self.cells.iter().all(|cell| !cell.failed) {
                stored.clear();
            }
            stored.append(&mut self.succeeded);
            self.cache_entry.write(&stored);
        }
    }
}

fn views(cell: &PythonCell) -> Vec<View> {
    let Execution { printed, raised, .. } = &cell.execution;
    let printed = (!printed.is_empty()).then(|| View::Printed(printed.clone()));
    let raised = raised.as_ref().filter(|_| !cell.failed).map(|raised| View::Raised(raised.traceback.clone()));
    printed.into_iter().chain(raised).collect()
}
