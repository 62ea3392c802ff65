//! One Python process running `driver.py`, held to the limits.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use memchr::memmem;

use super::installation::Installation;
use crate::interpreter::{CellError, check_output};
use crate::limits::Limits;
use crate::runner::platform::{self, ProcessGroup};
use crate::runner::timer::{Interrupt, TICK, Timer, TimerAction};

const DRIVER: &str = include_str!("driver.py");
/// Starts the driver's reply.
const MARK: &[u8] = b"\0wana-reply\0";
/// How long to wait for the pipe to close after the process has ended. Only a daemon that it started holds it longer.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(1);

/// Dropping it ends the process and all that it started.
#[derive(Debug)]
pub struct Process {
    child: Child,
    requests: ChildStdin,
    /// Standard output and standard error share one pipe, which keeps them in order.
    output: Receiver<Vec<u8>>,
    group: Option<ProcessGroup>,
}

/// What came back for one request.
#[derive(Debug, Default)]
pub struct Transcript {
    pub printed: Vec<u8>,
    /// The driver's reply, without which the process is of no more use.
    pub reply: Option<Vec<u8>>,
    /// Why the code was stopped, or the process ended.
    pub stopped: Option<CellError>,
    /// Where the reply starts in `printed`, while only a part of it has arrived.
    mark: Option<usize>,
}

impl Transcript {
    fn push(&mut self, chunk: &[u8]) {
        let unsearched = self.printed.len().saturating_sub(MARK.len());
        self.printed.extend_from_slice(chunk);
        self.mark = self.mark.or_else(|| Some(unsearched + memmem::find(&self.printed[unsearched..], MARK)?));
        if let Some(mark) = self.mark
            && let Some(length) = memchr::memchr(b'\n', &self.printed[mark..])
        {
            self.reply = Some(self.printed.drain(mark..=mark + length).skip(MARK.len()).collect());
            self.mark = None;
        }
    }
}

impl Process {
    pub fn start(python: &Installation, scratch: &Path, limits: &Limits) -> io::Result<Self> {
        let group = ProcessGroup::new(scratch)?;
        let (mut reader, writer) = io::pipe()?;
        let mut command = python.command();
        command.args(["-c", DRIVER, &limits.python_memory_mib.to_string()]).current_dir(scratch);
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        let mut child = group.spawn(&mut command)?;
        let requests = child.stdin.take().expect("standard input is piped");
        // Bounded, so that a thread left printing between cells cannot fill our memory.
        let (outbox, output) = mpsc::sync_channel(64);
        let process = Self { child, requests, output, group: Some(group) };
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while reader.read(&mut buffer).is_ok_and(|read| read > 0 && outbox.send(buffer[..read].to_vec()).is_ok()) {}
        })?;
        Ok(process)
    }

    /// Runs code that tracebacks call `name`. A program is over when its process ends, and a cell when it replies.
    pub fn run(&mut self, name: &str, code: &str, is_program: bool, limits: &Limits, stop: &Interrupt) -> Transcript {
        let mode = if is_program { "program" } else { "cell" };
        // A process that refuses input has ended, which the loop finds.
        let _ = self.requests.write_all(format!("{mode}\n{name}\n{}\n{code}", code.len()).as_bytes());
        let mut timer = Timer::start(limits.python_seconds, "python_seconds", stop);
        let mut transcript = Transcript::default();
        while is_program || transcript.reply.is_none() {
            let ended = self.listen(&mut transcript);
            if let Err(error) = check_output(transcript.printed.len(), limits.python_output_mb, "python_output_mb") {
                return Transcript { stopped: Some(error), ..Transcript::default() };
            }
            if let Some(status) = ended {
                let early = transcript.reply.is_none() || !status.success();
                transcript.stopped = early.then(|| CellError::new(format!("Python ended abruptly ({status})")));
                break;
            }
            match timer.check() {
                TimerAction::AskToStop if self.group.is_some() => platform::interrupt(&self.child),
                TimerAction::Kill => break,
                _ => {}
            }
        }
        transcript.stopped = timer.cause().or(transcript.stopped);
        transcript
    }

    /// Waits a moment for output. Gives the exit status once the process has ended and all its output is in.
    fn listen(&mut self, transcript: &mut Transcript) -> Option<ExitStatus> {
        let ended = self.child.try_wait().ok().flatten();
        if ended.is_some() {
            // The pipe closes only when the processes that this one left behind have ended too.
            self.group = None;
        }
        match self.output.recv_timeout(if ended.is_some() { DRAIN_TIMEOUT } else { TICK }) {
            Ok(chunk) => transcript.push(&chunk),
            Err(_) if ended.is_some() => return ended,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(Duration::from_micros(200)),
        }
        None
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
