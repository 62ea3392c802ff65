//! What a student may type for a computed answer. `scripts/answer.js` does the comparing.

use std::collections::BTreeSet;

use crate::language::Locale;
use crate::view::Value;

/// JSON: for each number or name of `value`, in order, its spellings in all of `locales`.
pub(super) fn accepted(value: &Value, locales: &[&Locale]) -> String {
    let mut parts = Vec::new();
    collect(value, locales, &mut parts);
    serde_json::Value::from_iter(parts.into_iter().map(serde_json::Value::from_iter)).to_string()
}

fn collect(value: &Value, locales: &[&Locale], parts: &mut Vec<BTreeSet<String>>) {
    match value {
        Value::Tuple(items) | Value::List(items) | Value::Route(items) => {
            items.iter().for_each(|item| collect(item, locales, parts));
        }
        Value::Number(number) => parts.push(BTreeSet::from([number.clone()])),
        Value::Text(name) => {
            parts.push(locales.iter().map(|locale| locale.name(name)).chain([&**name]).map(str::to_owned).collect());
        }
        _ => parts.push(locales.iter().map(|locale| value.text(locale)).collect()),
    }
}

/// The key of the words that say what kind of answer is wanted.
pub fn prompt(value: &Value) -> &'static str {
    match value {
        Value::Number(_) => "page.quiz.type_number",
        Value::List(_) | Value::Route(_) => "page.quiz.type_list",
        _ => "page.quiz.type_answer",
    }
}
