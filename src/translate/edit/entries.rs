//! Sets and removes the values of a TOML file.
//!
//! toml_edit only finds the places. Printing its document again would regroup dotted keys, and so move lines that
//! nobody edited.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml_edit::{Document, Item, Key, TableLike, Value};

use super::EditRefusal;
use super::lines::removal;
use crate::source::{Edit, SourceFile, Span};

/// A new value for the key at `path`, or `None` to remove it.
#[derive(Debug, Clone)]
pub struct EntryChange {
    pub path: Vec<String>,
    pub value: Option<Value>,
}

/// The bytes of `file` after `changes`, provided that it then holds just what they ask for.
pub fn rewrite_entries(file: &Arc<SourceFile>, changes: &[EntryChange]) -> Result<Vec<u8>, EditRefusal> {
    let mut expected: BTreeMap<Vec<String>, _> = BTreeMap::new();
    flatten(parse(file)?.as_item(), &mut Vec::new(), &mut expected);
    let (removed, set): (Vec<_>, Vec<_>) = changes.iter().partition(|change| change.value.is_none());
    let mut bytes = file.bytes();
    // Removals go first, so that no value is added beside one that is about to go.
    for changes in [removed, set] {
        let file = decode(file, &bytes)?;
        let document = parse(&file)?;
        let mut editor = Editor { file: &file, edits: Vec::new(), open_header: Vec::new(), emptied: BTreeMap::new() };
        for EntryChange { path, value } in changes {
            let path = editor.change(document.as_item(), path, value.as_ref()).ok_or(EditRefusal::ChangesStructure)?;
            let inside = expected.range(path.clone()..).map(|(key, _)| key).take_while(|key| key.starts_with(&path));
            inside.cloned().collect::<Vec<_>>().iter().for_each(|key| drop(expected.remove(key)));
            expected.extend(value.as_ref().map(|value| (path, plain(value))));
        }
        bytes = file.edited(editor.finish());
    }
    let mut found = BTreeMap::new();
    let edited = decode(file, &bytes)?;
    flatten(parse(&edited)?.as_item(), &mut Vec::new(), &mut found);
    if found == expected { Ok(bytes) } else { Err(EditRefusal::ChangesStructure) }
}

fn decode(file: &SourceFile, bytes: &[u8]) -> Result<Arc<SourceFile>, EditRefusal> {
    SourceFile::decode(file.path(), bytes).map_err(|error| EditRefusal::Unreadable(error.message.into()))
}

fn parse(file: &SourceFile) -> Result<Document<&str>, EditRefusal> {
    Document::parse(file.text()).map_err(|error| EditRefusal::Unreadable(error.message().to_owned()))
}

/// A value's contents, however it is written.
fn plain(value: &Value) -> Vec<Option<String>> {
    let items = value.as_array().map_or(vec![value], |array| array.iter().collect());
    items.into_iter().map(|item| item.as_str().map(str::to_owned)).collect()
}

fn flatten(item: &Item, path: &mut Vec<String>, values: &mut BTreeMap<Vec<String>, Vec<Option<String>>>) {
    let Some(table) = item.as_table_like() else {
        return values.extend(item.as_value().map(|value| (path.clone(), plain(value))));
    };
    for (key, inner) in table.iter() {
        path.push(key.to_owned());
        flatten(inner, path, values);
        path.pop();
    }
}

struct Editor<'a> {
    file: &'a SourceFile,
    edits: Vec<Edit>,
    /// The path of the table whose header was added last.
    open_header: Vec<String>,
    /// The spans of the values that go from inline tables, each with its key.
    emptied: BTreeMap<usize, usize>,
}

