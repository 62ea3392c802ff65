//! Keeps Moodle's emoticon filter, which is on by default, from turning `h(n)` into h and a thumbs-down.
//!
//! The filter replaces plain substrings of a field's HTML, also inside attributes and `<code>`. So does this: one
//! sign of each emoticon becomes an entity, which reads the same wherever it stands.

/// Those of `emoticon_manager::default_emoticons`. `;-)` comes last, because an entity's own `;` may start one.
const EMOTICONS: [&str; 30] = [
    "(n)", "(y)", "(h)", "( )", "(heart)", "(grr)", "(martin)", ":-(", ":(", ":-)", ":)", ":-D", ":-/", "V-.", ":-P",
    ":-p", "B-)", "^-)", "8-)", ":o)", "8-.", ":-I", ":-X", "8-o", "P-|", "8-[", "xx-P", "|-.", "}-]", ";-)",
];

pub(super) fn without_emoticons(mut html: String) -> String {
    for emoticon in EMOTICONS {
        if html.contains(emoticon) {
            let sign =
                ['(', '-', ')'].into_iter().find(|&sign| emoticon.contains(sign)).expect("each has one of these");
            html = html.replace(emoticon, &emoticon.replacen(sign, &format!("&#{};", u32::from(sign)), 1));
        }
    }
    html
}
