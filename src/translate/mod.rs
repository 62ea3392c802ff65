//! What translators work on: segments, their review state, and how terms are used.
//!
//! A [`Catalogue`] lists every [`Segment`] of one language: each twin, term, definition, name, title and piece of
//! wording. Their [`ReviewState`] comes from comparing them with the course's review record.

mod catalogue;
pub mod edit;
mod entries;
mod occurrence;
mod page_review;
mod plain_text;
mod resolver;
mod segment;
mod spelling;
mod state;
mod term_faults;
mod usage;

pub use catalogue::{Catalogue, Signature};
pub use entries::TomlText;
pub use occurrence::{Occurrence, OccurrenceKind};
pub use page_review::{PageReview, defined_terms};
pub use plain_text::PlainText;
pub use segment::{Segment, SegmentOrigin, unwrapped};
pub use spelling::{Misspellings, Repairs, repairs};
pub use state::{Change, ReviewState};
pub use term_faults::{Citations, Passage, avoided_warning, term_faults};
pub use usage::{FormUsage, InLanguage, LessonUsage, TermUsage, Usage};
