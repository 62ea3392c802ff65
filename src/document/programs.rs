//! Which of a lesson's programs a Python listing imports. A student needs those files too.

use std::collections::{BTreeSet, HashMap};

use super::tree::DownloadId;
use crate::lesson::Listing;

/// The programs so far, by the names under which Python imports them. Each has its own file and those that it needs.
#[derive(Default)]
pub(super) struct Programs<'a>(HashMap<&'a str, BTreeSet<DownloadId>>);

impl<'a> Programs<'a> {
    /// Notes a listing that is offered as `download`, and gives the files that it needs, in the order of the page.
    pub fn add(&mut self, listing: &'a Listing, download: Option<DownloadId>) -> Vec<DownloadId> {
        let mut needed = BTreeSet::new();
        if listing.language == "python" && !self.0.is_empty() {
            let code = listing.code.text().replace("\\\n", " ");
            needed.extend(imported(&code).filter_map(|module| self.0.get(module)).flatten());
        }
        let imports = needed.iter().copied().collect();
        if let (Some(module), Some(download)) =
            (listing.file.as_ref().and_then(|file| file.strip_suffix(".py")), download)
        {
            needed.insert(download);
            self.0.insert(module, needed);
        }
        imports
    }
}

/// The first name after each `from`, and after each `import` or comma of a plain import.
fn imported(code: &str) -> impl Iterator<Item = &str> {
    let lines = code.lines().map(|line| line.split('#').next().unwrap_or_default());
    lines.flat_map(|line| line.split([';', ':'])).flat_map(|statement| {
        let modules = match statement.trim().split_once([' ', '\t']) {
            Some(("import", modules)) => modules,
            Some(("from", rest)) => rest.split(',').next().unwrap_or_default(),
            _ => "",
        };
        modules.split(',').filter_map(|module| module.split_whitespace().next())
    })
}
