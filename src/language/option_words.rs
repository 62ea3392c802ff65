//! Options of a quiz that speak of the other options, such as "None of the above".

use std::sync::LazyLock;

use regex::Regex;

const ENGLISH: &str = concat!(
    r"\b(of|all|than|as|see) the (\w+ )?(above|below|preceding|previous|foregoing)( (options?|answers?|choices?))?\b",
    r"|\b(all|none|both|neither|either|any|each) (of )?(these|those|them|above|the others|(these|those|the) (\w+ )?(options|answers|choices))",
    r"( (is|are) \w+)?$",
    r"|\b(options?|answers?|choices?|ones) (above|below)\b",
    r"|^(all|none|both|neither|either)( one| are (right|correct|true|wrong|false)| is (right|correct|true))?$",
    r"|^(other|something else)$",
);
/// In the letters that [`plain`] leaves.
const SORANI: &str = concat!(
    r"(هیچ|ههموو|ههردوو|گشت).*(سهرهوه|خوارهوه|پێشوو)",
    r"|^(هیچ ?(کام|یهک)\w*|هیچیان|ههموویان|ههمووی|ههردووکیان|ههردووک|گشتیان|هیچ|ههموو)",
    r"( له ?(مانه|وانه)| لهم \w+| له وهڵامهکان)?( (ڕاست|دروست|ههڵه)\w*( نییه| نین)?| نا)?$",
    r"|^ههموو (ئهمانه|ئهوانه|وهڵامهکان|بژاردهکان)",
);
const PERSIAN: &str = concat!(
    r"(هیچ|همه|تمام|هر ?دو).*(بالا|فوق|قبلی?)$",
    r"|^(هیچ ?(کدام|یک)|همه ?ی?|تمامی?|هر ?(دو|سه))",
    r"(( از)?( این)? (موارد|مورد|گزینه\w*( ها)?|این ?ها|آن ?ها)( بالا| فوق)?)?( (درست|صحیح)\w*( \w+)?)?$",
);

/// Whether the meaning of an option depends on its place among the others.
pub fn refers_to_other_options(label: &str) -> bool {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&[ENGLISH, SORANI, PERSIAN].join("|").replace(r"\b", r"(?-u:\b)").replace(r"\w", r"\S"))
            .expect("valid")
    });
    PATTERN.is_match(&plain(label))
}

/// The words in lower case, with one form of each look-alike letter.
fn plain(label: &str) -> String {
    let letter = |character: char| match character {
        'ك' => Some('ک'),
        'ي' | 'ى' => Some('ی'),
        'ھ' | 'ە' | 'ة' | 'ۀ' => Some('ه'),
        '\u{200C}' | '\u{640}' | '\u{64B}'..='\u{655}' => None,
        _ => Some(if character.is_alphanumeric() { character } else { ' ' }),
    };
    label.to_lowercase().chars().filter_map(letter).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}
