//! The last good site and the latest diagnostics, shared between the builder and the requests.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::build::Built;
use crate::source::DiagnosticReport;

const QUICK_BUILD: Duration = Duration::from_millis(300);
/// Shorter than browsers and proxies wait.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

#[derive(Clone, Default)]
pub struct Snapshot {
    /// Counts the changes to this. It is 0 until the first build has ended or has turned out to be slow.
    pub version: u64,
    /// Whether a build has been running for a while.
    pub is_building: bool,
    /// Whether any build has ended.
    pub has_built: bool,
    pub site: Option<Arc<Built>>,
    /// The latest build's errors, as the terminal shows them.
    pub errors: Arc<[String]>,
}

#[derive(Default)]
pub struct LatestBuild {
    snapshot: Mutex<Snapshot>,
    published: Condvar,
}

impl LatestBuild {
    /// Tells open pages that a build is running, unless it ends at once.
    pub fn begin(self: &Arc<Self>) {
        let (this, version) = (Arc::clone(self), self.snapshot.lock().unwrap_or_else(PoisonError::into_inner).version);
        std::thread::spawn(move || {
            let mut snapshot = this.wait_while(QUICK_BUILD, |snapshot| snapshot.version == version);
            if snapshot.version == version {
                (snapshot.version, snapshot.is_building) = (version + 1, true);
                this.published.notify_all();
            }
        });
    }

    pub fn publish(&self, built: &Built) {
        let errors = built.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let errors = DiagnosticReport::new(errors, false).messages.into();
        let mut snapshot = self.snapshot.lock().unwrap_or_else(PoisonError::into_inner);
        snapshot.version += 1;
        (snapshot.errors, snapshot.is_building, snapshot.has_built) = (errors, false, true);
        if !built.failed() {
            snapshot.site = Some(Arc::new(built.clone()));
        }
        self.published.notify_all();
    }

    /// Waits, but not for ever, for a snapshot other than `version`.
    pub fn other_than(&self, version: u64) -> Snapshot {
        self.wait_while(LONGEST_WAIT, |snapshot| snapshot.version == version || snapshot.version == 0).clone()
    }

    /// Waits, but not for ever, for the first build to end.
    pub fn built(&self) -> Snapshot {
        self.wait_while(LONGEST_WAIT, |snapshot| !snapshot.has_built).clone()
    }

    fn wait_while(&self, longest: Duration, holds: impl FnMut(&mut Snapshot) -> bool) -> MutexGuard<'_, Snapshot> {
        let snapshot = self.snapshot.lock().unwrap_or_else(PoisonError::into_inner);
        self.published.wait_timeout_while(snapshot, longest, holds).unwrap_or_else(PoisonError::into_inner).0
    }
}
