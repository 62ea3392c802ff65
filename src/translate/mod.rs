//! What translators work on: segments, their review state, and how terms are used.
//!
//! A [`Catalogue`] lists every [`Segment`] of one language: each twin, term, definition, name, title and piece of
//! wording. Their [`ReviewState`] comes from comparing them with the course's review record.

mod author_comments;
mod catalogue;
pub mod edit;
mod entries;
mod locator;
mod neighbours;
mod occurrence;
mod page_review;
mod passages;
mod plain_text;
mod recording;
mod resolver;
mod segment;
mod spelling;
mod state;
mod term_faults;
mod text_hash;
mod usage;

pub use author_comments::{author_comments, without_comments};
pub use catalogue::Catalogue;
pub use entries::TomlText;
pub use locator::SeenSegment;
pub use neighbours::Neighbours;
pub use occurrence::{Occurrence, OccurrenceKind};
pub use page_review::{PageReview, defined_terms};
pub use plain_text::PlainText;
pub use recording::{Signature, published_record, resolution};
pub use resolver::term_wording;
pub use segment::{Segment, SegmentOrigin, unwrapped};
pub use spelling::{Misspellings, Repairs, repairs};
pub use state::{Change, ReviewState};
pub use term_faults::{Citations, Passage, avoided_warning, term_faults};
pub use text_hash::{TextHash, composed, printable};
pub use usage::{FormUsage, InLanguage, LessonUsage, TermUsage, Usage};