impl Editor<'_> {
    /// Adds the edit for one change, and gives `path` as the file spells it.
    fn change(&mut self, root: &Item, path: &[String], value: Option<&Value>) -> Option<Vec<String>> {
        let (mut items, mut spelt) = (vec![root], path.to_vec());
        while let Some(name) = spelt.get_mut(items.len() - 1)
            && let Some((key, item)) = find(items.last()?.as_table_like()?, name)
        {
            *name = key.to_owned();
            items.push(item);
        }
        match (items.get(path.len()), value) {
            (Some(old), Some(value)) => self.edits.push(Edit { span: old.span()?, text: written(value) }),
            (Some(_), None) => self.remove(&items)?,
            (None, Some(value)) => self.add(&items, &spelt, value)?,
            (None, None) => {}
        }
        Some(spelt)
    }

    /// Removes the last of `items`, which lead to it from the root.
    fn remove(&mut self, items: &[&Item]) -> Option<()> {
        let (item, tables) = items.split_last()?;
        if !item.is_table() && !is_dotted(item) {
            return self.remove_value(tables, item.span()?);
        } else if !is_dotted(item) {
            let header = self.file.line_around(item.span()?.start);
            let gap = usize::from(self.file.text()[..header.start].ends_with("\n\n"));
            self.edits.push(removal(header.start - gap..(header.end + 1).min(self.file.text().len())));
        }
        item.as_table_like()?.iter().try_for_each(|(_, inner)| self.remove(&[items, &[inner]].concat()))
    }

    fn remove_value(&mut self, tables: &[&Item], value: Span) -> Option<()> {
        let text = self.file.text();
        let Some(inline) = tables.iter().rev().find(|table| table.is_inline_table() && !is_dotted(table)) else {
            let end = (self.file.line_around(value.end).end + 1).min(text.len());
            self.edits.push(removal(self.file.line_around(value.start).start..end));
            return Some(());
        };
        let others = inline.as_inline_table()?.get_values().into_iter().filter_map(|(_, other)| other.span());
        let start = others.map(|other| other.end).filter(|&end| end <= value.start).max();
        self.emptied.insert(start.unwrap_or(inline.span()?.start + 1), value.end);
        Some(())
    }

    /// `tables` are those of `path` that exist, starting with the root.
    fn add(&mut self, tables: &[&Item], path: &[String], value: &Value) -> Option<()> {
        let depth = tables.iter().rposition(|table| !is_dotted(table))?;
        let (host, innermost) = (tables[depth], tables.last()?);
        let line_end = |at: usize| self.file.line_around(at).end;
        let line = |keys: &[String]| format!("{} = {}", dotted(keys), written(value));
        let (at, text) = if host.is_inline_table() {
            match values_end(host, false) {
                Some(end) => (end, format!(", {}", line(&path[depth..]))),
                None => (host.span()?.start + 1, format!(" {}, ", line(&path[depth..]))),
            }
        } else if depth > 0 && host.as_table()?.is_implicit() {
            // Its tables have headers of their own, as in `[node.en]`, and so does the new one.
            let (table, key) = path.split_at(path.len() - 1);
            let is_open = std::mem::replace(&mut self.open_header, table.to_vec()) == table;
            let header = if is_open { String::new() } else { format!("\n\n[{}]", dotted(table)) };
            (line_end(values_end(host, true)?), format!("{header}\n{}", line(key)))
        } else if let Some(end) =
            values_end(innermost, false).or(host.span().filter(|_| depth > 0).map(|header| header.start))
        {
            (line_end(end), format!("\n{}", line(&path[depth..])))
        } else {
            let headers = host.as_table()?.iter().next().is_some();
            let is_unended = !headers && !self.file.text().is_empty() && !self.file.text().ends_with('\n');
            let at = if headers || is_unended { 0 } else { self.file.text().len() };
            (at, format!("{}\n", line(path)))
        };
        self.edits.push(Edit { span: at..at, text });
        Some(())
    }

    fn finish(mut self) -> Vec<Edit> {
        // A removed value takes the comma before it. If it was the first of its table, it takes the comma after it.
        let text = self.file.text();
        let mut runs: Vec<Span> = Vec::new();
        for (start, end) in self.emptied {
            match runs.last_mut() {
                Some(run) if run.end == start => run.end = end,
                _ => runs.push(start..end),
            }
        }
        for run in runs {
            let comma = text[run.end..].trim_start().strip_prefix(',').filter(|_| text[..run.start].ends_with('{'));
            self.edits.push(removal(run.start..comma.map_or(run.end, |rest| text.len() - rest.len())));
        }
        self.edits
    }
}

/// A language's key may be written in capitals.
fn find<'a>(table: &'a dyn TableLike, name: &str) -> Option<(&'a str, &'a Item)> {
    let capitals = name.parse::<crate::language::Lang>().is_ok_and(|lang| lang.code() == name);
    let exact = table.get_key_value(name).map(|(key, item)| (key.get(), item));
    exact.or_else(|| table.iter().take_while(|_| capitals).find(|(key, _)| key.eq_ignore_ascii_case(name)))
}

fn is_dotted(item: &Item) -> bool {
    item.as_table_like().is_some_and(TableLike::is_dotted)
}

/// The end of the last value of `table`, and with `headed` also of the tables under it that have headers.
fn values_end(table: &Item, headed: bool) -> Option<usize> {
    let end = |(_, item): (&str, &Item)| match item {
        _ if is_dotted(item) => values_end(item, headed),
        Item::Table(_) if headed => values_end(item, headed).or(item.span().map(|header| header.start)),
        Item::Value(value) => value.span().map(|span| span.end),
        _ => None,
    };
    table.as_table_like()?.iter().filter_map(end).max()
}

fn dotted(keys: &[String]) -> String {
    keys.iter().map(|key| Key::new(key).to_string()).collect::<Vec<_>>().join(".")
}

fn written(value: &Value) -> String {
    value.clone().decorated("", "").to_string()
}
