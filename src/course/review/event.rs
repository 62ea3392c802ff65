//! One thing that a person did, and when.

use std::collections::BTreeMap;
use std::fmt;

use chrono::{DateTime, Local, NaiveDate, SecondsFormat, Utc};
use serde::{Deserialize, Serialize};

use crate::language::Lang;

/// By the id of a term, how it reads in the source language and in the translation.
pub type TermWordings = BTreeMap<String, [String; 2]>;

/// The order of the fields is that of the record's lines.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event {
    pub lang: Lang,
    /// The segment's id at that time. Empty for a [`EventKind::Receipt`].
    pub id: String,
    pub at: Timestamp,
    pub kind: EventKind,
    /// The event's own id. It is the same however often, and on whichever branch, the event is imported.
    pub event: String,
    pub by: String,
    /// The source and the translation as that person saw them.
    pub source: String,
    pub target: String,
    pub terms: TermWordings,
    /// What else the event says. See [`EventKind`].
    pub text: String,
    /// A second time. See [`EventKind`].
    pub until: Option<Timestamp>,
    /// What stood around a twin.
    pub near: String,
    /// A hash of the check code that it answers, or of all that a receipt's file has. Empty for a command.
    pub sent: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    /// `target` took the place of `text`.
    Edit,
    /// `text` is a form of a term to avoid.
    Avoid,
    Approve,
    /// Ends this person's earlier approvals of the same words, and everybody's up to `until`.
    Withdraw,
    /// `text` is the comment.
    Comment,
    /// `text` is the id of the comment that it closes.
    Resolve,
    /// A file with no events of its own was imported. It says that it was saved at `until`, and the file system
    /// said `text`.
    Receipt,
}

impl Event {
    /// An event about no text yet.
    pub fn new(lang: &Lang, kind: EventKind, by: &str, at: Timestamp) -> Self {
        Self {
            lang: lang.clone(),
            id: String::new(),
            at,
            kind,
            event: String::new(),
            by: by.to_owned(),
            source: String::new(),
            target: String::new(),
            terms: TermWordings::new(),
            text: String::new(),
            until: None,
            near: String::new(),
            sent: String::new(),
        }
    }

    /// Gives the event an id that follows from what it says.
    pub fn identified(self) -> Self {
        let Self { lang, id, at, kind, by, source, target, terms, text, .. } = &self;
        Self { event: event_id(&(lang, id, at.to_string(), kind, by, source, target, terms, text)), ..self }
    }

    pub fn is_about_twin(&self) -> bool {
        self.id.starts_with('/')
    }

    /// The part of `id` before the last `:`: a twin's lesson, or the kind of any other segment.
    pub fn origin(&self) -> &str {
        self.id.rsplit_once(':').map_or(&self.id, |(origin, _)| origin)
    }
}

/// An id that follows from `parts` alone.
pub fn event_id(parts: &impl Serialize) -> String {
    crate::source::short_hash(serde_json::to_vec(parts).expect("the parts of an id have only text keys"), 16)
}

/// A moment in UTC, to the millisecond. The record of version 1 gave only days.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Timestamp {
    moment: DateTime<Utc>,
    has_time: bool,
}

impl Timestamp {
    pub fn now() -> Self {
        Utc::now().into()
    }

    /// `None` outside the years 1970 to 9998.
    pub fn from_millis(millis: i64) -> Option<Self> {
        let moment = DateTime::from_timestamp_millis(millis).filter(|_| (0..253_370_764_800_000).contains(&millis))?;
        Some(Self { moment, has_time: true })
    }

    pub fn millis(self) -> i64 {
        self.moment.timestamp_millis()
    }

    pub fn has_time(self) -> bool {
        self.has_time
    }

    /// This moment, or the one just after `earlier` if a wrong clock has put them out of order.
    pub fn after(self, earlier: Self) -> Self {
        self.max(Self::from_millis(earlier.millis() + 1).unwrap_or(earlier))
    }

    /// The day where the user is, as `2027-01-31`.
    pub fn day(self) -> String {
        if self.has_time { self.moment.with_timezone(&Local).date_naive() } else { self.moment.date_naive() }
            .to_string()
    }
}

impl From<DateTime<Utc>> for Timestamp {
    fn from(moment: DateTime<Utc>) -> Self {
        Self::from_millis(moment.timestamp_millis()).unwrap_or_default()
    }
}

impl TryFrom<String> for Timestamp {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if let Ok(day) = text.parse::<NaiveDate>() {
            return Ok(Self { moment: day.and_time(chrono::NaiveTime::MIN).and_utc(), has_time: false });
        }
        let moment = DateTime::parse_from_rfc3339(&text).map_err(|_| format!("`{text}` is not a date and time"))?;
        Ok(moment.to_utc().into())
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = if self.has_time { self.moment.to_rfc3339_opts(SecondsFormat::Millis, true) } else { self.day() };
        formatter.write_str(&text)
    }
}
