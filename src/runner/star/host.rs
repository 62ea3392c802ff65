//! The running thread's line to the host.

use std::cell::OnceCell;
use std::io;
use std::sync::mpsc::Receiver;

use crate::runner::protocol::{self, Answer, Question, Refusal, Reply, Request};
use crate::runner::report::Halt;

thread_local! {
    static INBOX: OnceCell<Receiver<Request>> = const { OnceCell::new() };
}

pub fn connect(inbox: Receiver<Request>) {
    INBOX.with(|own| own.set(inbox)).expect("a thread connects once");
}

/// `None` once the host has gone.
pub fn receive() -> Option<Request> {
    INBOX.with(|inbox| inbox.get()?.recv().ok())
}

pub fn send(reply: &Reply) {
    // If the host has gone, the thread that listens to it ends the process.
    let _ = protocol::write(&mut io::stdout().lock(), reply);
}

pub fn ask(question: Question) -> Result<Answer, Refusal> {
    send(&Reply::Ask(question));
    match receive() {
        Some(Request::Answer(answer)) => answer,
        _ => Err(Refusal::Halted(Halt::Failed)),
    }
}

impl From<Refusal> for starlark::Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Wrong(complaint) => complaint.into(),
            Refusal::Halted(halt) => Self::new_native(halt),
        }
    }
}
