//! A view's HTML with all that it needs outside a lesson page, such as in the output of a Jupyter cell.

use super::{View, ViewContext, preformatted};
use crate::templates::Templates;

/// Each file, after the markup that shows that it is needed.
const STYLES: [(&str, &str); 3] =
    [("", "styles/standalone.css"), ("class=\"view", "styles/views.css"), ("class=\"fig", "styles/figure.css")];
const SCRIPTS: [(&str, &str); 2] =
    [(" data-player='", "scripts/player.js"), (" data-practice>", "scripts/practice.js")];

impl View {
    /// The view inside an element of its language, with the styles and scripts that it uses.
    /// In place of a view that cannot be drawn stands the reason.
    pub fn standalone(&self, canvas: ViewContext<'_>, templates: &Templates) -> String {
        let html = self.html(canvas).unwrap_or_else(|error| preformatted(&error.render(false)));
        let lang = &canvas.locale.lang;
        let inline = |tag: &str, files: &[(&str, &str)]| {
            let used = files.iter().filter(|(marker, _)| html.contains(marker));
            let text: String =
                used.filter_map(|(_, name)| templates.bytes(name)).map(String::from_utf8_lossy).collect();
            if text.is_empty() { text } else { format!("<{tag}>{text}</{tag}>") }
        };
        let (styles, scripts, direction) =
            (inline("style", &STYLES), inline("script", &SCRIPTS), lang.direction().as_str());
        format!("{styles}<div class=\"wana-output\" lang=\"{lang}\" dir=\"{direction}\">{html}</div>{scripts}")
    }
}
