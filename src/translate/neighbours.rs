//! What stands around a twin. It tells equal texts apart, and finds a text whose words have changed.

use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::author_comments::without_comments;
use super::text_hash::TextHash;
use crate::language::Lang;
use crate::lesson::{Block, BlockKind, Lesson, Text, Version, descendants};

/// Short hashes, with 0 for none. It is written as five groups of four hex digits, and then `0` or `1`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Neighbours {
    /// The lesson's title.
    pub title: u16,
    /// The question of the quiz that the text is an answer in, and that question's translation.
    pub question: [u16; 2],
    /// The nearest text on each side that stands only once in the lesson, plus the number of equal texts between.
    /// An answer looks no further than its quiz.
    pub before: u16,
    pub after: u16,
    /// Whether its lesson has the same source elsewhere.
    pub is_repeated: bool,
}

/// The start and the end of a text's source.
type TextKey = (usize, usize);

fn hash(lesson: &Lesson, version: &Version) -> TextHash {
    TextHash::of(&without_comments(lesson, version))
}

pub(super) fn title_hash(lesson: &Lesson) -> u16 {
    hash(lesson, lesson.title.text.source()).short()
}

/// The neighbours of each text of `lesson`.
pub(super) fn neighbours(lesson: &Lesson, lang: &Lang) -> FxHashMap<TextKey, Neighbours> {
    let key = |text: &Text| (text.source().span.start, text.source().span.end);
    let mut questions = FxHashMap::default();
    for block in lesson.all_blocks() {
        let BlockKind::Quiz(quiz) = &block.kind else { continue };
        let Some(question) = descendants(&quiz.question).flat_map(Block::own_texts).next() else { continue };
        let hashes = [Some(question.source()), question.version(lang)]
            .map(|version| version.map_or(0, |version| hash(lesson, version).short()));
        let answers = descendants([block]).flat_map(Block::own_texts).filter(|text| key(text) > key(question));
        questions.extend(answers.map(|text| (key(text), (key(question), hashes))));
    }
    let texts: Vec<_> = lesson.texts().map(|text| (key(text), hash(lesson, text.source()))).collect();
    let mut counts: FxHashMap<TextHash, usize> = FxHashMap::default();
    texts.iter().for_each(|(_, source)| *counts.entry(*source).or_default() += 1);

    let nearest = |texts: &mut dyn Iterator<Item = &(TextKey, TextHash)>| {
        let (mut last, mut repeats) = (None::<(TextKey, u16)>, FxHashMap::<TextHash, u16>::default());
        let next = |&(at, source): &(TextKey, TextHash)| {
            let quiz_of = |at| questions.get(&at).map(|(question, _)| *question);
            let is_in_reach = |other| quiz_of(at).is_none_or(|quiz| other == quiz || quiz_of(other) == Some(quiz));
            let between = repeats.entry(source).or_default();
            let found =
                last.filter(|(other, _)| is_in_reach(*other)).map_or(0, |(_, hash)| hash.wrapping_add(*between));
            *between = between.wrapping_add(1);
            if counts[&source] == 1 {
                (last, repeats) = (Some((at, source.short())), FxHashMap::default());
            }
            found
        };
        texts.map(next).collect::<Vec<u16>>()
    };
    let (before, after) = (nearest(&mut texts.iter()), nearest(&mut texts.iter().rev()));
    let title = title_hash(lesson);
    let around = |((at, source), (before, after)): (&(TextKey, TextHash), (u16, u16))| {
        let question = questions.get(at).map_or([0; 2], |(_, hashes)| *hashes);
        (*at, Neighbours { title, question, before, after, is_repeated: counts[source] > 1 })
    };
    texts.iter().zip(before.into_iter().zip(after.into_iter().rev())).map(around).collect()
}

impl fmt::Display for Neighbours {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { title, question: [question, twin], before, after, is_repeated } = self;
        write!(formatter, "{title:04x}{question:04x}{twin:04x}{before:04x}{after:04x}{}", u8::from(*is_repeated))
    }
}

impl FromStr for Neighbours {
    type Err = ();

    fn from_str(digits: &str) -> Result<Self, ()> {
        let number = u128::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 21).ok_or(())?;
        let [title, question, twin, before, after] = [68, 52, 36, 20, 4].map(|shift| (number >> shift) as u16);
        Ok(Self { title, question: [question, twin], before, after, is_repeated: number & 1 == 1 })
    }
}
