//! The limits on running code, and when it has to stop: first by asking, then by force.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::complaint::Complaint;
use crate::limits::Limits;

/// How often a waiting host looks at the clock.
pub const TICK: Duration = Duration::from_millis(25);

/// How long code that was asked to stop has before its process is killed.
const GRACE: Duration = Duration::from_secs(1);

/// Stops a session's running cell from another thread.
#[derive(Debug, Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    fn take(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Wait,
    /// Given once.
    AskToStop,
    Kill,
}

/// The time of one cell.
#[derive(Debug)]
pub struct Clock<'a> {
    started: Instant,
    seconds: f64,
    key: &'static str,
    interrupt: &'a Interrupt,
    asked: Option<(Instant, Complaint)>,
}

impl<'a> Clock<'a> {
    /// `key` is the name of `seconds` under `[limits]`.
    pub fn start(seconds: f64, key: &'static str, interrupt: &'a Interrupt) -> Self {
        Self { started: Instant::now(), seconds, key, interrupt, asked: None }
    }

    pub fn check(&mut self) -> Verdict {
        if let Some((when, _)) = &self.asked {
            return if when.elapsed() > GRACE { Verdict::Kill } else { Verdict::Wait };
        }
        let cause = if self.interrupt.take() {
            Complaint::new("the cell was interrupted")
        } else if self.started.elapsed().as_secs_f64() > self.seconds {
            Complaint::new(format!("the cell ran longer than the limit of {} s", self.seconds))
                .hint(Limits::hint(self.key))
        } else {
            return Verdict::Wait;
        };
        self.asked = Some((Instant::now(), cause));
        Verdict::AskToStop
    }

    /// Why the code was asked to stop, if it was.
    pub fn cause(&self) -> Option<Complaint> {
        self.asked.as_ref().map(|(_, cause)| cause.clone())
    }

    /// Does work that has a limit of its own, and is not the cell's to pay for.
    pub fn pause<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let paused = Instant::now();
        let result = work();
        self.started += paused.elapsed();
        self.asked.iter_mut().for_each(|(when, _)| *when += paused.elapsed());
        result
    }
}

/// The error for passing a memory limit, whose name under `[limits]` is `key`.
pub fn out_of_memory(mebibytes: u64, key: &str) -> Complaint {
    Complaint::new(format!("the cell needs more memory than the limit of {mebibytes} MiB")).hint(Limits::hint(key))
}

/// Holds `bytes` of output to the limit whose name under `[limits]` is `key`.
pub fn check_output(bytes: usize, megabytes: u64, key: &str) -> Result<(), Complaint> {
    if bytes as u64 <= megabytes.saturating_mul(1_000_000) {
        return Ok(());
    }
    Err(Complaint::new(format!("the cell printed more than the limit of {megabytes} MB")).hint(Limits::hint(key)))
}
