//! A computed value as it reads in a sentence.

use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::language::{Digits, Lang, Locale, Wording};
use crate::search::{Datum, State, float_text};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Value {
    None,
    Bool(bool),
    /// In ASCII digits, as Python would print it.
    Number(String),
    /// A name that `names.toml` may translate, or any other text.
    Text(String),
    /// Such as a cell of a maze. It keeps its brackets and its ASCII commas.
    Tuple(Vec<Value>),
    List(Vec<Value>),
    Dict(Vec<(Value, Value)>),
    Route(Vec<Value>),
}

impl Value {
    /// Plain text in reading order.
    pub fn text(&self, locale: &Locale) -> String {
        let each = |items: &[Self]| items.iter().map(|item| item.text(locale)).collect::<Vec<_>>();
        match self {
            Self::None => "None".to_owned(),
            Self::Bool(truth) => if *truth { "True" } else { "False" }.to_owned(),
            Self::Number(number) => locale.number(number),
            Self::Text(text) => locale.name(text).to_owned(),
            Self::Tuple(items) => format!("({})", each(items).join(", ")),
            Self::List(items) => locale.list(each(items)),
            Self::Dict(pairs) => {
                locale.list(pairs.iter().map(|(key, value)| format!("{} = {}", key.text(locale), value.text(locale))))
            }
            Self::Route(stops) => locale.route(each(stops)),
        }
    }
}

/// With the names as the cell spells them.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A value takes digits, names and commas from its locale, but no wording.
        let (wording, names) = (Wording::default(), HashMap::new());
        formatter.write_str(&self.text(&Locale { lang: Lang::english(), digits: Digits::Latin, wording, names }))
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(float_text(number))
    }
}

impl From<&State> for Value {
    fn from(state: &State) -> Self {
        let number = |number: u32| Self::Number(number.to_string());
        match state {
            State::Name(name) => Self::Text(name.clone()),
            State::Cell(row, column) => Self::Tuple(vec![number(*row), number(*column)]),
            State::Board(tiles) => Self::Tuple(tiles.iter().map(|&tile| number(tile.into())).collect()),
            State::Other(datum) => datum.into(),
        }
    }
}

impl From<&Datum> for Value {
    fn from(datum: &Datum) -> Self {
        match datum {
            Datum::None => Self::None,
            Datum::Bool(truth) => Self::Bool(*truth),
            Datum::Int(_) | Datum::Float(_) => Self::Number(datum.to_string()),
            Datum::Text(text) => Self::Text(text.clone()),
            Datum::Tuple(items) => Self::Tuple(items.iter().map(Self::from).collect()),
        }
    }
}
