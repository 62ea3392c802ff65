//! Outputs in a form whose diff can be read: short lines, and no copies of styles, scripts and fonts.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use regex::{Captures, Regex};

fn replace(text: &str, pattern: &str, with: impl FnMut(&Captures) -> String) -> String {
    Regex::new(pattern).unwrap().replace_all(text, with).into_owned()
}

fn without_code(text: &str) -> String {
    replace(
        text,
        r#"(?s)<style>.*?</style>|<script(?: type="text/plain"[^>]*)?>.*?</script>|<template data-licence.*?</template>"#,
        |found| format!("{}…", found[0].split_inclusive('>').next().unwrap()),
    )
}

pub fn html(text: &str) -> String {
    let text = replace(&without_code(text), ";base64,([A-Za-z0-9+/=]{80,})", |found| {
        format!(";base64,[{} characters]", found[1].len())
    });
    replace(&text, r"><(div|p|tr|li|svg|g|form|details|pre|template|dt)\b", |found| format!(">\n<{}", &found[1]))
}

/// Attached drawings stand as text. Their names are hashes that cover their styles, so they are left out too.
pub fn moodle(text: &str) -> String {
    let text = replace(text, r#"(?:<file name="\w+\.svg"[^>]*>[^<]*</file>)+"#, |files| {
        let encoded = files[0].split(['<', '>']).skip(2).step_by(4).filter(|data| !data.is_empty());
        let decoded = encoded.map(|data| String::from_utf8(BASE64_STANDARD.decode(data).unwrap()).unwrap());
        let mut drawings: Vec<String> = decoded.map(|svg| format!("\n<file>{}</file>", without_code(&svg))).collect();
        drawings.sort();
        drawings.concat()
    });
    html(&replace(&text, r"/\w{12}\.svg", |_| "/drawing.svg".to_owned()))
}

pub fn notebooks(files: &BTreeMap<String, Vec<u8>>) -> String {
    let file = |(name, bytes)| format!("=== {name}\n{}\n", html(std::str::from_utf8(bytes).unwrap()));
    files.iter().filter(|(name, _)| !name.starts_with('.')).map(|(name, bytes)| file((name, &bytes[..]))).collect()
}

pub fn without_dates(text: &str) -> String {
    replace(text, r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d[\d:+Z]*", |_| "[date]".to_owned())
}
