//! `\newcommand` and its kin. A definition holds from its formula to the end of the lesson.

use std::collections::HashMap;

use super::LONGEST_FORMULA;
use super::tokens::{self, Input, Lexeme, TexFault, Token};

/// How many tokens the macros of one formula may give. It also stops a macro that calls itself.
const MOST_EXPANDED: usize = 2 * LONGEST_FORMULA;

#[derive(Debug, Clone, Default)]
pub struct Macros {
    by_name: HashMap<Box<str>, Macro>,
    definitions: Vec<String>,
    /// For each of `definitions`, its name and the macro that it replaced.
    replaced: Vec<(Box<str>, Option<Macro>)>,
}

#[derive(Debug, Clone)]
struct Macro {
    parameters: usize,
    /// With a default, the first argument is optional.
    default: Option<Vec<Token>>,
    body: Vec<Token>,
}

impl Macros {
    /// The macros that `tex` defines, which must be sound.
    pub(super) fn defined_by(tex: &str) -> Self {
        let mut macros = Self::default();
        assert!(macros.expand(tokens::inserted(tex, 0).collect()).is_ok(), "bad definitions");
        macros
    }

    /// Each definition so far, as one line of TeX.
    pub fn definitions(&self) -> &[String] {
        &self.definitions
    }

    /// Forgets all but the first `count` definitions.
    pub fn truncate(&mut self, count: usize) {
        self.definitions.truncate(count);
        for (name, earlier) in self.replaced.drain(count..).rev() {
            match earlier {
                Some(earlier) => self.by_name.insert(name, earlier),
                None => self.by_name.remove(&name),
            };
        }
    }

    /// `tokens` with their definitions taken out and recorded, and each use of a macro replaced.
    pub(super) fn expand(&mut self, tokens: Vec<Token>) -> Result<Vec<Token>, TexFault> {
        let (mut output, mut input, mut expanded) = (Vec::with_capacity(tokens.len()), Input::new(tokens), 0);
        while let Some(token) = input.take() {
            if self.define(&token, &mut input)? {
                continue;
            }
            match self.replace(&token, &mut input)? {
                Some(length) => expanded += length + 1,
                None => output.push(token.clone()),
            }
            if expanded > MOST_EXPANDED {
                return Err(token.fault("this macro calls itself, or grows too long".to_owned()));
            }
        }
        match output.first() {
            Some(first) if expanded > 0 && tokens::write(&output).text().len() > LONGEST_FORMULA => {
                Err(first.fault(format!("its macros make it longer than the limit of {LONGEST_FORMULA} bytes")))
            }
            _ => Ok(output),
        }
    }

    /// If `call` names a macro, puts its body in place of its arguments in `input`, and gives the body's length.
    pub(super) fn replace(&self, call: &Token, input: &mut Input) -> Result<Option<usize>, TexFault> {
        let Some(found) = call.command().and_then(|name| self.by_name.get(name)) else { return Ok(None) };
        input.skip_spaces();
        let here = |token: &Token| Token { at: call.at, ..token.clone() };
        let mut arguments = Vec::new();
        if let Some(default) = &found.default {
            arguments.push(input.optional().unwrap_or_else(|| default.iter().map(here).collect()));
        }
        while arguments.len() < found.parameters {
            arguments.push(input.argument(call)?);
        }
        let (mut body, mut written) = (Vec::new(), found.body.iter().peekable());
        while let Some(token) = written.next().filter(|_| body.len() <= MOST_EXPANDED) {
            let number = written.peek().filter(|_| token.is('#')).and_then(|next| next.sign()?.to_digit(10));
            match number.and_then(|number| arguments.get((number as usize).checked_sub(1)?)) {
                Some(argument) => {
                    written.next();
                    body.extend_from_slice(argument);
                }
                None => body.push(here(token)),
            }
        }
        let length = body.len();
        input.put_back(body);
        Ok(Some(length))
    }

    /// Reads a definition, if `command` starts one.
    fn define(&mut self, command: &Token, input: &mut Input) -> Result<bool, TexFault> {
        let written = command.command().unwrap_or_default();
        let kind = written.trim_end_matches('*');
        if !["newcommand", "renewcommand", "providecommand", "def", "DeclareMathOperator"].contains(&kind) {
            return Ok(false);
        }
        let malformed = || command.fault("write a definition as `\\newcommand{\\name}[1]{… #1 …}`".to_owned());
        let mut name = input.argument(command)?.into_iter().filter(|token| !token.is_space());
        let (Some(Token { lexeme: Lexeme::Command(name), .. }), None) = (name.next(), name.next()) else {
            return Err(malformed());
        };
        let mut parameters = 0;
        if let Some(count) = input.optional() {
            parameters =
                tokens::write(&count).text().trim().parse().ok().filter(|&count| count <= 9).ok_or_else(malformed)?;
        }
        while kind == "def" && input.take_if(|token| token.is('#')).is_some() {
            parameters += 1;
            input
                .take_if(|token| token.sign().and_then(|sign| sign.to_digit(10)) == Some(parameters))
                .ok_or_else(malformed)?;
        }
        let (default, mut body) = (input.optional(), input.argument(command)?);
        if body.iter().chain(default.iter().flatten()).any(|token| matches!(token.lexeme, Lexeme::Slot(_))) {
            return Err(command.fault("a macro cannot hold a `{{ value }}`; pass it as an argument".to_owned()));
        }
        if kind == "DeclareMathOperator" {
            let opening = tokens::inserted(&format!("\\operatorname{}{{", &written[kind.len()..]), command.at);
            body = opening.chain(body).chain(tokens::inserted("}", command.at)).collect();
        }
        if kind == "providecommand"
            && let Some(known) = self.by_name.get(&name)
        {
            self.record(name, known.clone());
        } else {
            self.record(name, Macro { parameters: parameters as usize, default, body });
        }
        Ok(true)
    }

    fn record(&mut self, name: Box<str>, defined: Macro) {
        let default = defined.default.as_ref().map(|default| format!("[{}]", tokens::write(default).text()));
        let (count, default, body) = (defined.parameters, default.unwrap_or_default(), tokens::write(&defined.body));
        self.definitions.push(format!("\\newcommand{{\\{name}}}[{count}]{default}{{{}}}", body.text()));
        self.replaced.push((name.clone(), self.by_name.insert(name, defined)));
    }
}
