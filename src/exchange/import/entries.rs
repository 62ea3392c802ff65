//! The edits to the title, the glossary, the names and the wording.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use toml_edit::{Array, Value};

use super::request::{ChangeRequest, Refusals};
use crate::course::Term;
use crate::disk::{Replacement, read_text};
use crate::language::{Lang, Wording, placeholders};
use crate::source::{Diagnostic, SourceFile};
use crate::templates::Templates;
use crate::translate::edit::{EntryChange, refuse_controls, rewrite_entries};
use crate::translate::{Catalogue, SegmentOrigin, unwrapped};

pub(super) fn files(
    catalogue: &Catalogue<'_>,
    requests: &[ChangeRequest<'_>],
    adds_language: bool,
) -> Result<Result<Vec<Replacement>, Refusals>, Diagnostic> {
    let Catalogue { course, lang, .. } = catalogue;
    let entries = EntryChanges {
        lang,
        targets: requests.iter().filter_map(|request| Some((&*request.segment.id, request.target?.trim()))).collect(),
        built_in: Templates::built_in().own_wording(lang, &mut Vec::new()),
    };
    let mut by_file: BTreeMap<String, Vec<EntryChange>> = BTreeMap::new();
    let mut refusals = Vec::new();
    for (index, request) in requests.iter().enumerate().filter(|(_, request)| request.segment.origin.page().is_none()) {
        match entries.changes(request) {
            Ok(changes) if changes.is_empty() => {}
            Ok(changes) => by_file.entry(request.segment.origin.file(lang)).or_default().extend(changes),
            Err(reason) => refusals.push((index, reason)),
        }
    }
    if !refusals.is_empty() {
        return Ok(Err(refusals));
    } else if adds_language {
        let codes: Array = course.context.settings.languages.iter().chain([lang]).map(Lang::code).collect();
        by_file
            .entry(SegmentOrigin::Title.file(lang))
            .or_default()
            .insert(0, change(&["languages"], Some(codes.into())));
    }
    let context = &course.context;
    let replacement = |(name, changes): (String, Vec<EntryChange>)| {
        let path = context.root.join(name);
        // The file that the segments came from, so that an edit made since then is noticed.
        let known = [&context.settings.file, &context.glossary.file, &context.names.file].into_iter().flatten();
        let known = known.map(Arc::clone).find(|file| file.path() == path).map(Ok);
        let old = known.or_else(|| path.exists().then(|| read_text(&path))).transpose()?;
        let new = rewrite_entries(&old.clone().unwrap_or_else(|| SourceFile::new(&path, "")), &changes).map_err(
            |refusal| {
                Diagnostic::error(format!("cannot edit {}: the result {refusal}", path.display()))
                    .hint("write its entries as `ckb.term = \"…\"`, one on a line")
            },
        )?;
        Ok(Replacement { old: old.map(|file| file.bytes()), new, path })
    };
    by_file.into_iter().map(replacement).collect::<Result<_, _>>().map(Ok)
}

struct EntryChanges<'a> {
    lang: &'a Lang,
    /// Each new translation, by the id of its segment.
    targets: HashMap<&'a str, &'a str>,
    built_in: Wording,
}

