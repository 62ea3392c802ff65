//! Marks and typed answers in the forms that Moodle accepts.

use indexmap::IndexSet;

use crate::language::{Digits, Locale, Script, ascii_digits, grouped};
use crate::source::Diagnostic;
use crate::view::{Answer, NumberAnswer, SequenceKind};

/// Moodle's list of grades has each of 1/1 to 1/10, and 1/20, which is its least.
const MOST_EQUAL_SHARES: usize = 10;
pub(super) const MOST_RIGHT_OPTIONS: usize = 20;
/// Each order of a set is listed, which allows five items.
const MOST_ORDERS: usize = 120;
/// With more orders than this, each is listed only with commas and with spaces.
const FEW_ORDERS: usize = 6;

/// The grade of each option. The right ones add up to 100. Where several are right, the wrong ones take 100 away, so
/// that ticking everything earns nothing.
pub(super) fn percents(rights: &[bool]) -> Option<Vec<f64>> {
    let right = rights.iter().filter(|&&right| right).count();
    let mut gains = shares(right)?.into_iter();
    let mut losses = shares((rights.len() - right).min(MOST_RIGHT_OPTIONS))?.into_iter();
    let percent = |&is_right: &bool| match (is_right, right) {
        (true, _) => gains.next().unwrap_or_default(),
        (false, 1) => 0.0,
        (false, _) => -losses.next().unwrap_or(5.0),
    };
    Some(rights.iter().map(percent).collect())
}

/// `count` of Moodle's grades that add up to 100.
fn shares(count: usize) -> Option<Vec<f64>> {
    let tens = MOST_RIGHT_OPTIONS.checked_sub(count)?;
    let share = |at| match count {
        ..=MOST_EQUAL_SHARES => 100.0 / count as f64,
        _ if at < tens => 10.0,
        _ => 5.0,
    };
    Some((0..count).map(share).collect())
}

/// Each accepted number with its tolerance, if a numerical question suits `answer`. That reads neither fractions nor
/// the digits of Arabic script, but only it has a tolerance.
pub(super) fn numbers(answer: &Answer, locale: &Locale) -> Option<Vec<(String, f64)>> {
    let accepted = |answer: &Answer| {
        let Answer::Number(number) = answer else { return None };
        let is_fraction = number.decimal().is_none() && number.fraction().is_some();
        match number.tolerance {
            _ if !number.value().is_finite() => None,
            Some(tolerance) => Some(vec![(number.decimal().unwrap_or_else(|| number.digits.clone()), tolerance)]),
            None if is_fraction || locale.lang.script() == Script::Arabic => None,
            None => {
                let mut seen = IndexSet::new();
                let is_new = |form: &String| form.parse::<f64>().is_ok_and(|value| seen.insert(value.to_bits()));
                Some(number.forms().into_iter().filter(is_new).map(|form| (form, 0.0)).collect())
            }
        }
    };
    answer.alternatives().iter().map(accepted).collect::<Option<Vec<_>>>().map(|each| each.concat())
}

/// The ways in which a student may type an answer, the usual one first. Moodle compares letter by letter, and its only
/// wildcard would let wrong answers through, so each way is listed. `answer_in` gives the answer with a locale's names.
pub(super) fn spellings(answer_in: impl Fn(&Locale) -> Answer, locale: &Locale) -> Result<Vec<String>, Diagnostic> {
    let untranslated = Locale { names: Default::default(), digits: Digits::Latin, ..locale.clone() };
    let mut all = IndexSet::new();
    for locale in [locale, &untranslated] {
        let orders = orders(&answer_in(locale)).ok_or_else(|| {
            Diagnostic::error(format!(
                "Moodle needs each order of this answer listed, and it has more than {MOST_ORDERS}"
            ))
            .hint("give options, or ask for the items in one order and write answer=\"sorted(…)\"")
        })?;
        all.extend(orders.iter().flat_map(|answer| layouts(answer, locale, orders.len() <= FEW_ORDERS)));
    }
    if locale.lang.script() == Script::Arabic {
        let typed = all.iter().flat_map(|text: &String| {
            let latin = ascii_digits(text).into_owned();
            let arabic_keyboard = Digits::Arabic.write(&latin).replace('ک', "ك").replace('ی', "ي");
            let others = [Digits::Arabic, Digits::Persian].map(|digits| digits.write(&latin).into_owned());
            let with_full_stop = others.clone().map(|text| text.replace('٫', "."));
            [latin, arabic_keyboard].into_iter().chain(others).chain(with_full_stop)
        });
        all.extend(typed.collect::<Vec<_>>());
    }
    Ok(all.into_iter().map(|text| text.trim().replace('*', "\\*")).collect())
}

