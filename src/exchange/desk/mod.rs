//! The review desk: one HTML file with the course's segments, the scripts of `templates/desk`, and the font.

mod data;
mod read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::export::Export;
use crate::source::Diagnostic;
use crate::templates::Templates;
pub use read::read;

const FONT: &str = "fonts/vazirmatn.woff2";
const FONT_LICENCE: &str = "fonts/OFL.txt";
const STYLES: [&str; 2] = ["styles/base.css", "desk/desk.css"];
/// Each builds on those before it.
const SCRIPTS: [&str; 13] = [
    "scripts/dialog.js",
    "desk/page.js",
    "desk/store.js",
    "desk/locate.js",
    "desk/log.js",
    "desk/work.js",
    "desk/markup.js",
    "desk/respell.js",
    "desk/card.js",
    "desk/panels.js",
    "desk/files.js",
    "desk/reviewers.js",
    "desk/desk.js",
];

pub fn write(export: &Export<'_>) -> Result<String, Diagnostic> {
    let templates = &export.built.course.context.templates;
    let font = format!("data:font/woff2;base64,{}", BASE64_STANDARD.encode(templates.bytes(FONT).unwrap_or_default()));
    let data = serde_json::to_string(&data::Desk::new(export)).expect("the desk's data has only text keys");
    // Only these two can end a script element, or hide its end.
    let data = data.replace("</", "<\\/").replace("<!--", "\\u003c!--");
    let page = templates.text("desk/desk.html")?;
    let parts = format!(
        "<style>/* {} */{}</style>\n<script type=\"application/json\" id=\"data\">{data}</script>\n<script>{}</script>\n</body>",
        templates.text(FONT_LICENCE)?.text(),
        joined(templates, &STYLES)?.replace(FONT, &font),
        joined(templates, &SCRIPTS)?,
    );
    Ok(page.text().replacen("</body>", &parts, 1))
}

fn joined(templates: &Templates, names: &[&str]) -> Result<String, Diagnostic> {
    names.iter().map(|name| Ok(format!("\n{}", templates.text(name)?.text()))).collect()
}
