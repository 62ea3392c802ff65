//! A progress bar, which shows only on a terminal and only once a build has taken a while.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const QUIET_TIME: Duration = Duration::from_millis(400);

pub struct Progress {
    bar: ProgressBar,
    /// Dropping the sender ends the thread that would reveal the bar.
    timer: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub fn new(lessons: usize) -> Self {
        let style =
            ProgressStyle::with_template("{spinner} [{bar:24}] {pos}/{len} {wide_msg}").expect("a valid template");
        let bar = ProgressBar::with_draw_target(Some(lessons as u64), ProgressDrawTarget::hidden())
            .with_style(style.progress_chars("=> "));
        let (sender, finished) = mpsc::channel();
        let late = bar.clone();
        let timer = thread::spawn(move || {
            if finished.recv_timeout(QUIET_TIME) == Err(RecvTimeoutError::Timeout) {
                late.set_draw_target(ProgressDrawTarget::stderr());
                late.enable_steady_tick(Duration::from_millis(120));
            }
        });
        Self { bar, timer: Some((sender, timer)) }
    }

    pub fn show(&self, lesson: &str) {
        self.bar.set_message(lesson.to_owned());
    }

    pub fn advance(&self) {
        self.bar.inc(1);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, timer)) = self.timer.take() {
            drop(sender);
            let _ = timer.join();
        }
        self.bar.finish_and_clear();
    }
}
