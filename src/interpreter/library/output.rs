//! The builtins that show things, and those that read a lesson's Python listings.

use starlark::environment::GlobalsBuilder;
use starlark::eval::Evaluator;
use starlark::starlark_module;
use starlark::values::Value;
use starlark::values::dict::UnpackDictEntries;
use starlark::values::none::NoneType;
use starlark::values::tuple::UnpackTuple;

use crate::interpreter::context::{self, ProgramOutput};
use crate::interpreter::display::{self, ViewValue};
use crate::interpreter::result::CellError;
use crate::view::View;

#[starlark_module]
pub fn register(globals: &mut GlobalsBuilder) {
    /// Adds tables, figures or other values to the cell's output.
    ///
    /// A cell shows its last value by itself. `show` is for the others, such as one trace in each turn of a loop.
    fn show<'v>(#[starlark(args)] values: UnpackTuple<Value<'v>>) -> starlark::Result<NoneType> {
        for value in values.items {
            display::to_views(value)?.into_iter().try_for_each(context::show)?;
        }
        Ok(NoneType)
    }

    /// Adds a line of plain text to the cell's output, as in Python.
    fn print<'v>(
        #[starlark(args)] values: UnpackTuple<Value<'v>>,
        #[starlark(require = named, default = " ")] sep: &str,
        #[starlark(require = named, default = "\n")] end: &str,
    ) -> starlark::Result<NoneType> {
        if values.items.iter().any(|value| ViewValue::from_value(*value).is_some()) {
            return Err(CellError::new("a table or figure cannot be printed").hint("write `show(…)`").into());
        }
        let texts: Vec<String> = values.items.into_iter().map(display::printed).collect();
        context::show(View::Printed(texts.join(sep) + end))?;
        Ok(NoneType)
    }

    /// A file that students can save from the page.
    ///
    /// `name` has no folder. For data, pass `json.encode(value)` as `text`.
    fn download(name: &str, text: &str) -> starlark::Result<ViewValue> {
        check_file_name(name)?;
        Ok(ViewValue(View::Download { name: name.to_owned(), text: text.to_owned() }))
    }

    /// What an earlier `python run file=…` program printed.
    ///
    /// With `replace={old: new}`, the program is edited and run again, which lets a lesson check the answer to
    /// "what changes if…". Each `old` must occur exactly once in the listing. Pass the result to `expect` to hold a
    /// listing to the engine: `expect(output("ucs.py").strip(), f"cost: {run.cost}")`.
    fn output<'v>(
        file: &str,
        replace: Option<UnpackDictEntries<&'v str, &'v str>>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<String> {
        let edits = replace.map(|replace| replace.entries).filter(|edits| !edits.is_empty());
        let edited = edits.map(|edits| edit(file, &edits)).transpose()?;
        let printed = context::host().output(file, edited.as_deref())?;
        let text = printed.text.clone();
        context::note_program_output(ProgramOutput {
            call: eval.call_stack_top_location(),
            file: file.to_owned(),
            printed,
        });
        Ok(text)
    }

    /// The number of the line of an earlier Python program that holds `text`.
    ///
    /// `text` must occur exactly once. Use it in prose, so that "line 12" stays right when the listing changes.
    fn line_of(file: &str, text: &str) -> starlark::Result<usize> {
        let code = listing(file)?;
        Ok(line_at(&code, only_match(file, &code, text)?))
    }
}

fn listing(file: &str) -> starlark::Result<String> {
    Ok(context::host().listing(file)?.text)
}

fn line_at(code: &str, offset: usize) -> usize {
    code[..offset].matches('\n').count() + 1
}

fn only_match(file: &str, code: &str, text: &str) -> Result<usize, CellError> {
    let starts = code.char_indices().map(|(at, _)| at).filter(|&at| code[at..].starts_with(text));
    match starts.take(5).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => Err(CellError::new(format!("`{text}` does not occur in {file}"))
            .hint("copy the text from the listing, with the same spaces and quotes")),
        ref several => {
            let lines: Vec<String> = several.iter().map(|&at| line_at(code, at).to_string()).collect();
            Err(CellError::new(format!("`{text}` occurs more than once in {file}, on lines {}", lines.join(", ")))
                .hint("add some of the text around it"))
        }
    }
}

/// The listing after `edits`, which all apply to the original, so that two of them can swap text.
fn edit(file: &str, edits: &[(&str, &str)]) -> starlark::Result<String> {
    let code = listing(file)?;
    let places = edits.iter().map(|&(old, new)| Ok((only_match(file, &code, old)?, old, new)));
    let mut places = places.collect::<Result<Vec<_>, CellError>>()?;
    places.sort_unstable();
    let (mut edited, mut kept_from) = (String::new(), 0);
    for (start, old, new) in places {
        let overlap = || CellError::new(format!("`{old}` overlaps other text that is to be replaced"));
        edited.extend([code.get(kept_from..start).ok_or_else(overlap)?, new]);
        kept_from = start + old.len();
    }
    Ok(edited + &code[kept_from..])
}

/// Refuses a name for a program or a download that is not one plain file name on every system.
pub fn check_file_name(name: &str) -> Result<(), CellError> {
    let is_odd = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    if name.is_empty() || name.len() > 255 || name.starts_with('.') || name.contains(is_odd) {
        return Err(CellError::new(format!("`{name}` is not a plain file name"))
            .hint("give a name with no folder, such as `route.json` or `ucs.py`"));
    }
    Ok(())
}
