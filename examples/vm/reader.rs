//! From text to nested lists of words. `;` starts a comment.

use crate::Result;

/// The compiler recurses into lists, so their depth is limited.
const MAX_NESTING: usize = 200;

pub enum Form {
    Word(String),
    List(Vec<Form>),
}

impl Form {
    pub fn word(&self) -> Result<&str> {
        match self {
            Self::Word(word) => Ok(word),
            Self::List(_) => Err("expected a name, and found a list".into()),
        }
    }

    /// A list's first word, and the rest of it.
    pub fn call(&self) -> Result<(&str, &[Form])> {
        match self {
            Self::List(forms) if !forms.is_empty() => Ok((forms[0].word()?, &forms[1..])),
            _ => Err("expected a list that starts with a name".into()),
        }
    }
}

pub fn read(source: &str) -> Result<Vec<Form>> {
    let spaced = source.replace('(', " ( ").replace(')', " ) ");
    let code = spaced.lines().filter_map(|line| line.split(';').next());
    let (mut outer, mut forms) = (Vec::new(), Vec::new());
    for word in code.flat_map(str::split_whitespace) {
        match word {
            "(" if outer.len() == MAX_NESTING => return Err("lists are nested too deeply".into()),
            "(" => outer.push(std::mem::take(&mut forms)),
            ")" => {
                let list = std::mem::replace(&mut forms, outer.pop().ok_or("one `)` too many")?);
                forms.push(Form::List(list));
            }
            _ => forms.push(Form::Word(word.into())),
        }
    }
    if outer.is_empty() { Ok(forms) } else { Err("a `(` is not closed".into()) }
}