/// Each answer with no set or alternatives in it that `answer` allows. `None` if there are too many.
fn orders(answer: &Answer) -> Option<Vec<Answer>> {
    let few = |all: Vec<Answer>| (all.len() <= MOST_ORDERS).then_some(all);
    let each = |answers: &[Answer]| few(answers.iter().map(orders).collect::<Option<Vec<_>>>()?.concat());
    match answer {
        Answer::Number(_) | Answer::Name(_) => Some(vec![answer.clone()]),
        Answer::Any(alternatives) => each(alternatives),
        Answer::Sequence { items, kind } => {
            let mut ways = vec![Vec::new()];
            for item in items {
                let forms = orders(item).filter(|forms| forms.len() * ways.len() <= MOST_ORDERS)?;
                ways = ways
                    .iter()
                    .flat_map(|way| forms.iter().map(move |form| [&way[..], std::slice::from_ref(form)].concat()))
                    .collect();
            }
            Some(ways.into_iter().map(|items| Answer::Sequence { items, kind: *kind }).collect())
        }
        Answer::Set(items) => {
            let mut ways: Vec<Vec<Answer>> = vec![Vec::new()];
            for (count, item) in items.iter().enumerate() {
                (ways.len() * (count + 1) <= MOST_ORDERS).then_some(())?;
                let inserted =
                    |way: &[Answer], at: usize| [&way[..at], std::slice::from_ref(item), &way[at..]].concat();
                ways = ways.iter().flat_map(|way| (0..=count).rev().map(move |at| inserted(way, at))).collect();
            }
            each(&Vec::from_iter(ways.into_iter().map(|items| Answer::Sequence { items, kind: SequenceKind::List })))
        }
    }
}

/// `answer` with each kind of punctuation, or with the commonest only.
fn layouts(answer: &Answer, locale: &Locale, is_thorough: bool) -> Vec<String> {
    let usual = answer.written(locale, &NumberAnswer::shortest);
    let (items, kind) = match answer {
        Answer::Number(number) => {
            let forms = number.forms().into_iter().map(|form| locale.number(form));
            return forms
                .flat_map(|form| [form.clone(), form.replace(['.', '٫'], ",")].into_iter().chain(in_thousands(form)))
                .filter(|form| answer.accepts(form))
                .collect();
        }
        Answer::Sequence { items, kind } => (items, *kind),
        _ => return vec![usual],
    };
    let comma = locale.lang.comma();
    let mut separators = vec![comma, comma.trim_end(), ", ", ",", " "];
    if kind != SequenceKind::Tuple && is_thorough {
        separators.extend([" → ", " -> ", "->", " - ", "-"]);
    }
    let to_two_places = |number: &NumberAnswer| {
        number.decimal().or_else(|| number.rounded(2).into_iter().next()).unwrap_or_else(|| number.shortest())
    };
    let written = |digits: &dyn Fn(&NumberAnswer) -> String| {
        Vec::from_iter(items.iter().map(|item| item.written(locale, digits)))
    };
    let spaced = written(&NumberAnswer::shortest);
    let tight = spaced.iter().map(|item| item.replace(", ", ",")).collect();
    let each = [spaced.clone(), tight, written(&to_two_places)];
    let joined = each.into_iter().flat_map(|items| separators.iter().map(move |between| items.join(between)));
    let mut layouts: Vec<String> = std::iter::once(usual).chain(joined).collect();
    if kind == SequenceKind::Tuple {
        layouts.extend(layouts[1..].iter().map(|bare| format!("({bare})")).collect::<Vec<_>>());
    } else if let [others @ .., last] = &spaced[..]
        && !others.is_empty()
    {
        let and = if locale.lang.script() == Script::Arabic { " و " } else { " and " };
        layouts.extend([comma, and].map(|between| [&others.join(between), and, last].concat()));
    }
    layouts
}

/// "181,440" and "181 440".
fn in_thousands(number: String) -> [String; 2] {
    let grouped = grouped(number);
    [",", " "].map(|mark| grouped.replace('\u{202F}', mark))
}
