//! The worker process itself: one thread listens to the host, and another runs cells.

use std::io;
use std::process::ExitCode;
use std::sync::{Mutex, mpsc};
use std::thread;

use starlark::environment::Module;

use super::memory;
use crate::runner::context;
use crate::runner::protocol::{self, Job, Reply, Request};
use crate::runner::star::{Interpreter, assist, host};
use crate::source::CellId;

/// Starlark recurses on nested values and calls. Only the pages that it touches cost memory.
const STACK_BYTES: usize = 256 << 20;

/// A `Cancel` may arrive before its job has started, or after it has ended.
struct Turn {
    running: Option<CellId>,
    cancelled: Option<CellId>,
}

static TURN: Mutex<Turn> = Mutex::new(Turn { running: None, cancelled: None });

fn change_turn(change: impl FnOnce(&mut Turn)) {
    let mut turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    change(&mut turn);
    context::set_cancelled(turn.running.is_some() && turn.running == turn.cancelled);
}

/// Serves the host on standard input and output. It returns when the host goes away, even in the middle of a cell.
pub fn worker_main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| {
        host::send(&Reply::Panicked(panic.to_string()));
        std::process::exit(1);
    }));
    let (requests, inbox) = mpsc::channel();
    let runner = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
        host::connect(inbox);
        host::send(&Reply::Ready);
        serve_sessions();
    });
    if runner.is_err() {
        return ExitCode::FAILURE;
    }
    let mut input = io::stdin().lock();
    while let Ok(request) = protocol::read(&mut input) {
        if let Request::Cancel(cell) = request {
            change_turn(|turn| turn.cancelled = Some(cell));
        } else if requests.send(request).is_err() {
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn serve_sessions() {
    while let Some(request) = host::receive() {
        if let Request::Begin { limits, interactive } = request {
            context::set_limits(limits);
            Module::with_temp_heap(|module| serve_session(Interpreter::new(&module, interactive)));
            change_turn(|turn| turn.cancelled = None);
        }
    }
}

fn serve_session(mut interpreter: Interpreter<'_, '_>) {
    loop {
        match host::receive() {
            Some(Request::Run(jobs)) => jobs.iter().for_each(|job| host::send(&run(&mut interpreter, job))),
            Some(Request::Complete { code, cursor }) => {
                host::send(&Reply::Completions(assist::complete(interpreter.module(), &code, cursor)));
            }
            Some(Request::Inspect { code, cursor }) => {
                host::send(&Reply::Help(assist::inspect(interpreter.module(), &code, cursor)));
            }
            _ => return,
        }
    }
}

fn run(interpreter: &mut Interpreter<'_, '_>, job: &Job) -> Reply {
    change_turn(|turn| turn.running = Some(job.cell));
    let result = memory::within(context::limits().search_memory_mib, || interpreter.run(job));
    let obeyed = context::is_cancelled() && result.halt.is_some();
    change_turn(|turn| turn.running = None);
    if obeyed { Reply::Cancelled(result) } else { Reply::Done(result) }
}
