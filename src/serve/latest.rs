//! The last good site and the latest diagnostics, shared between the builder and the requests.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::build::Built;

#[derive(Clone, Default)]
pub struct Snapshot {
    /// Counts the builds. It is 0 until the first has ended.
    pub version: u64,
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
    pub fn publish(&self, built: &Built) {
        let errors = built.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let errors = errors.map(|error| error.render(false)).collect();
        let mut snapshot = self.snapshot.lock().unwrap_or_else(PoisonError::into_inner);
        snapshot.version += 1;
        snapshot.errors = errors;
        if !built.failed() {
            snapshot.site = Some(Arc::new(built.clone()));
        }
        self.published.notify_all();
    }

    /// Waits, but not for ever, for a snapshot other than `version`.
    pub fn other_than(&self, version: u64) -> Snapshot {
        let snapshot = self.snapshot.lock().unwrap_or_else(PoisonError::into_inner);
        let is_old = |snapshot: &mut Snapshot| snapshot.version == version || snapshot.version == 0;
        let waited = self.published.wait_timeout_while(snapshot, Duration::from_secs(25), is_old);
        waited.unwrap_or_else(PoisonError::into_inner).0.clone()
    }
}
