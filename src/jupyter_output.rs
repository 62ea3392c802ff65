//! A view as a Jupyter output, for the kernel and for exported notebooks alike.

use serde_json::{Value, json};

use crate::language::Locale;
use crate::templates::Templates;
use crate::view::{Needs, View, ViewContext};

/// The type and the content of the output. `bundle` is called only for what is not plain text.
pub fn output(view: &View, bundle: impl FnOnce() -> Value) -> (&'static str, Value) {
    match view {
        View::Printed(text) => ("stream", json!({ "name": "stdout", "text": text })),
        View::Raised(text) => ("stream", json!({ "name": "stderr", "text": text })),
        _ => ("display_data", json!({ "data": bundle(), "metadata": {} })),
    }
}

/// The forms of a view by media type.
pub fn bundle(view: &View, locale: &Locale, templates: &Templates) -> Value {
    let text = view.text(locale);
    json!({ "text/plain": text.trim_end_matches('\n'), "text/html": standalone_html(view, locale, templates) })
}

/// The view inside an element of its language, with the styles and scripts that it uses.
/// A view that cannot be drawn is replaced by the reason.
fn standalone_html(view: &View, locale: &Locale, templates: &Templates) -> String {
    let (html, needs) = match view.html(ViewContext::new(locale)) {
        Ok(html) => (html, view.needs()),
        Err(error) => {
            (format!("<pre dir=\"ltr\">{}</pre>", html_escape::encode_text(&error.render(false))), Needs::default())
        }
    };
    let inline = |tag: &str, files: &[(bool, &str)]| {
        let used = files.iter().filter(|(is_used, _)| *is_used);
        let text: String = used.filter_map(|(_, name)| templates.bytes(name)).map(String::from_utf8_lossy).collect();
        if text.is_empty() { text } else { format!("<{tag}>{text}</{tag}>") }
    };
    let styles = [
        (true, "styles/standalone.css"),
        (needs.tables, "styles/views.css"),
        (needs.figure, "styles/figure.css"),
        (needs.player, "styles/player.css"),
    ];
    let scripts = [(needs.player, "scripts/player.js"), (needs.practice, "scripts/practice.js")];
    let (styles, scripts) = (inline("style", &styles), inline("script", &scripts));
    let (lang, direction) = (&locale.lang, locale.lang.direction().as_str());
    format!("{styles}<div class=\"wana-output\" lang=\"{lang}\" dir=\"{direction}\">{html}</div>{scripts}")
}
