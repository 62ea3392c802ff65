//! The one-file back end: a link to a page becomes a link to an id, and any other file stands in its link as data.

use std::collections::HashSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use html_escape::encode_double_quoted_attribute as attribute;
use indexmap::{IndexMap, IndexSet};

use crate::build::OutputFile;
use crate::course::{INDEX, relative_url};
use crate::html::{Backend, LinkAttributes, LinkRole};
use crate::source::Diagnostic;

/// Twins share their pictures and files. A page holds one of more than this size once, and a script passes it on.
const LARGEST_REPEATED_BYTES: u64 = 6000;
/// Stands in a tag for the data of a file, since only a finished page shows which use of the file comes first.
/// No text can be taken for it, because its `<` is always escaped.
const DATA_SLOT: [&str; 2] = ["<!--data ", "-->"];

pub(super) struct OneFile<'a> {
    /// The addresses of the pages that the file holds, in order.
    pub pages: IndexSet<&'a str>,
    /// The files that those pages may show or link to.
    files: IndexMap<&'a str, OutputFile<'a>>,
}

impl<'a> OneFile<'a> {
    pub fn new(pages: IndexSet<&'a str>, files: impl Iterator<Item = OutputFile<'a>>) -> Self {
        Self { pages, files: files.map(|file| (file.address, file)).collect() }
    }

    pub fn has(&self, address: &str) -> bool {
        self.files.contains_key(address)
    }

    fn get(&self, address: &str) -> Result<&OutputFile<'a>, Diagnostic> {
        self.files
            .get(address)
            .ok_or_else(|| Diagnostic::error(format!("a page needs {address}, which the site lacks")))
    }

    pub fn text(&self, address: &str) -> Result<String, Diagnostic> {
        Ok(String::from_utf8_lossy(&self.get(address)?.bytes()?).into_owned())
    }

    pub fn data_url(&self, address: &str) -> Result<String, Diagnostic> {
        let media_type = mime_guess::from_path(address).first_or_octet_stream();
        Ok(format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(self.get(address)?.bytes()?)))
    }

    fn is_large(&self, address: &str) -> bool {
        self.files.get(address).is_some_and(|file| file.size() > LARGEST_REPEATED_BYTES)
    }

    /// Puts the data of each file into its uses in `page`: of a large file, only into the first.
    pub fn fill_slots(&self, page: &str) -> Result<String, Diagnostic> {
        let mut pieces = page.split(DATA_SLOT[0]);
        let (mut filled, mut held) = (pieces.next().unwrap_or_default().to_owned(), HashSet::new());
        for piece in pieces {
            let slot = piece.split_once(DATA_SLOT[1]).and_then(|(slot, rest)| {
                let (name, index) = slot.split_once(' ')?;
                Some((name, *self.files.get_index(index.parse().ok()?)?.0, rest))
            });
            match slot {
                Some((name, address, rest)) if held.insert(address) || !self.is_large(address) => {
                    filled.extend([" ", name, "=\"", &self.data_url(address)?, "\"", rest]);
                }
                Some((_, _, rest)) => filled.push_str(rest),
                None => filled.extend([DATA_SLOT[0], piece]),
            }
        }
        Ok(filled)
    }
}

impl Backend for OneFile<'_> {
    fn link(&self, _from: &str, role: LinkRole, address: &str, fragment: &str) -> LinkAttributes {
        if self.pages.contains(address) {
            let slash = if fragment.is_empty() { "" } else { "/" };
            return LinkAttributes::new(role, &format!("#{}{slash}{fragment}", relative_url(INDEX, address)));
        }
        let Some(index) = self.files.get_index_of(address) else {
            return LinkAttributes { url: String::new(), extra: " data-absent=\"\"".to_owned() };
        };
        let mut extra = String::new();
        // Browsers open no `data:` link, but they save one.
        if role == LinkRole::Anchor {
            extra.extend([" download=\"", &attribute(address.rsplit('/').next().unwrap_or_default()), "\""]);
        }
        if self.is_large(address) {
            extra.extend([" data-file=\"", &attribute(address), "\""]);
        }
        LinkAttributes { url: format!("{}{} {index}{}", DATA_SLOT[0], role.attribute(), DATA_SLOT[1]), extra }
    }

    fn id_prefix(&self, address: &str) -> String {
        format!("{address}/")
    }
}
