//! The core through its public API alone, as a page would host it: no files, no processes.

use std::cell::Cell;
use std::rc::Rc;

use wana::interpreter::{
    CellError, CellInput, CellResult, CodeSpan, Host, HostError, Interpreter, Origin, RunMode, SessionOptions,
    SourceText, StopReason,
};
use wana::language::{Locale, Wording};
use wana::source::SourceFile;
use wana::view::ViewContext;

const MAPS: &str = r#"town = graph({"Home": {"Park": 2, "School": 9}, "Park": {"School": 3}}, "Home", "School")"#;

#[derive(Default)]
struct Memory {
    cancelled: Cell<bool>,
}

impl Host for Memory {
    fn load(&self, _from: Option<&str>, name: &str) -> Result<SourceText, HostError> {
        if name != "maps.star" {
            return Err(CellError::new(format!("no {name} here")).into());
        }
        Ok(SourceText { text: MAPS.to_owned(), source: CodeSpan { origin: Origin::File(name.to_owned()), span: 0..0 } })
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.get()
    }
}

fn run(interpreter: &mut Interpreter<'_, '_>, cell: usize, code: &str) -> CellResult {
    interpreter.run(&CellInput { cell, code: code.to_owned(), mode: RunMode::Statements })
}

fn kurdish() -> Locale {
    let files = [
        ("run", include_str!("../../templates/wording/ckb/run.toml")),
        ("trace", include_str!("../../templates/wording/ckb/trace.toml")),
        ("why", include_str!("../../templates/wording/ckb/why.toml")),
    ];
    let (mut wording, mut diagnostics) = (Wording::default(), Vec::new());
    for (area, text) in files {
        wording.add_toml(area, &SourceFile::new(area, text), &mut diagnostics);
    }
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    let mut locale = Locale::new("ckb".parse().unwrap(), wording);
    locale.names.insert("Home".to_owned(), "ماڵ".to_owned());
    locale
}

#[test]
fn a_cell_loads_from_memory_and_its_trace_is_drawn_in_the_wording_given() {
    let (shown, cost) = Interpreter::with(Rc::new(Memory::default()), SessionOptions::default(), |interpreter| {
        let shown = run(interpreter, 0, "load('maps.star', 'town')\nrun = ucs(town)\ntrace(run)");
        (shown, interpreter.run(&CellInput { cell: 1, code: "run.cost".to_owned(), mode: RunMode::Expression }))
    });
    assert!(shown.diagnostics.is_empty(), "{:?}", shown.diagnostics);
    let locale = kurdish();
    assert_eq!(cost.into_output().text(&locale).unwrap(), "5");
    let html = shown.into_output().views()[0].html(ViewContext::new(&locale)).unwrap();
    assert_eq!(html.matches("<tr").count(), 4, "a header and three rounds: {html}");
    assert!(html.contains("ماڵ") && !html.contains("Home"), "{html}");
    assert!(html.contains(locale.word("trace.column.round")), "{html}");
}

#[test]
fn what_the_host_lacks_is_an_error_at_the_call() {
    Interpreter::with(Rc::new(Memory::default()), SessionOptions::default(), |interpreter| {
        let load = run(interpreter, 0, "load('gone.star', 'x')").diagnostics.remove(0);
        assert_eq!((&*load.error.message, load.at), ("no gone.star here", CodeSpan::in_cell(0, 5..16)));
        let output = run(interpreter, 1, "output('a.py')").diagnostics.remove(0);
        assert!(output.error.message.contains("Python cannot run here"), "{output:?}");
    });
}

#[test]
fn the_host_can_stop_each_cell_and_the_session_goes_on() {
    let host = Rc::new(Memory::default());
    Interpreter::with(host.clone(), SessionOptions::default(), |interpreter| {
        run(interpreter, 0, "kept = 7");
        host.cancelled.set(true);
        for cell in [1, 2] {
            assert_eq!(run(interpreter, cell, "sum(range(100000))").stopped, Some(StopReason::Failed));
        }
        host.cancelled.set(false);
        assert!(!run(interpreter, 3, "expect(sum(range(kept)), 21)").is_failure());
    });
}

#[test]
fn sessions_on_one_thread_keep_their_own_limits() {
    let mut strict = SessionOptions::default();
    strict.limits.nesting = 1;
    Interpreter::with(Rc::new(Memory::default()), strict, |outer| {
        Interpreter::with(Rc::new(Memory::default()), SessionOptions::default(), |inner| {
            assert!(!run(inner, 0, "[[1]]").is_failure());
            assert!(run(outer, 0, "[[1]]").is_failure());
        });
    });
}