impl EntryChanges<'_> {
    fn changes(&self, request: &ChangeRequest<'_>) -> Result<Vec<EntryChange>, String> {
        let texts = request.target.into_iter().chain(request.avoid.iter().map(String::as_str));
        texts.into_iter().try_for_each(refuse_controls).map_err(|refusal| refusal.to_string())?;
        let lang = self.lang.code();
        let target = request.target.map(|text| text.trim().replace('\r', ""));
        let line = target.as_deref().map(unwrapped);
        Ok(match (&request.segment.origin, &target) {
            (SegmentOrigin::Term(term), _) if target.is_some() || !request.avoid.is_empty() => {
                self.term(term, line.as_deref(), &request.avoid)?
            }
            (_, None) | (SegmentOrigin::Twin { .. } | SegmentOrigin::Term(_), _) => Vec::new(),
            (SegmentOrigin::Definition(term), Some(text)) if !text.is_empty() && !self.will_have("term", term) => {
                return Err("is a definition whose term has no translation".to_owned());
            }
            // The whole entry goes with its term.
            (SegmentOrigin::Definition(term), _) if !self.will_have("term", term) => Vec::new(),
            (SegmentOrigin::Definition(term), Some(text)) => {
                vec![change(&[&term.id, lang, "definition"], text_value(text))]
            }
            (SegmentOrigin::Name(name), _) => vec![change(&[name, lang], line.as_deref().and_then(text_value))],
            (SegmentOrigin::Title, _) => vec![change(&["title", lang], line.as_deref().and_then(text_value))],
            (SegmentOrigin::Wording(key), Some(text)) => vec![self.wording(key, &request.segment.source, text)?],
        })
    }

    /// Whether the `term` or the `definition` of a term will be translated.
    fn will_have(&self, part: &str, term: &Term) -> bool {
        let now =
            term.entries.get(self.lang).map(|entry| if part == "term" { &*entry.term } else { &*entry.definition });
        self.targets.get(&*format!("{part}:{}", term.id)).copied().or(now).is_some_and(|text| !text.is_empty())
    }

    fn term(&self, term: &Term, target: Option<&str>, more_to_avoid: &[String]) -> Result<Vec<EntryChange>, String> {
        let (entry, path) = (term.entries.get(self.lang), |key| [&*term.id, self.lang.code(), key]);
        let avoided = entry.map_or(&[][..], |entry| &entry.avoid);
        if !self.will_have("term", term) {
            let has_forms = entry.is_some_and(|entry| !entry.avoid.is_empty() || !entry.forms.is_empty());
            if has_forms
                || !more_to_avoid.is_empty()
                || self.will_have("definition", term)
                || term.entries.keys().eq([self.lang])
            {
                return Err("is empty, but the term has a definition or listed forms in this language".to_owned());
            }
            return Ok(target.map(|_| change(&path("term")[..2], None)).into_iter().collect());
        }
        // The term itself cannot be a form to avoid.
        let mut seen: BTreeSet<&str> = target.or(entry.map(|entry| &*entry.term)).into_iter().collect();
        let avoid = avoided.iter().chain(more_to_avoid).map(|form| form.trim());
        let avoid: Vec<&str> = avoid.filter(|form| !form.is_empty() && seen.insert(form)).collect();
        let is_changed =
            avoid != avoided && (!more_to_avoid.is_empty() || avoided.iter().any(|form| Some(&**form) == target));
        let avoid =
            is_changed.then(|| change(&path("avoid"), (!avoid.is_empty()).then(|| Array::from_iter(avoid).into())));
        Ok(target.map(|words| change(&path("term"), text_value(words))).into_iter().chain(avoid).collect())
    }

    fn wording(&self, key: &str, source: &str, text: &str) -> Result<EntryChange, String> {
        let [had, has]: [BTreeSet<&str>; 2] = [source, text].map(|sentence| placeholders(sentence).collect());
        // "One round" may spell its count out, or give it as a number.
        let matters = |name: &&&str| !(text.is_empty() || (**name == "count" && key.ends_with(".one")));
        if let Some(name) = has.difference(&had).find(matters) {
            return Err(format!("adds the value `{{{name}}}`, which its source lacks"));
        } else if let Some(name) = had.difference(&has).find(matters) {
            return Err(format!("lacks the value `{{{name}}}`"));
        } else if text.is_empty() && self.built_in.get(key).is_some() {
            return Err("is empty, but wana's own wording can only be replaced".to_owned());
        }
        // Spaces at the ends of a source separate it from its neighbours. Editors drop them, so they are put back.
        let (before, after) = source.split_once(source.trim()).unwrap_or_default();
        let value = (!text.is_empty()).then(|| format!("{before}{text}{after}").into());
        Ok(change(&key.split('.').skip(1).collect::<Vec<_>>(), value))
    }
}

fn text_value(text: &str) -> Option<Value> {
    (!text.is_empty()).then(|| text.into())
}

fn change(path: &[&str], value: Option<Value>) -> EntryChange {
    EntryChange { path: path.iter().map(|&key| key.to_owned()).collect(), value }
}
