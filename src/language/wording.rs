//! The interface's own words, from `templates/wording/LANGUAGE/AREA.toml`.

use std::collections::BTreeMap;

use super::Lang;
use crate::source::{Diagnostic, did_you_mean};
use crate::templates::Templates;

/// Sentences by key. The key `b` under `[a]` in `trace.toml` is `trace.a.b`.
///
/// A course's file need only hold the keys that it changes. What a language lacks is said in English.
#[derive(Debug, Clone, Default)]
pub struct Wording(BTreeMap<String, String>);

impl Wording {
    /// The wording that `lang` has itself, with no fallback.
    pub fn own(templates: &Templates, lang: &Lang, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let built_in = Templates::built_in();
        let mut wording = Self::default();
        let folder = format!("wording/{lang}/");
        let layers = built_in.names(&folder).map(|name| (&built_in, name));
        let replaced = templates.names(&folder).filter(|name| templates.is_from_course(name));
        for (layer, name) in layers.chain(replaced.map(|name| (templates, name))) {
            let Some(area) = name[folder.len()..].strip_suffix(".toml") else { continue };
            match layer.text(name).and_then(|file| file.toml::<toml::Table>()) {
                Ok(table) => wording.add(area, table, name, diagnostics),
                Err(error) => diagnostics.push(error),
            }
        }
        wording
    }

    /// The wording of `lang`, completed from English.
    pub fn load(templates: &Templates, lang: &Lang, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut wording = Self::own(templates, &Lang::english(), diagnostics);
        if *lang != Lang::english() {
            let own = Self::own(templates, lang, diagnostics);
            for key in own.0.keys().filter(|key| !wording.0.contains_key(*key)) {
                let message = format!("the {lang} wording has the key `{key}`, which English lacks");
                let hint = did_you_mean(key, wording.iter().map(|(known, _)| known));
                diagnostics.push(Diagnostic::warning("unknown-key", message).maybe_hint(hint));
            }
            wording.0.extend(own.0);
        }
        wording
    }

    fn add(&mut self, prefix: &str, table: toml::Table, file: &str, diagnostics: &mut Vec<Diagnostic>) {
        for (key, value) in table {
            let key = format!("{prefix}.{key}");
            match value {
                toml::Value::String(text) => drop(self.0.insert(key, text)),
                toml::Value::Table(inner) => self.add(&key, inner, file, diagnostics),
                _ => diagnostics.push(Diagnostic::error(format!("`{key}` in templates/{file} must be text in quotes"))),
            }
        }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    /// Every key with its sentence, in the order of the keys.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, text)| (key.as_str(), text.as_str()))
    }
}

/// The name of each `{name}` in `sentence`.
pub fn placeholders(sentence: &str) -> impl Iterator<Item = &str> {
    sentence.split('{').skip(1).filter_map(|piece| piece.split_once('}')).map(|(name, _)| name)
}

/// The pieces of `sentence`, with each `{name}` replaced by what `value_of` gives for it, if anything.
/// What is filled in is never read for placeholders.
pub fn fill<'a, T: From<&'a str>>(sentence: &'a str, value_of: impl Fn(&str) -> Option<T>) -> Vec<T> {
    let (mut pieces, mut from) = (Vec::new(), 0);
    for (at, _) in sentence.match_indices('{') {
        let name = sentence[at + 1..].split_once('}').map(|(name, _)| name);
        if let Some((name, value)) = name.and_then(|name| Some((name, value_of(name)?))) {
            pieces.extend([sentence[from..at].into(), value]);
            from = at + name.len() + 2;
        }
    }
    pieces.push(sentence[from..].into());
    pieces
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn filled_text_is_not_a_template() {
        let value_of = |name: &str| match name {
            "a" => Some("{b}"),
            "b" => Some("2"),
            _ => None,
        };
        assert_eq!(fill("{a} {b} {c}", value_of).concat(), "{b} 2 {c}");
    }

    #[test]
    fn every_built_in_language_has_every_sentence_with_its_placeholders() {
        let shape = |code: &str| {
            let mut diagnostics = Vec::new();
            let wording = Wording::own(&Templates::built_in(), &code.parse().unwrap(), &mut diagnostics);
            assert!(diagnostics.is_empty(), "{diagnostics:?}");
            let mut shape = BTreeSet::new();
            for (key, text) in wording.iter() {
                let names = placeholders(text);
                // "One round" may spell its count out.
                shape.extend(names.filter(|_| !key.ends_with(".one")).chain([""]).map(|name| format!("{key} {name}")));
            }
            shape
        };
        for code in ["ckb", "fa"] {
            let differences: Vec<_> = shape("en").symmetric_difference(&shape(code)).cloned().collect();
            assert!(differences.is_empty(), "{code} differs from en in {differences:?}");
        }
    }
}
