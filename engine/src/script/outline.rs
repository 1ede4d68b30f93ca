//! Where the parts of a constant are written. Rhai's parser folds literal maps, and keeps neither places nor order.

use std::iter::Peekable;

use rhai::{Engine, Position, Token};

pub struct Outline {
    /// The key that it stands under in a map.
    pub key: Option<(String, Position)>,
    pub start: Position,
    /// The values inside it, if it starts as a map or a list.
    pub parts: Vec<Outline>,
}

impl Outline {
    /// The value of the constant whose name is at `name`. The script must compile, which also bounds the nesting.
    pub fn of_constant(engine: &Engine, script: &str, name: Position) -> Option<Self> {
        let input = [script];
        // Only the parser can steer the lexer through `${...}` in a string, so the outline ends there.
        let is_end = |token: &Token| matches!(token, Token::EOF | Token::InterpolatedString(_) | Token::LexError(_));
        let tokens = engine.lex(&input).0.take_while(|(token, _)| *token != Token::EOF);
        let value = tokens.skip_while(|(_, at)| *at != name).skip(2).take_while(|(token, _)| !is_end(token));
        Self::read(&mut value.peekable(), None)
    }

    fn read(
        tokens: &mut Peekable<impl Iterator<Item = (Token, Position)>>,
        key: Option<(String, Position)>,
    ) -> Option<Self> {
        let mut outline = Self { key, start: tokens.peek()?.1, parts: Vec::new() };
        if let Some((opening, _)) = tokens.next_if(|(token, _)| matches!(token, Token::MapStart | Token::LeftBracket)) {
            while tokens.next_if(|(token, _)| closes(token)).is_none() {
                let key = if opening == Token::MapStart { read_key(tokens) } else { None };
                let Some(part) = Self::read(tokens, key) else { break };
                outline.parts.push(part);
                // Anything else means that the script is not what it seemed, and the outline stops growing.
                if tokens.next_if(|(token, _)| *token == Token::Comma).is_none()
                    && !tokens.peek().is_some_and(|(token, _)| closes(token))
                {
                    break;
                }
            }
        }
        // The rest of an expression.
        let mut depth = 0;
        let ends = |token: &Token| closes(token) || matches!(token, Token::Comma | Token::SemiColon);
        while let Some((token, _)) = tokens.next_if(|(token, _)| depth > 0 || !ends(token)) {
            let opens = matches!(
                token,
                Token::MapStart | Token::LeftBrace | Token::LeftBracket | Token::QuestionBracket | Token::LeftParen
            );
            depth += i32::from(opens) - i32::from(closes(&token));
        }
        Some(outline)
    }
}

fn closes(token: &Token) -> bool {
    matches!(token, Token::RightBrace | Token::RightBracket | Token::RightParen)
}

fn read_key(tokens: &mut impl Iterator<Item = (Token, Position)>) -> Option<(String, Position)> {
    let ((key, at), _colon) = (tokens.next()?, tokens.next()?);
    let name = match key {
        Token::StringConstant(name) => name.to_string(),
        other => other.to_string(),
    };
    Some((name, at))
}
