//! Reads the words and numbers of an answer as a student or an author writes it.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::language::ascii_digits;

macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("a valid pattern"));
        &*PATTERN
    }};
}

/// Words for a minus sign, with `|` between them.
pub const MINUS_WORDS: &str = "minus|negative|سالب|نێگهتیڤ|منفی|منهای";

/// Words that make a number, written `#`, another number or a range. They are spelt as [`fold`] leaves them.
const QUALIFIED: &str = concat!(
    r"[<>≤≥≠!√^+±×/] #|# [<>≤≥≠!^+±×*]|# (/ [a-z]|[nxπ]|pi) | (log|ln|sqrt|exp|root of) #",
    r"| (than|over|under|above|below|not|' t|except|all but|twice|double|half|half of|at most|at least|up to) #",
    r"| (\S*تر له|\S*تر از|بیش از|حداقل|حداکثر|لانی کهم|نهک|نیوهی|نصف) #",
    r"|# (k|(dozen|hundred|thousand|million|billion)s?|squared|سهد|صد|ههزار|هزار|ملیۆن|میلیون) ",
    r"|# (\S+ )?(or|at most|at least|and a half|یان|یا|نییه|نیست|و نیو|و نیم) ",
    r"| له # (\S+ )?\S+تره? ",
);

/// Folded text, with a route in the order that its arrows give.
pub struct Reading(String);

impl Reading {
    pub fn of(text: &str) -> Self {
        // Arrows do not mirror, so in Arabic script the one that points left points onward.
        let is_rtl = pattern!(r"[\u0620-\u06FF]").is_match(text);
        let backward = if is_rtl { pattern!("<-+") } else { pattern!("<-+|[←⇐⟵⬅]") };
        let folded = fold(text);
        let mut stops: Vec<&str> = backward.split(&folded).collect();
        stops.reverse();
        Self(stops.join(","))
    }

    /// Commas, arrows, brackets and dashes only separate them. Text with nothing else is one token.
    pub fn tokens(&self) -> Vec<String> {
        let tokens = tokens(&self.0);
        if tokens.is_empty() { vec![self.0.split_whitespace().collect()] } else { tokens }
    }

    /// "SAG" for S, A, G.
    pub fn letters(&self) -> Option<Vec<String>> {
        self.0.bytes().all(|letter| letter.is_ascii_lowercase()).then(|| self.0.chars().map(String::from).collect())
    }

    /// The one number of the text, unless the words beside it change its meaning.
    pub fn lone_number(&self) -> Option<String> {
        let tokens = self.number_tokens();
        let [number] = tokens.iter().filter(|token| is_number(token)).collect::<Vec<_>>()[..] else { return None };
        let words: Vec<&str> = tokens.iter().map(|token| if token == number { "#" } else { token }).collect();
        (!pattern!(QUALIFIED).is_match(&format!(" {} ", words.join(" ")))).then(|| number.clone())
    }

    pub fn is_bare_number(&self) -> bool {
        self.number_tokens().len() == 1 && !self.0.contains('=')
    }

    fn number_tokens(&self) -> Vec<String> {
        let text = pattern!(r"^(.*[^<>!])?[=≈]").replace(&self.0, "");
        let text = pattern!(&format!("(^ *-|{MINUS_WORDS}) *")).replace(&text, " -");
        let text = pattern!(r"^ *\+").replace(&text, "");
        let mixed = pattern!("(^|[^0-9.,/])([0-9]{1,6}) ([0-9]{1,2})/([0-9]{1,6})");
        let text = mixed.replace(&text, |parts: &regex::Captures<'_>| {
            let [whole, above, below] = [2, 3, 4].map(|at| parts[at].parse::<u64>().expect("a few digits"));
            format!("{}{}/{below}", &parts[1], whole * below + above)
        });
        // In a lone number, a space sets off thousands. A comma does too, or is the decimal point.
        tokens(&pattern!(r"[0-9][0-9,. ]*[0-9]").replace(&text, |digits: &regex::Captures<'_>| match &digits[0] {
            digits if pattern!(r"^[1-9][0-9]{0,2}([, ][0-9]{3})+(\.[0-9]+)?$").is_match(digits) => {
                digits.replace([',', ' '], "")
            }
            digits if pattern!("^[0-9]+,[0-9]+$").is_match(digits) => digits.replace(',', "."),
            digits => digits.to_owned(),
        }))
    }
}

/// Whether a token may stand between two items.
pub fn is_link(token: &str) -> bool {
    ["and", "then", "&", ">", "و", "پاشان", "سپس"].contains(&token)
}

fn is_number(token: &str) -> bool {
    token.ends_with(|last: char| last.is_ascii_digit())
}

/// Lower case, ASCII digits and signs, one form of each look-alike, and nothing that cannot be seen.
fn fold(text: &str) -> String {
    let text = pattern!(r"(\p{L})[²³]").replace_all(text, "$1");
    let text = pattern!(r"(\p{Nd})([¼-¾⅐-⅞])").replace_all(&text, "$1 $2");
    let text = pattern!("[¹²³⁰⁴-⁹]+").replace_all(&text, "^$0").nfkc().collect::<String>().to_lowercase();
    let text = pattern!(r"[\u064B-\u0655\p{Cf}\u0640]").replace_all(&text, "");
    let plain = |character| match character {
        'ك' => 'ک',
        'ي' | 'ى' => 'ی',
        'ھ' | 'ە' | 'ة' => 'ه',
        '،' | '٬' => ',',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '⁄' => '/',
        '‘' | '’' | '′' => '\'',
        other => other,
    };
    let text: String = ascii_digits(&text).chars().map(plain).collect();
    // A pair of quotes only separates. Any other is part of a name, as in S'.
    let text = pattern!(r"(^|[^\p{L}\p{N}'])'([^']*)'").replace_all(&text, r#"${1}"${2}""#);
    pattern!(r"∞|(?-u:\b)inf(inity)?(?-u:\b)").replace_all(text.trim(), "1e999").into_owned()
}

fn tokens(text: &str) -> Vec<String> {
    let token = pattern!(r"[-=]+>|-?([0-9]+(\.[0-9]+)?|\.[0-9]+)(e[-+]?[0-9]+)?( ?/ ?[0-9]+)?|[a-z]+|[^\P{L}a-z]+|\S");
    let separator = pattern!(r#"^([-=]+>?|[.,;؛:≈()\[\]{}"«»“”\u2190-\u21FF\u2794-\u27BF\u27F5-\u27FF\u2B05])$"#);
    let written = |found: regex::Match<'_>| {
        // Straight after an item, a dash is no minus sign.
        let is_dash = text[..found.start()].ends_with(|last: char| last.is_alphanumeric() || ")]-".contains(last));
        let token = found.as_str().strip_prefix('-').filter(|_| is_dash).unwrap_or(found.as_str()).replace(' ', "");
        pattern!("^(-?)0+([0-9])").replace(&token, "$1$2").into_owned()
    };
    token.find_iter(text).filter(|found| !separator.is_match(found.as_str())).map(written).collect()
}
