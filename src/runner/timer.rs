//! The limits on running code, and when it has to stop: first by asking, then by force.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::interpreter::CellError;
use crate::limits::Limits;

/// How often the timer is checked while code runs.
pub const TICK: Duration = Duration::from_millis(25);

/// How long code that was asked to stop has before its process is killed.
const GRACE: Duration = Duration::from_secs(1);

/// Stops running cells from another thread. By default it stops one, and is then no longer raised.
#[derive(Debug, Clone, Default)]
pub struct Interrupt {
    flag: Arc<AtomicBool>,
    stays_raised: bool,
}

impl Interrupt {
    /// One that stops every cell until it is cleared.
    pub fn lasting() -> Self {
        Self { stays_raised: true, ..Self::default() }
    }

    pub fn is_raised(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
    }

    pub fn raise(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    pub fn clear(&self) {
        self.flag.store(false, Ordering::Relaxed);
    }

    fn take(&self) -> bool {
        self.flag.fetch_and(self.stays_raised, Ordering::Relaxed)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TimerAction {
    Wait,
    /// Returned once, when the time runs out or an interrupt comes. `Kill` follows after [`GRACE`].
    AskToStop,
    Kill,
}

/// Times one cell.
#[derive(Debug)]
pub struct Timer<'a> {
    started: Instant,
    seconds: f64,
    key: &'static str,
    interrupt: &'a Interrupt,
    asked: Option<(Instant, CellError)>,
}

impl<'a> Timer<'a> {
    /// `key` is the name of `seconds` under `[limits]`.
    pub fn start(seconds: f64, key: &'static str, interrupt: &'a Interrupt) -> Self {
        Self { started: Instant::now(), seconds, key, interrupt, asked: None }
    }

    pub fn check(&mut self) -> TimerAction {
        if let Some((when, _)) = &self.asked {
            return if when.elapsed() > GRACE { TimerAction::Kill } else { TimerAction::Wait };
        }
        let cause = if self.interrupt.take() {
            CellError::new("the cell was interrupted")
        } else if self.started.elapsed().as_secs_f64() > self.seconds {
            CellError::new(format!("the cell ran longer than the limit of {} s", self.seconds))
                .hint(Limits::hint(self.key))
        } else {
            return TimerAction::Wait;
        };
        self.asked = Some((Instant::now(), cause));
        TimerAction::AskToStop
    }

    /// Why the code was asked to stop, if it was.
    pub fn cause(&self) -> Option<CellError> {
        self.asked.as_ref().map(|(_, cause)| cause.clone())
    }

    /// Does work that has a limit of its own, and leaves its time out of the cell's.
    pub fn pause<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let paused = Instant::now();
        let result = work();
        self.started += paused.elapsed();
        self.asked.iter_mut().for_each(|(when, _)| *when += paused.elapsed());
        result
    }
}

/// The error for passing a memory limit, whose name under `[limits]` is `key`.
pub fn out_of_memory(mebibytes: u64, key: &str) -> CellError {
    CellError::new(format!("the cell needs more memory than the limit of {mebibytes} MiB")).hint(Limits::hint(key))
}
