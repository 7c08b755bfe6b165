//! Names and values in pairs, as `MALLOC_CONF` and `GODEBUG` hold them.

use super::dialect::Style;
use super::reader::Reader;
use super::split::Quoting;
use super::{Parser, Word};
use crate::error::{Error, error};
use crate::meta::Attributes;
use crate::rule::Origin;
use crate::rule::entry::{Mark, Medium};

impl Parser<'_> {
    /// Reads `a:1,b:2` or `a=1,b=2`, which the program has taken from the variable `name`. It makes
    /// no heap call while the store has room, not even for an error.
    ///
    /// Commas and white space separate the pairs. A name ends at its first `:` or `=`. A value that
    /// holds a comma or a blank needs quotes around the whole of it.
    ///
    /// ```
    /// use flagstone::Settings;
    ///
    /// flagstone::registry! {
    ///     pub Malloc: ();
    ///     /// Arenas that threads share.
    ///     pub Narenas: u32 = 1, min(1);
    ///     /// Fill freed memory.
    ///     pub Junk: bool = false;
    /// }
    ///
    /// let mut settings = Settings::<Malloc>::new();
    /// settings.parser().pairs("MALLOC_CONF", "narenas:4,junk:true")?;
    /// assert_eq!(settings.values()?.get::<Narenas>(), 4);
    ///
    /// let error = settings.parser().pairs("MALLOC_CONF", "narenas:0").unwrap_err();
    /// assert!(error.to_string().contains("variable MALLOC_CONF"));
    /// # Ok::<(), flagstone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// On the first pair that is wrong, or text that is not a pair.
    pub fn pairs(&mut self, name: impl Word, pairs: impl Word) -> Result<(), Error> {
        self.all_or_nothing(|parser| parser.read_pairs(name.as_word(), pairs.as_word()))
    }

    #[inline]
    fn read_pairs(&mut self, name: &[u8], mut rest: &[u8]) -> Result<(), Error> {
        let mark = self.named_mark(Origin::Environment, Medium::Variable, name)?;
        // What follows a secret may be more of it, until it is unmistakably another flag.
        let mut follows_secret = false;
        for number in 1.. {
            rest = &rest[rest.iter().take_while(|byte| is_separator(byte)).count()..];
            if rest.is_empty() {
                break;
            }
            let read = match cut(&mut rest) {
                Ok(pair) => self.read_pair(pair, number, mark, &mut follows_secret),
                Err(problem) => {
                    let source = self.log.written().source(mark);
                    Err(error!(BadValue, None, "{source}: pair {number} {problem}"))
                }
            };
            read.or_else(|error| self.recover(error))?;
        }
        Ok(())
    }

    fn read_pair(
        &mut self,
        pair: Pair<'_>,
        number: usize,
        mark: Mark,
        follows_secret: &mut bool,
    ) -> Result<(), Error> {
        let table = self.log.table;
        let mut reader = Reader::new(self, mark, Style::Bare);
        match table.lookup_any(pair.name) {
            Some(named) => {
                *follows_secret =
                    !named.is_retired && table.row(named.flag).has(Attributes::SECRET);
                reader.by_flag(named, None, Some(pair.value), pair.quoting)
            }
            None => {
                let is_withheld = *follows_secret;
                *follows_secret |= table.end_of_secret_name(pair.name).is_some();
                reader.unknown_pair(pair.whole, pair.name, number, is_withheld)
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Pair<'a> {
    whole: &'a [u8],
    name: &'a [u8],
    value: &'a [u8],
    quoting: Quoting,
}

fn is_separator(byte: &u8) -> bool {
    *byte == b',' || byte.is_ascii_whitespace()
}

/// Takes the first pair off `text`, or else as much as is in doubt.
#[inline]
fn cut<'a>(text: &mut &'a [u8]) -> Result<Pair<'a>, &'static str> {
    let all = *text;
    let end = all.iter().position(is_separator).unwrap_or(all.len());
    *text = &all[end..];
    let Some(sign @ 1..) = all[..end].iter().position(|byte| matches!(byte, b':' | b'=')) else {
        return Err(
            "is not `name=value` or `name:value`; a value with a comma or a blank needs quotes",
        );
    };
    let name = &all[..sign];
    let [quote @ (b'"' | b'\''), inner @ ..] = &all[sign + 1..] else {
        return Ok(Pair {
            whole: &all[..end],
            name,
            value: &all[sign + 1..end],
            quoting: Quoting::Bare,
        });
    };
    *text = &[];
    let (value, Some(after)) = crate::base::bytes::split_once(inner, *quote) else {
        return Err("has a quote that is not closed");
    };
    if !after.first().is_none_or(is_separator) {
        return Err(
            "goes on after its closing quote; put the other kind of quote around the value",
        );
    }
    *text = after;
    Ok(Pair { whole: &all[..all.len() - after.len()], name, value, quoting: Quoting::Quoted })
}
