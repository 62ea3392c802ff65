//! The site as one HTML file.
//!
//! Each page is drawn with the links of `files`, and becomes a `sheet`. The sheets stand one below the other, so the
//! file reads without scripts. With them, `templates/sharing/viewer.js` shows one at a time.

mod files;
mod head;
mod sheet;

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use rayon::prelude::*;

use crate::build::Built;
use crate::course::{INDEX, Page};
use crate::html::{SEARCH_INDEX, SEARCH_SCRIPT, Site, SiteFile};
use crate::source::Diagnostic;
use crate::templates::Templates;
use files::OneFile;
use head::{script, style};
use sheet::Sheet;

const FONT_LICENCE: &str = "assets/fonts/OFL.txt";

/// The whole course, or else `course.pages[lesson]` with an index, a glossary and a search that know only it.
pub fn page(built: &Built, lesson: Option<usize>) -> Result<Vec<u8>, Diagnostic> {
    let course = &*built.course;
    let (kept, first): (Vec<&Page>, _) = match lesson.map(|lesson| &course.pages[lesson]) {
        None => (course.pages.iter().collect(), INDEX),
        // The chapter's `index.md` stays too, for it has the chapter's title in each language.
        Some(page) => {
            let introduction = page.chapter.and_then(|chapter| course.chapters[chapter].index);
            let introduction = introduction.filter(|&index| index != page.index).map(|index| &course.pages[index]);
            (introduction.into_iter().chain([page]).collect(), &*page.location.address)
        }
    };
    let lessons: HashSet<&str> = course.pages.iter().map(|page| &*page.location.address).collect();
    let shared = built.shared.iter().map(|file| &*file.address).filter(|address| address.ends_with(".html"));
    let kept_addresses = kept.iter().map(|page| &*page.location.address);
    let pages = [first, INDEX].into_iter().chain(kept_addresses).chain(shared.filter(|page| !lessons.contains(page)));
    let file = OneFile::new(pages.collect(), built.files().into_iter().filter(|file| !lessons.contains(file.address)));

    let site = Site::new(built.resolver(), &file).map_err(|mut errors| errors.swap_remove(0))?;
    let rendered = kept.par_iter().map(|page| site.page(page)).collect::<Result<Vec<_>, _>>()?;
    let shared = site.shared(&rendered.iter().map(|page| &page.info).collect::<Vec<_>>())?;
    let drawn = rendered.iter().flat_map(|page| &page.files).chain(&shared);
    let drawn: HashMap<&str, &SiteFile> = drawn.map(|file| (&*file.address, file)).collect();
    let pages: Vec<&SiteFile> = file.pages.iter().filter_map(|address| drawn.get(address).copied()).collect();
    let sheets = pages.par_iter().map(|page| Sheet::new(page, &file)).collect::<Result<Vec<_>, _>>()?;
    let search = [SEARCH_SCRIPT, SEARCH_INDEX].map(|address| script(&String::from_utf8_lossy(&drawn[address].bytes)));
    assemble(&course.context.templates, &sheets, &search.concat(), &file).map(String::into_bytes)
}

/// The first sheet gives the file its language and title.
fn assemble(templates: &Templates, sheets: &[Sheet], search: &str, file: &OneFile) -> Result<String, Diagnostic> {
    let (mut head, mut scripts) = (String::new(), script(templates.text("sharing/viewer.js")?.text()));
    for resource in sheets.iter().flat_map(|sheet| &sheet.resources).collect::<IndexSet<_>>() {
        let place = if resource.is_deferred() { &mut scripts } else { &mut head };
        place.push_str(&resource.element(file)?);
    }
    head.push_str(&style(templates.text("sharing/viewer.css")?.text()));
    let licence = html_escape::encode_text(&file.text(FONT_LICENCE)?).into_owned();
    let mut html = format!("{}\n{head}</head>\n<body>\n", sheets[0].opening);
    html.extend(sheets.iter().map(|sheet| sheet.html.as_str()));
    html.extend([
        "<template data-licence=\"font\">",
        &licence,
        "</template>\n",
        &scripts,
        search,
        "</body>\n</html>\n",
    ]);
    Ok(html)
}
