//! Every key that the source or a template names is in the wording.
//!
//! A key that is put together at run time is checked by the debug assertion in `Locale::word`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;
use wana::language::{Lang, Wording, placeholders};
use wana::templates::Templates;

fn own_wording(lang: &Lang) -> Wording {
    let mut diagnostics = Vec::new();
    let wording = Templates::built_in().own_wording(lang, &mut diagnostics);
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    wording
}

/// Whether `written` is a key, a counted key without its `.one`, or a pattern of some key: a prefix that ends in a
/// dot, or a format string.
fn is_known(written: &str, english: &Wording) -> bool {
    if !written.contains('{') && !written.ends_with('.') {
        return english.get(written).is_some()
            || ["one", "other"].iter().all(|form| english.get(&format!("{written}.{form}")).is_some());
    }
    let prefix = written.split('{').next().unwrap();
    english.iter().any(|(key, _)| key.starts_with(prefix))
}

/// The first group of each match of `pattern` in the files of `folder` that end in `ending`, with the file's path.
fn written_in(folder: &str, ending: &str, pattern: &str) -> Vec<(String, String)> {
    let pattern = Regex::new(pattern).unwrap();
    let mut found = Vec::new();
    for file in WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)) {
        let path = file.unwrap().into_path();
        if path.extension().is_some_and(|own| own == ending) {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            found.extend(pattern.captures_iter(code).map(|key| (key[1].to_owned(), path.display().to_string())));
        }
    }
    assert!(found.len() > 10, "{pattern} no longer finds the keys in {folder}");
    found
}

#[test]
fn every_key_that_is_written_out_has_an_english_sentence() {
    let english = own_wording(&Lang::english());
    let areas: BTreeSet<&str> = english.iter().filter_map(|(key, _)| key.split('.').next()).collect();
    let areas = Vec::from_iter(areas).join("|");
    let file_name = Regex::new(r"\.(css|html|js|json|py|star|svg|toml|xml)$").unwrap();

    let mut keys = written_in("src", "rs", &format!(r#""((?:{areas})\.[\w.{{}}-]*)""#));
    keys.retain(|(key, _)| !file_name.is_match(key));
    // A misspelt area is found only where the key is an argument.
    keys.extend(written_in("src", "rs", r#"(?:locale|languages)\s*\.(?:word|say|count)\(\s*"([^"]*)""#));
    let in_pages = written_in("templates/pages", "html", r#"\bwords(?:\.|\[")([\w.]+)"#);
    keys.extend(
        in_pages
            .into_iter()
            .map(|(key, file)| (if key.starts_with("search.") { key } else { format!("page.{key}") }, file)),
    );
    let in_desk = written_in("templates/desk", "js", r#"\bsay\(\s*["`]([\w.]+(?:\$\{)?)"#).into_iter();
    let in_desk = in_desk.chain(written_in("templates/desk", "html", r#"data-say[\w-]*="([\w.]+)""#));
    keys.extend(in_desk.map(|(key, file)| (format!("desk.{}", key.replace('$', "")), file)));

    keys.retain(|(key, _)| !is_known(key, &english));
    assert!(keys.is_empty(), "the English wording lacks {keys:#?}");
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "no wording has the key `page.nothing`")]
fn asking_for_a_missing_key_fails_a_test() {
    Templates::built_in_locale(Lang::english()).word("page.nothing");
}

#[test]
fn every_built_in_language_has_every_sentence_with_its_placeholders() {
    let shape = |code: &str| {
        let wording = own_wording(&code.parse().unwrap());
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
