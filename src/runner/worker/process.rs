//! The parent's handle on one worker process, and the pool that reuses them.

use std::io::{self, BufReader};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::memory::OUT_OF_MEMORY;
use super::protocol::{self, WorkerReply, WorkerRequest};
use crate::runner::platform;

#[derive(Debug)]
pub struct Worker {
    child: Child,
    input: ChildStdin,
    replies: Receiver<WorkerReply>,
}

/// Why a worker is gone.
#[derive(Debug)]
pub enum WorkerFailure {
    OutOfMemory,
    Panic(String),
    Crash,
}

impl Worker {
    fn start() -> io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("worker").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = platform::shield_from_terminal(&mut command).spawn()?;
        let input = child.stdin.take().expect("standard input is piped");
        let mut output = BufReader::new(child.stdout.take().expect("standard output is piped"));
        let (outbox, replies) = mpsc::channel();
        let worker = Self { child, input, replies };
        protocol::read::<WorkerReply>(&mut output)?;
        thread::Builder::new()
            .spawn(move || while protocol::read(&mut output).is_ok_and(|reply| outbox.send(reply).is_ok()) {})?;
        Ok(worker)
    }

    pub fn send(&mut self, request: &WorkerRequest) {
        // Only a dead worker refuses input, and the next `receive` tells why it died.
        let _ = protocol::write(&mut self.input, request);
    }

    /// The next reply, or `None` if there is none within `timeout`.
    pub fn receive(&mut self, timeout: Duration) -> Result<Option<WorkerReply>, WorkerFailure> {
        match self.replies.recv_timeout(timeout) {
            Ok(WorkerReply::Panicked(message)) => Err(WorkerFailure::Panic(message)),
            Ok(reply) => Ok(Some(reply)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                // A reply that cannot be decoded leaves the process alive. One that has exited keeps its status.
                let _ = self.child.kill();
                let status = self.child.wait().ok().and_then(|status| status.code());
                Err(if status == Some(OUT_OF_MEMORY) { WorkerFailure::OutOfMemory } else { WorkerFailure::Crash })
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Workers between sessions.
#[derive(Debug, Default)]
pub struct Pool(Mutex<Vec<Worker>>);

impl Pool {
    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(&self) -> io::Result<Worker> {
        loop {
            let Some(mut worker) = self.idle().pop() else { break };
            if matches!(worker.child.try_wait(), Ok(None)) {
                return Ok(worker);
            }
        }
        Worker::start()
    }

    pub fn give_back(&self, mut worker: Worker) {
        worker.send(&WorkerRequest::End);
        self.idle().push(worker);
    }
}
