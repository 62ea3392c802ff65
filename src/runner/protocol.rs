//! What wana and its worker process say to each other, over the worker's standard input and output.
//!
//! The worker touches no file and starts no program. It asks for what a cell needs, so the host knows every input.

use std::io::{self, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::complaint::Complaint;
use super::report::{CellResult, Halt, Spot};
use crate::limits::Limits;
use crate::source::{CellId, Span};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Request {
    /// Starts a session. An `interactive` one runs every cell, whatever failed before it.
    Begin {
        limits: Limits,
        interactive: bool,
    },
    /// Each job gets a [`Reply::Done`], in order.
    Run(Vec<Job>),
    /// Asks a job to stop. It is read while jobs run, and gets no reply.
    Cancel(CellId),
    Answer(Result<Answer, Refusal>),
    /// Gets a [`Reply::Completions`]. `cursor` counts bytes.
    Complete {
        code: String,
        cursor: usize,
    },
    /// Gets a [`Reply::Help`].
    Inspect {
        code: String,
        cursor: usize,
    },
    /// Frees the session.
    End,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Job {
    pub cell: CellId,
    pub code: String,
    pub task: Task,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Statements,
    Expression,
    /// The code was stopped in an earlier worker. It is not run again, but its names count as failed.
    Abandoned,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// The process has started.
    Ready,
    Ask(Question),
    Done(CellResult),
    /// The job obeyed [`Request::Cancel`]. The error that it reports has the right place, but no cause.
    Cancelled(CellResult),
    Completions(Completions),
    Help(Option<String>),
    Panicked(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Question {
    /// The file that `load(name)` means in the loaded file `from`, or else in the lesson.
    Load { from: Option<String>, name: String },
    /// The code of an earlier Python program.
    Listing { file: String },
    /// What that program prints, or would print if this were its code.
    Output { file: String, edited: Option<String> },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Answer {
    pub text: String,
    /// The file or listing that the text comes from.
    pub source: Spot,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Refusal {
    Wrong(Complaint),
    Halted(Halt),
}

impl From<Complaint> for Refusal {
    fn from(complaint: Complaint) -> Self {
        Self::Wrong(complaint)
    }
}

/// Words that could replace a part of the code.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Completions {
    pub replaces: Span,
    pub matches: Vec<String>,
}

pub fn write(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut frame = postcard::to_extend(message, vec![0; 8]).map_err(io::Error::other)?;
    let length = frame.len() as u64 - 8;
    frame[..8].copy_from_slice(&length.to_le_bytes());
    pipe.write_all(&frame)?;
    pipe.flush()
}

pub fn read<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 8];
    pipe.read_exact(&mut length)?;
    let mut frame = Vec::new();
    pipe.take(u64::from_le_bytes(length)).read_to_end(&mut frame)?;
    postcard::from_bytes(&frame).map_err(io::Error::other)
}
