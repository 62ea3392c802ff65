//! A lesson's Python: the cells of its one session, and its programs.
//!
//! Python never depends on Starlark, so its results are cached on their own, each under a key that covers the Python
//! before it. When a cell is not in the cache, the session's earlier cells run again to bring back its state, and
//! the earlier programs too if any of them left files.

mod bench;
mod installation;
mod process;
mod verdict;

use std::collections::BTreeMap;
use std::io;

pub use installation::Installation;

use self::bench::{Bench, Execution, Script};
use super::Runner;
use super::clock::Interrupt;
use super::complaint::Complaint;
use super::files::check_file_name;
use super::protocol::{Answer, Refusal};
use super::report::{CellResult, Halt, Spot};
use crate::cache::{self, Key, Slot};
use crate::source::{CellId, did_you_mean};
use crate::view::View;

/// A Python cell that the session has passed.
#[derive(Debug)]
struct Step {
    cell: CellId,
    script: Script,
    raises: Option<String>,
    key: Key,
    execution: Execution,
    failed: bool,
}

impl Step {
    fn spot(&self) -> Spot {
        Spot::cell(self.cell, &self.script.code)
    }
}

/// A bench, and how many steps it has seen.
#[derive(Debug)]
struct Progress {
    bench: Bench,
    seen: usize,
}

#[derive(Debug)]
pub struct Python<'n> {
    runner: &'n Runner,
    interactive: bool,
    interrupt: Interrupt,
    steps: Vec<Step>,
    progress: Option<Progress>,
    /// How many programs the lesson has still to run.
    programs_ahead: usize,
    slot: Slot,
    /// What the last build stored. It is read when the first cell runs.
    stored: Option<BTreeMap<Key, Execution>>,
    /// What this build will store.
    succeeded: BTreeMap<Key, Execution>,
}

impl<'n> Python<'n> {
    pub fn new(runner: &'n Runner, slot: Slot, interactive: bool, interrupt: Interrupt) -> Self {
        let (steps, succeeded) = Default::default();
        Self { runner, interactive, interrupt, steps, progress: None, programs_ahead: 0, slot, stored: None, succeeded }
    }

    /// Tells that `count` more programs are coming.
    pub fn expect_programs(&mut self, count: usize) {
        self.programs_ahead += count;
    }

    /// Runs a program if there is a `file`, and otherwise a cell of the session.
    pub fn run(&mut self, cell: CellId, code: String, file: Option<String>, raises: Option<String>) -> CellResult {
        let ordinal = self.steps.iter().filter(|step| !step.script.is_program).count() + 1;
        let script = Script { is_program: file.is_some(), name: file.unwrap_or(format!("<cell {ordinal}>")), code };
        let mut step =
            Step { cell, script, raises, key: Key::default(), execution: Execution::default(), failed: false };
        if self.runner.options.skip_python {
            self.steps.push(step);
            return CellResult::halted(Halt::NotRun);
        }
        let mut progress = self.progress.take();
        let fault = self.execute(&mut step, self.steps.len(), &mut progress);
        self.progress = progress;
        self.programs_ahead = self.programs_ahead.saturating_sub(step.script.is_program.into());
        let is_echo = !self.interactive && self.only_follows(&step);
        let last = step.execution.value.iter().cloned().map(View::Printed).collect();
        let mut result = CellResult { views: views(&step), last, ..CellResult::default() };
        self.steps.push(step);
        if let (Some(complaint), Some(step)) = (fault, self.steps.last()) {
            result.halt = Some(Halt::Failed);
            result.reports.extend((!is_echo).then(|| verdict::report(complaint, step, &self.steps)));
        }
        result
    }

    /// Whether a failure of `step` would only repeat one that is already reported.
    fn only_follows(&self, step: &Step) -> bool {
        let no_python = self.runner.python().is_err() && !self.steps.is_empty();
        no_python || step.execution.raised.as_ref().is_some_and(|raised| raised.follows_from(&self.steps))
    }

    /// Fills in what `step` gives when it follows the first `after` steps, and says what is wrong with that.
    fn execute(&mut self, step: &mut Step, after: usize, progress: &mut Option<Progress>) -> Option<Complaint> {
        let limits = self.runner.options.limits;
        let outcome = self.recall_or_run(step, after, progress);
        step.execution = outcome.unwrap_or_else(|why| Execution { stopped: Some(why), ..Execution::default() });
        let fault = verdict::fault(&step.execution, step.raises.as_deref(), &limits);
        step.failed = fault.is_some();
        if !step.failed && self.steps[..after].iter().all(|earlier| !earlier.failed) {
            self.succeeded.insert(step.key, step.execution.clone());
        }
        fault
    }

