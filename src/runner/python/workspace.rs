//! Where a lesson's Python runs: a scratch folder, the session's process, and a new process for each program.

use std::collections::VecDeque;
use std::fs;
use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::installation::Installation;
use super::process::Process;
use crate::interpreter::CellError;
use crate::limits::Limits;
use crate::runner::timer::Interrupt;

const MOST_SPARES: usize = 4;

/// Python code with the name that tracebacks give it, which for a program is its file's.
#[derive(Debug, Clone, Serialize)]
pub struct PythonScript {
    pub name: String,
    pub code: String,
    pub is_program: bool,
}

/// What running a script gave.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Execution {
    pub printed: String,
    /// The last value of a cell, as text.
    pub value: Option<String>,
    pub raised: Option<Raised>,
    /// Set if a limit or an interrupt ended it, or its process died.
    pub stopped: Option<CellError>,
    /// Whether the scratch folder then held more than the programs, so that later scripts may depend on this run.
    pub left_files: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Raised {
    /// The name of its class, then those of the classes that it derives from.
    pub kinds: Vec<String>,
    pub message: String,
    pub traceback: String,
    /// The outermost first.
    pub frames: Vec<StackFrame>,
    /// What a misspelt variable or attribute may stand for.
    pub known_names: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StackFrame {
    pub file: String,
    pub function: String,
    pub line: Option<usize>,
    /// Bytes from the start of the line.
    pub start: Option<usize>,
    pub end: Option<usize>,
}

#[derive(Debug)]
pub struct Workspace {
    session: Option<Process>,
    /// Processes that have run nothing yet, the oldest first.
    spares: VecDeque<Process>,
    /// The real path of `_folder`, which is how Python spells it.
    scratch: PathBuf,
    programs: Vec<String>,
    _folder: TempDir,
}

impl Workspace {
    pub fn new() -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("wana-").tempdir()?;
        Ok(Self {
            session: None,
            spares: VecDeque::new(),
            scratch: folder.path().canonicalize()?,
            programs: Vec::new(),
            _folder: folder,
        })
    }

    /// Starts the processes of the next few of `programs`. Starting takes longer than most programs do.
    pub fn prepare(&mut self, programs: usize, python: &Installation, limits: &Limits) -> io::Result<()> {
        while self.spares.len() < programs.min(MOST_SPARES) {
            self.spares.push_back(Process::start(python, &self.scratch, limits)?);
        }
        Ok(())
    }

    /// Saves a program where later scripts can import it.
    pub fn save(&mut self, program: &PythonScript) -> io::Result<()> {
        self.programs.push(program.name.clone());
        fs::write(self.scratch.join(&program.name), &program.code)
    }

    pub fn run(
        &mut self,
        script: &PythonScript,
        python: &Installation,
        limits: &Limits,
        interrupt: &Interrupt,
    ) -> io::Result<Execution> {
        let running = if script.is_program { self.save(script).map(|()| None)? } else { self.session.take() };
        let running = running.or_else(|| self.spares.pop_front());
        let mut process = running.map_or_else(|| Process::start(python, &self.scratch, limits), Ok)?;
        let transcript = process.run(&script.name, &script.code, script.is_program, limits, interrupt);
        if !script.is_program && transcript.reply.is_some() {
            self.session = Some(process);
        }
        let scrub = |text: &str| python.scrub(text, &self.scratch);
        let reply = String::from_utf8_lossy(transcript.reply.as_deref().unwrap_or_default());
        let value = reply.strip_prefix('=').map(|value| scrub(&value.replace('\0', "\n")));
        let raised = reply.starts_with('{').then(|| serde_json::from_str::<Raised>(&reply)).transpose()?;
        let raised = raised.map(|mut raised| {
            let files = raised.frames.iter_mut().map(|frame| &mut frame.file);
            files.chain([&mut raised.message, &mut raised.traceback]).for_each(|text| *text = scrub(text));
            raised
        });
        let printed = scrub(&String::from_utf8_lossy(&transcript.printed).replace("\r\n", "\n"));
        Ok(Execution { printed, value, raised, stopped: transcript.stopped, left_files: self.has_other_files() })
    }

    fn has_other_files(&self) -> bool {
        let mut entries = fs::read_dir(&self.scratch).into_iter().flatten().flatten();
        entries.any(|entry| self.programs.iter().all(|program| entry.file_name() != **program))
    }
}
