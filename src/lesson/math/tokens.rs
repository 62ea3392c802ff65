//! TeX as tokens, each of which knows its place in the lesson's file.

use crate::source::{Excerpt, Span};

/// After these, a star is part of the name.
const STARRED: [&str; 7] =
    ["operatorname", "tag", "hspace", "newcommand", "renewcommand", "providecommand", "DeclareMathOperator"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Lexeme {
    /// Without its backslash.
    Command(Box<str>),
    /// Any white space is one `' '`.
    Sign(char),
    /// The formula's value with this index.
    Slot(usize),
}

#[derive(Debug, Clone)]
pub struct Token {
    pub lexeme: Lexeme,
    pub at: usize,
}

pub struct TexFault {
    pub span: Span,
    pub message: String,
}

impl Token {
    pub fn is(&self, sign: char) -> bool {
        self.lexeme == Lexeme::Sign(sign)
    }

    pub fn is_space(&self) -> bool {
        self.is(' ')
    }

    pub fn sign(&self) -> Option<char> {
        if let Lexeme::Sign(sign) = self.lexeme { Some(sign) } else { None }
    }

    pub fn command(&self) -> Option<&str> {
        if let Lexeme::Command(name) = &self.lexeme { Some(name) } else { None }
    }

    pub fn fault(&self, message: String) -> TexFault {
        TexFault { span: self.at..self.at + 1 + self.command().map_or(0, str::len), message }
    }
}

/// Comments are dropped. `slots` are the ranges of the values, in order.
pub fn read(tex: &Excerpt, slots: &[Span]) -> Vec<Token> {
    let (text, mut tokens, mut from) = (tex.text(), Vec::<Token>::new(), 0);
    let mut slots = slots.iter().enumerate().peekable();
    while let Some(first) = text[from..].chars().next() {
        let rest = &text[from..];
        while slots.next_if(|(_, slot)| slot.start < from).is_some() {}
        // TeX would take the `%` of `50%` for a comment, and drop the rest of the line.
        let follows_number =
            || tokens.last().is_some_and(|last| matches!(last.lexeme, Lexeme::Slot(_) | Lexeme::Sign('0'..='9')));
        let (lexeme, length) = match (slots.next_if(|(_, slot)| slot.start == from), first) {
            (Some((index, slot)), _) => (Lexeme::Slot(index), slot.len()),
            (_, '\\') => {
                let name = command_name(&rest[1..]);
                (Lexeme::Command(name.replace('\n', " ").into()), 1 + name.len())
            }
            (_, '%') if follows_number() => (Lexeme::Command("%".into()), 1),
            (_, '%') => (Lexeme::Sign(' '), rest.find('\n').unwrap_or(rest.len())),
            (_, sign) => (Lexeme::Sign(if sign.is_ascii_whitespace() { ' ' } else { sign }), sign.len_utf8()),
        };
        tokens.push(Token { lexeme, at: tex.origin(from) });
        from += length;
    }
    tokens
}

fn command_name(text: &str) -> &str {
    match text.bytes().take_while(u8::is_ascii_alphabetic).count() {
        0 => &text[..text.chars().next().map_or(0, char::len_utf8)],
        letters => {
            &text[..letters + usize::from(STARRED.contains(&&text[..letters]) && text[letters..].starts_with('*'))]
        }
    }
}

/// The tokens of wana's own TeX, which stand in for what the author wrote `at` some place.
pub fn inserted(tex: &str, at: usize) -> impl Iterator<Item = Token> + use<> {
    read(&Excerpt::new(tex, 0), &[]).into_iter().map(move |token| Token { at, ..token })
}

/// A slot is written as an ellipsis.
pub fn write(tokens: &[Token]) -> Excerpt {
    let mut tex = Excerpt::default();
    for (index, Token { lexeme, at }) in tokens.iter().enumerate() {
        match lexeme {
            Lexeme::Command(name) => {
                let next = tokens.get(index + 1).and_then(Token::sign);
                let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic());
                let would_join = next.is_some_and(|next| next == '*' || (is_word && next.is_ascii_alphabetic()));
                tex.push(&["\\", name, if would_join { " " } else { "" }].concat(), *at);
            }
            Lexeme::Sign(sign) => tex.push(sign.encode_utf8(&mut [0; 4]), *at),
            Lexeme::Slot(_) => tex.push("…", *at),
        }
    }
    tex
}

/// The tokens that are still to be read. What a command stands for is put back in front of them.
pub struct Input {
    reversed: Vec<Token>,
}

impl Input {
    pub fn new(mut tokens: Vec<Token>) -> Self {
        tokens.reverse();
        Self { reversed: tokens }
    }

    pub fn take(&mut self) -> Option<Token> {
        self.reversed.pop()
    }

    pub fn take_if(&mut self, test: impl Fn(&Token) -> bool) -> Option<Token> {
        self.reversed.pop_if(|token| test(token))
    }

    /// The tokens to come, in order.
    pub fn ahead(&self) -> impl Iterator<Item = &Token> {
        self.reversed.iter().rev()
    }

    pub fn put_back(&mut self, tokens: Vec<Token>) {
        self.reversed.extend(tokens.into_iter().rev());
    }

    pub fn skip_spaces(&mut self) {
        while self.take_if(Token::is_space).is_some() {}
    }

    /// The next argument of `command`: a group without its braces, or one token.
    pub fn argument(&mut self, command: &Token) -> Result<Vec<Token>, TexFault> {
        self.skip_spaces();
        let argument = match self.take_if(|token| !token.is('}')) {
            Some(first) if first.is('{') => self.until('}'),
            only => only.map(|only| vec![only]),
        };
        let name = command.command().unwrap_or_default();
        argument.ok_or_else(|| command.fault(format!("`\\{name}` lacks an argument, or its closing brace")))
    }

    /// An argument in square brackets, if one comes next.
    pub fn optional(&mut self) -> Option<Vec<Token>> {
        self.skip_spaces();
        self.take_if(|token| token.is('['))?;
        self.until(']')
    }

    /// Takes the tokens before the first `end` outside braces, and that too.
    pub fn until(&mut self, end: char) -> Option<Vec<Token>> {
        let mut depth = 0;
        let length = self.ahead().position(|token| {
            let is_end = depth == 0 && token.is(end);
            depth += i32::from(token.is('{')) - i32::from(token.is('}'));
            is_end
        })?;
        let start = self.reversed.len() - length - 1;
        Some(self.reversed.drain(start..).skip(1).rev().collect())
    }
}