    fn recall_or_run(
        &mut self,
        step: &mut Step,
        after: usize,
        progress: &mut Option<Progress>,
    ) -> Result<Execution, Complaint> {
        let python = self.runner.python()?;
        if step.script.is_program {
            check_file_name(&step.script.name)?;
        }
        let before = self.steps[..after].last().map_or_else(|| python.key(), |last| last.key);
        step.key = cache::key(&(before, &step.script, self.runner.options.limits));
        let stored = self.stored.get_or_insert_with(|| self.slot.read().unwrap_or_default());
        if let Some(execution) = self.succeeded.get(&step.key).or(stored.get(&step.key)) {
            return Ok(execution.clone());
        }
        self.catch_up_and_run(&step.script, &self.steps[..after], progress, python)
            .map_err(|error| Complaint::new(format!("cannot run Python: {error}")))
    }

    /// Runs `script` once the bench is as the `earlier` steps would have left it.
    fn catch_up_and_run(
        &self,
        script: &Script,
        earlier: &[Step],
        progress: &mut Option<Progress>,
        python: &Installation,
    ) -> io::Result<Execution> {
        let progress = match progress {
            Some(progress) => progress,
            None => progress.insert(Progress { bench: Bench::new()?, seen: 0 }),
        };
        let run = |bench: &mut Bench, script| bench.run(script, python, &self.runner.options.limits, &self.interrupt);
        // An edited program has a bench of its own, on which no other will run.
        let is_edited = earlier.len() < self.steps.len();
        if !is_edited {
            progress.bench.prepare(self.programs_ahead, python, &self.runner.options.limits)?;
        }
        let needs_files = earlier.iter().any(|step| step.execution.left_files);
        for step in &earlier[progress.seen..] {
            let is_needed = needs_files || !(step.script.is_program || is_edited);
            if is_needed && step.execution.stopped.is_none() {
                run(&mut progress.bench, &step.script)?;
            } else if step.script.is_program && check_file_name(&step.script.name).is_ok() {
                progress.bench.save(&step.script)?;
            }
        }
        progress.seen = earlier.len() + 1;
        run(&mut progress.bench, script)
    }

    /// The index of the last program named `file` that stands before the cell `asker`.
    fn program(&self, asker: CellId, file: &str) -> Result<usize, Complaint> {
        let is_candidate = |step: &Step| step.script.is_program && step.cell < asker;
        self.steps.iter().rposition(|step| is_candidate(step) && step.script.name == file).ok_or_else(|| {
            let names = self.steps.iter().filter(|step| is_candidate(step)).map(|step| step.script.name.as_str());
            Complaint::new(format!("no Python program above this cell is named `{file}`"))
                .hint(format!("a program's fence starts with `python run file={file}`"))
                .maybe_hint(did_you_mean(file, names))
        })
    }

    pub fn listing(&self, asker: CellId, file: &str) -> Result<Answer, Refusal> {
        let step = &self.steps[self.program(asker, file)?];
        Ok(Answer { text: step.script.code.clone(), source: step.spot() })
    }

    /// What the program `file` printed, or what it prints if its code is `edited`.
    pub fn output(&mut self, asker: CellId, file: &str, edited: Option<String>) -> Result<Answer, Refusal> {
        let index = self.program(asker, file)?;
        let original = &self.steps[index];
        let source = original.spot();
        if self.runner.options.skip_python || original.failed {
            return Err(Refusal::Halted(if original.failed { Halt::Failed } else { Halt::NotRun }));
        }
        let Some(code) = edited else { return Ok(Answer { text: original.execution.printed.clone(), source }) };
        let script = Script { code, ..original.script.clone() };
        let mut step = Step { script, raises: None, execution: Execution::default(), ..*original };
        let allowed = original.raises.clone();
        // The edit may mend the error that the listing is meant to raise, or leave it there.
        let fault = self.execute(&mut step, index, &mut None);
        match fault.and_then(|_| verdict::fault(&step.execution, allowed.as_deref(), &self.runner.options.limits)) {
            None => Ok(Answer { text: step.execution.printed, source }),
            Some(Complaint { message, hint }) => {
                let hint = hint.filter(|_| step.execution.stopped.is_some());
                Err(Complaint::new(format!("after this edit, `{file}` fails: {message}")).maybe_hint(hint).into())
            }
        }
    }

    /// Keeps this build's successes for the next, along with what is still of use if the build failed.
    pub fn store(&mut self) {
        let Some(mut stored) = self.stored.take() else { return };
        if stored.keys().ne(self.succeeded.keys()) {
            if self.steps.iter().all(|step| !step.failed) {
                stored.clear();
            }
            stored.append(&mut self.succeeded);
            self.slot.write(&stored);
        }
    }
}

fn views(step: &Step) -> Vec<View> {
    let Execution { printed, raised, .. } = &step.execution;
    let printed = (!printed.is_empty()).then(|| View::Printed(printed.clone()));
    let raised = raised.as_ref().filter(|_| !step.failed).map(|raised| View::Raised(raised.traceback.clone()));
    printed.into_iter().chain(raised).collect()
}
