//! A file that has come back, whatever its form.

use std::path::{Path, PathBuf};

use super::ticket::{Ticket, composed};
use super::{desk, ending, po, sheet, tbx};
use crate::disk::read_up_to;
use crate::source::{Diagnostic, SourceFile};

const MOST_MEGABYTES: u64 = 256;

#[derive(Debug, Default)]
pub struct Reply {
    pub(super) path: PathBuf,
    /// Empty if the file names nobody.
    pub reviewer: String,
    pub(super) answers: Vec<Answer>,
    /// Of parts of the file that cannot be imported.
    pub warnings: Vec<Diagnostic>,
}

/// What a file says of one segment.
#[derive(Debug, Clone)]
pub(super) struct Answer {
    /// Where in the file it stands, such as "row 12".
    pub place: String,
    pub id: String,
    pub ticket: Ticket,
    /// If the file still has it.
    pub source: Option<String>,
    pub target: String,
    pub verdict: Option<Verdict>,
    pub comment: String,
    /// For a term, more forms to avoid.
    pub avoid: Vec<String>,
    /// Targets that the same reviewer has sent for this ticket before, and that may be in the course by now.
    pub sent_before: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Verdict {
    Approve,
    /// Withdraws an approval.
    Reopen,
}

impl Answer {
    pub fn new(place: String, id: &str, ticket: Ticket, target: &str) -> Self {
        let (id, target, comment) = (id.trim().to_owned(), composed(target), String::new());
        Self {
            place,
            id,
            ticket,
            source: None,
            target,
            verdict: None,
            comment,
            avoid: Vec::new(),
            sent_before: Vec::new(),
        }
    }
}

type Reader = fn(&Path, &[u8]) -> Result<Reply, Diagnostic>;

impl Reply {
    /// How to read `path`, by its ending.
    pub fn reader(path: &Path) -> Result<impl FnOnce() -> Result<Self, Diagnostic>, Diagnostic> {
        let refuse = |reason: &str| Diagnostic::error(format!("cannot import {}: {reason}", path.display()));
        let read: Reader = match ending(path).as_str() {
            _ if !path.is_file() => return Err(refuse("there is no such file")),
            "json" => |path, bytes| desk::read(&SourceFile::decode(path, bytes)?),
            "po" => |path, bytes| po::read(&SourceFile::decode(path, bytes)?),
            "tbx" | "xml" => |path, bytes| tbx::read(&SourceFile::decode(path, bytes)?),
            "csv" | "tsv" | "txt" => sheet::read_text,
            "xlsx" | "xlsm" => sheet::read_workbook,

            "html" | "htm" => {
                let hint = "the reviewer's work is in the .json file that the desk's Save button makes";
                return Err(refuse("it is the review desk itself").hint(hint));
            }
            _ => {
                let hint =
                    "wana imports the desk's .json file, .po, .xlsx, .csv and .tbx; save any other sheet as .xlsx";
                return Err(refuse("its ending is unknown").hint(hint));
            }
        };
        Ok(move || {
            let too_large = || refuse(&format!("it is larger than the limit of {MOST_MEGABYTES} MB"));
            let bytes = read_up_to(path, MOST_MEGABYTES * 1_000_000)?.ok_or_else(too_large)?;
            Ok(Self { path: path.to_owned(), ..read(path, &bytes)? })
        })
    }
}
