//! A Starlark session as the host sees it: timed, and able to outlive its worker.
//!
//! Starlark is deterministic, so when a worker aborts or has to be killed, a new one runs the earlier cells again
//! and the session goes on.

use super::process::{Death, Pool, Worker};
use crate::limits::Limits;
use crate::runner::clock::{Clock, Interrupt, TICK, Verdict, out_of_memory};
use crate::runner::complaint::Complaint;
use crate::runner::protocol::{Answer, Job, Question, Refusal, Reply, Request, Task};
use crate::runner::report::{CellResult, Halt, Report, Spot};
use crate::source::CellId;

/// Answers what a cell asks.
pub type Answerer<'a> = dyn FnMut(CellId, Question) -> Result<Answer, Refusal> + 'a;

#[derive(Debug)]
pub struct Remote<'p> {
    pool: &'p Pool,
    limits: Limits,
    interactive: bool,
    interrupt: Interrupt,
    worker: Option<Worker>,
    /// What a new worker has to run to reach the present state.
    history: Vec<Job>,
}

impl<'p> Remote<'p> {
    pub fn new(pool: &'p Pool, limits: Limits, interactive: bool, interrupt: Interrupt) -> Self {
        Self { pool, limits, interactive, interrupt, worker: None, history: Vec::new() }
    }

    /// One result for each job.
    pub fn run(&mut self, jobs: &[Job], answerer: &mut Answerer<'_>) -> Vec<CellResult> {
        let mut results = Vec::with_capacity(jobs.len());
        while let Some(next) = jobs.get(results.len()) {
            match self.ready_worker(answerer) {
                Ok(worker) => self.run_on(worker, &jobs[results.len()..], answerer, &mut results),
                Err(complaint) => {
                    results.push(failure(next, complaint));
                    results.resize(jobs.len(), CellResult::halted(Halt::Failed));
                }
            }
        }
        results
    }

    /// The reply to a request that runs no code.
    pub fn query(&mut self, request: &Request, answerer: &mut Answerer<'_>) -> Option<Reply> {
        let mut worker = self.ready_worker(answerer).ok()?;
        worker.send(request);
        let mut clock = Clock::start(self.limits.search_seconds, "search_seconds", &self.interrupt);
        while clock.check() != Verdict::Kill {
            if let Some(reply) = worker.receive(TICK).ok()? {
                self.worker = Some(worker);
                return Some(reply);
            }
        }
        None
    }

    fn ready_worker(&mut self, answerer: &mut Answerer<'_>) -> Result<Worker, Complaint> {
        if let Some(worker) = self.worker.take() {
            return Ok(worker);
        }
        let cannot_start = |error| Complaint::new(format!("cannot start the process that runs search cells: {error}"));
        let mut worker = self.pool.take().map_err(cannot_start)?;
        worker.send(&Request::Begin { limits: self.limits, interactive: self.interactive });
        for job in &self.history {
            worker.send(&Request::Run(vec![job.clone()]));
            self.await_job(&mut worker, job, answerer)?;
        }
        Ok(worker)
    }

    /// Runs jobs until they are done or one of them takes the worker with it.
    fn run_on(&mut self, mut worker: Worker, jobs: &[Job], answerer: &mut Answerer<'_>, results: &mut Vec<CellResult>) {
        worker.send(&Request::Run(jobs.to_vec()));
        for job in jobs {
            let (result, task) = match self.await_job(&mut worker, job, answerer) {
                Ok(finished) => finished,
                Err(complaint) => {
                    self.history.push(Job { task: Task::Abandoned, ..job.clone() });
                    return results.push(failure(job, complaint));
                }
            };
            self.history.push(Job { task, ..job.clone() });
            results.push(result);
        }
        self.worker = Some(worker);
    }

    /// The job's result, and the task that repeats it. After an error the worker is of no more use.
    fn await_job(
        &self,
        worker: &mut Worker,
        job: &Job,
        answerer: &mut Answerer<'_>,
    ) -> Result<(CellResult, Task), Complaint> {
        let mut clock = Clock::start(self.limits.search_seconds, "search_seconds", &self.interrupt);
        loop {
            match worker.receive(TICK).map_err(|death| self.explain(death))? {
                Some(Reply::Done(result)) => return Ok((result, job.task)),
                Some(Reply::Cancelled(mut result)) => {
                    if let (Some(report), Some(cause)) = (result.reports.last_mut(), clock.cause()) {
                        report.complaint = cause;
                    }
                    return Ok((result, Task::Abandoned));
                }
                Some(Reply::Ask(question)) => {
                    let answer = clock.pause(|| answerer(job.cell, question));
                    worker.send(&Request::Answer(answer));
                }
                _ => {}
            }
            match (clock.check(), clock.cause()) {
                (Verdict::AskToStop, _) => worker.send(&Request::Cancel(job.cell)),
                (Verdict::Kill, Some(cause)) => return Err(cause),
                _ => {}
            }
        }
    }

    fn explain(&self, death: Death) -> Complaint {
        match death {
            Death::OutOfMemory => out_of_memory(self.limits.search_memory_mib, "search_memory_mib"),
            Death::Panic(message) => Complaint::new(format!("the cell crashed the interpreter: {message}")),
            Death::Crash => Complaint::new("the cell crashed the interpreter")
                .hint("look for a value that is nested very deeply, or is too large for this machine"),
        }
    }
}

fn failure(job: &Job, complaint: Complaint) -> CellResult {
    CellResult::failed(Report::error(complaint, Spot::cell(job.cell, &job.code)))
}

impl Drop for Remote<'_> {
    fn drop(&mut self) {
        if let Some(worker) = self.worker.take() {
            self.pool.give_back(worker);
        }
    }
}
