//! Values as text, with Python's floats.

use std::fmt;
use std::sync::LazyLock;

use allocative::Allocative;
use regex::{Captures, Regex};
use rustc_hash::FxHashSet;
use starlark::starlark_simple_value;
use starlark::values::dict::DictRef;
use starlark::values::float::UnpackFloat;
use starlark::values::list::ListRef;
use starlark::values::structs::StructRef;
use starlark::values::tuple::{AllocTuple, TupleRef};
use starlark::values::{
    Heap, NoSerialize, ProvidesStaticType, StarlarkValue, UnpackValue, Value, ValueIdentity, starlark_value,
};

use super::numbers::float;
use crate::search::float_text;

/// The digits after the point of `%e` and `%f`, and all the digits of `%g`.
const PRECISION: usize = 6;

/// A value as it would be written in code.
pub fn repr(value: Value<'_>) -> String {
    let mut writer = ReprWriter { text: String::new(), open: FxHashSet::default() };
    writer.value(value);
    writer.text
}

struct ReprWriter<'v> {
    text: String,
    /// The containers that are being written, since one may hold itself.
    open: FxHashSet<ValueIdentity<'v>>,
}

impl<'v> ReprWriter<'v> {
    fn value(&mut self, value: Value<'v>) {
        if let Some(number) = float(value) {
            self.text.push_str(&float_text(number));
        } else if let Some(list) = ListRef::from_value(value) {
            self.container(value, ["[", "]"], list.iter(), Self::value);
        } else if let Some(tuple) = TupleRef::from_value(value) {
            self.container(value, ["(", if tuple.len() == 1 { ",)" } else { ")" }], tuple.iter(), Self::value);
        } else if let Some(dict) = DictRef::from_value(value) {
            self.container(value, ["{", "}"], dict.iter(), |writer, (key, item)| {
                writer.value(key);
                writer.text.push_str(": ");
                writer.value(item);
            });
        } else if let Some(fields) = StructRef::from_value(value) {
            self.container(value, ["struct(", ")"], fields.iter(), |writer, (name, item)| {
                writer.text.extend([name.as_str(), "="]);
                writer.value(item);
            });
        } else if let Some(items) = set_items(value) {
            self.container(value, if items.is_empty() { ["set(", ")"] } else { ["{", "}"] }, items, Self::value);
        } else {
            let text = readable(value.to_repr());
            let starts_at_0 = value.get_type() == "range" && !text.contains(',');
            self.text.push_str(&if starts_at_0 { text.replace('(', "(0, ") } else { text });
        }
    }

    fn container<T>(
        &mut self,
        value: Value<'v>,
        ends: [&str; 2],
        items: impl IntoIterator<Item = T>,
        write: fn(&mut Self, T),
    ) {
        self.text.push_str(ends[0]);
        if self.open.insert(value.identity()) {
            for (place, item) in items.into_iter().enumerate() {
                self.text.push_str(if place == 0 { "" } else { ", " });
                write(self, item);
            }
            self.open.remove(&value.identity());
        } else {
            self.text.push_str("...");
        }
        self.text.push_str(ends[1]);
    }
}

fn set_items<'v>(value: Value<'v>) -> Option<Vec<Value<'v>>> {
    (value.get_type() == "set").then(|| {
        Heap::temp(|unused| {
            // SAFETY: Starlark has no other way to read a set. Its iterator allocates nothing on the heap that it is given.
            let unused = unsafe { std::mem::transmute::<Heap<'_>, Heap<'v>>(unused) };
            value.iterate(unused).into_iter().flatten().collect()
        })
    })
}

/// Starlark escapes every mark and sign beyond ASCII, such as `،` and `→`. Python escapes only what cannot be seen.
fn readable(repr: String) -> String {
    static ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\(?:\\|x([0-9a-f]{2})|u([0-9a-f]{4})|U([0-9a-f]{8}))").expect("valid"));
    static VISIBLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[\p{M}\p{P}\p{S}]").expect("valid"));
    if !repr.contains('\\') {
        return repr;
    }
    let unescape = |escape: &Captures<'_>| {
        let digits = escape.iter().skip(1).flatten().next();
        let character = digits.and_then(|digits| char::from_u32(u32::from_str_radix(digits.as_str(), 16).ok()?));
        character.map(String::from).filter(|text| VISIBLE.is_match(text)).unwrap_or_else(|| escape[0].to_owned())
    };
    ESCAPE.replace_all(&repr, unescape).into_owned()
}

/// Text that Starlark writes as it stands, with or without `!r`.
#[derive(Debug, ProvidesStaticType, NoSerialize, Allocative)]
struct Verbatim(String);

starlark_simple_value!(Verbatim);

impl fmt::Display for Verbatim {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[starlark_value(type = "verbatim")]
impl<'v> StarlarkValue<'v> for Verbatim {}

/// What to hand to Starlark's formatting in the place of `value`.
pub fn shown<'v>(value: Value<'v>, heap: Heap<'v>) -> Value<'v> {
    if value.unpack_str().is_some() || value.unpack_i32().is_some() { value } else { shown_as_code(value, heap) }
}

/// The same for `!r`.
pub fn shown_as_code<'v>(value: Value<'v>, heap: Heap<'v>) -> Value<'v> {
    heap.alloc(Verbatim(repr(value)))
}

/// `format % values`. This writes the floats, and leaves the rest and every error to Starlark.
pub fn interpolate<'v>(format: &str, values: Value<'v>, heap: Heap<'v>) -> starlark::Result<Value<'v>> {
    let mut values = TupleRef::from_value(values).map_or_else(|| vec![values], |tuple| tuple.content().to_vec());
    let (mut plain, mut signs, mut unused) = (String::new(), format.chars(), values.iter_mut());
    while let Some(sign) = signs.next() {
        plain.push(sign);
        let Some(mut conversion) = (sign == '%').then(|| signs.next()).flatten() else { continue };
        if let Some(value) = (conversion != '%').then(|| unused.next()).flatten() {
            let text = match (conversion, UnpackFloat::unpack_value(*value)) {
                ('s', _) if value.unpack_str().is_some() => None,
                ('s' | 'r', _) => Some(repr(*value)),
                ('e' | 'f' | 'g', Ok(Some(number))) => Some(float_as(conversion, number.0)),
                ('E' | 'F' | 'G', Ok(Some(number))) => {
                    Some(float_as(conversion.to_ascii_lowercase(), number.0).to_uppercase())
                }
                _ => None,
            };
            if let Some(text) = text {
                (*value, conversion) = (heap.alloc(text), 's');
            }
        }
        plain.push(conversion);
    }
    heap.alloc(plain).percent(heap.alloc(AllocTuple(values)), heap)
}

fn float_as(conversion: char, number: f64) -> String {
    let scientific = |places: usize| {
        let text = format!("{number:.places$e}");
        let (digits, exponent) = text.split_once('e')?;
        Some((digits.to_owned(), exponent.parse::<i32>().ok()?))
    };
    let trimmed = |text: String| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').to_owned() } else { text }
    };
    match (conversion, scientific(PRECISION - usize::from(conversion == 'g'))) {
        (_, None) => float_text(number),
        ('f', _) => format!("{number:.PRECISION$}"),
        ('e', Some((digits, exponent))) => format!("{digits}e{exponent:+03}"),
        (_, Some((_, exponent @ -4..6))) => trimmed(format!("{number:.*}", (PRECISION as i32 - 1 - exponent) as usize)),
        (_, Some((digits, exponent))) => format!("{}e{exponent:+03}", trimmed(digits)),
    }
}
