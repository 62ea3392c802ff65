//! A number as an answer: which numbers are near enough, and how it is best written.

use indexmap::IndexSet;
use serde::Serialize;

use crate::search::{Cost, float_text};

/// What a few operations on floats may have added to a number, as a share of its size.
const FLOAT_ERROR: f64 = 1e-13;
/// A rounded answer needs at least this many decimal places.
const FEWEST_PLACES: usize = 2;
/// The most decimal places that are listed for a grader that cannot round.
const MOST_LISTED_PLACES: usize = 10;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct NumberAnswer {
    /// As Python prints it.
    pub digits: String,
    /// How far off an answer may be. It takes the place of the rule for rounding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
}

impl NumberAnswer {
    pub fn value(&self) -> f64 {
        self.digits.parse().unwrap_or(f64::NAN)
    }

    /// Whether a token is this number, a fraction that equals it, or the number correctly rounded.
    pub(super) fn accepts(&self, token: &str) -> bool {
        if self.tolerance.is_none() && is_whole(token) && is_whole(&self.digits) {
            return token == self.digits;
        }
        let Some((given, places)) = parse(token) else { return false };
        let rounding = places.filter(|&places| places >= FEWEST_PLACES as i32 && given != 0.0);
        let allowed = self.tolerance.or(rounding.map(|places| 0.5 * 10_f64.powf(-f64::from(places)))).unwrap_or(0.0);
        let value = self.value();
        given == value || (value.is_finite() && (given - value).abs() <= allowed + value.abs() * FLOAT_ERROR)
    }

    /// The number as a decimal that ends, without the float's error: `0.3` for `0.1 + 0.2`, and `5` for `10 / 2`.
    pub fn decimal(&self) -> Option<String> {
        let value = self.value();
        if is_whole(&self.digits) || !value.is_finite() {
            return Some(self.digits.replace("inf", "∞"));
        }
        let with_digits = |count: usize| format!("{value:.*e}", count - 1).parse::<f64>().ok();
        let tidy = with_digits(10).filter(|tidy| (tidy - value).abs() <= value.abs() * FLOAT_ERROR);
        let tidy = tidy.or(with_digits(14).filter(|&written| written == value))? + 0.0;
        Some(if tidy == 0.0 || (1e-9..1e16).contains(&tidy.abs()) { tidy.to_string() } else { float_text(tidy) })
    }

    /// Such as `10/3`, if the number is a simple fraction and not whole.
    pub fn fraction(&self) -> Option<String> {
        let (above, below) = Cost::from_f64(self.value())?.fraction().filter(|&(_, below)| below > 1)?;
        Some(format!("{above}/{below}")).filter(|fraction| self.accepts(fraction))
    }

    pub(super) fn needs_rounding(&self) -> bool {
        self.decimal().is_none() && self.tolerance.is_none()
    }

    /// The number correctly rounded to so many places: two ways, if it lies halfway.
    pub fn rounded(&self, places: usize) -> Vec<String> {
        let nudged =
            [0.0, -FLOAT_ERROR, FLOAT_ERROR].map(|nudge| format!("{:.places$}", self.value() * (1.0 + nudge / 2.0)));
        IndexSet::from(nudged).into_iter().filter(|text| self.accepts(text)).collect()
    }

    /// The shortest accepted decimal with four digits or more.
    fn approximation(&self) -> String {
        let places = (3.0 - self.value().abs().log10().floor()).max(FEWEST_PLACES as f64) as usize;
        (places..=20).find_map(|places| self.rounded(places).into_iter().next()).unwrap_or_else(|| self.digits.clone())
    }

    /// The best form that is accepted.
    pub fn shortest(&self) -> String {
        self.decimal().or_else(|| self.fraction()).unwrap_or_else(|| self.approximation())
    }

    pub(super) fn key(&self) -> String {
        let key = self.decimal().unwrap_or_else(|| {
            format!("{}≈ {}", self.fraction().map(|fraction| fraction + " ").unwrap_or_default(), self.approximation())
        });
        self.tolerance
            .filter(|&tolerance| tolerance > 0.0)
            .map_or(key.clone(), |tolerance| format!("{key} ± {tolerance}"))
    }

    /// The accepted forms, the best first, for a grader that can only compare with a list.
    pub fn forms(&self) -> Vec<String> {
        let decimal = self.decimal();
        let most_places = match decimal.as_deref().map(|decimal| parse(decimal).and_then(|(_, places)| places)) {
            Some(None | Some(..=0)) => 0,
            Some(Some(places)) => (places as usize).clamp(FEWEST_PLACES, MOST_LISTED_PLACES),
            None => MOST_LISTED_PLACES,
        };
        let roundings = (FEWEST_PLACES..=most_places).flat_map(|places| self.rounded(places));
        let forms = [self.shortest()].into_iter().chain(self.fraction()).chain(roundings).chain([self.digits.clone()]);
        forms.collect::<IndexSet<_>>().into_iter().collect()
    }
}

fn is_whole(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit())
}

/// The value of a token, and its decimal places unless it is a fraction.
fn parse(token: &str) -> Option<(f64, Option<i32>)> {
    if !token.ends_with(|last: char| last.is_ascii_digit()) {
        return None;
    }
    if let Some((above, below)) = token.split_once('/') {
        return Some((above.parse::<f64>().ok()? / below.parse::<f64>().ok()?, None));
    }
    let (digits, exponent) = token.split_once('e').unwrap_or((token, "0"));
    let places = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32);
    Some((token.parse().ok()?, Some(places.saturating_sub(exponent.parse().ok()?))))
}
