//! Finds the names of secret flags in other text, since what follows such a name may be its value.

use super::{Named, Spelling, Table};
use crate::base::name::split_after_last;
use crate::base::outlined;
use crate::meta::Attributes;

/// A name shorter than this must be spelt right to count, or half of all words would be near one.
const SHORTEST_WITH_A_SLIP: usize = 6;

/// The searches. Only the table of a registry with secrets leads to them, so no other links them.
pub(crate) struct SecretSearch {
    end_of_name: fn(&Table, &[u8]) -> Option<usize>,
    start_of_value: fn(&Table, &[u8]) -> Option<usize>,
}

impl SecretSearch {
    /// What flags that have these `attributes` need.
    pub(crate) const fn of(attributes: Attributes) -> Option<&'static Self> {
        match attributes.contains(Attributes::SECRET) {
            true => Some(&Self {
                end_of_name: Table::search_for_name,
                start_of_value: Table::search_for_value,
            }),
            false => None,
        }
    }
}

impl Table {
    /// Where the first name of a secret ends in text that was not understood. The name may be in any
    /// case, run into other words, and have one slip.
    pub(crate) fn end_of_secret_name(&self, text: &[u8]) -> Option<usize> {
        (self.parts.summary.secrets?.end_of_name)(self, text)
    }

    /// Where a secret's value starts in the value of another flag, as in `vm --password=x`.
    pub(crate) fn start_of_secret(&self, value: &[u8]) -> Option<usize> {
        (self.parts.summary.secrets?.start_of_value)(self, value)
    }

    fn search_for_name(&self, text: &[u8]) -> Option<usize> {
        let end_of = |name: &[u8]| {
            let may_slip = name.len() >= SHORTEST_WITH_A_SLIP;
            (0..text.len()).find_map(|at| after_name(name, &text[at..], may_slip))
        };
        let longest_rest = self.secret_names().filter_map(end_of).map(<[u8]>::len).max()?;
        Some(text.len() - longest_rest)
    }

    fn search_for_value(&self, value: &[u8]) -> Option<usize> {
        if !value.iter().any(|byte| matches!(byte, b'=' | b' ')) {
            return None;
        }
        let secret_after =
            |name: &[u8], at: usize| match (&value[..at], after_name(name, &value[at..], false)?) {
                (_, [b'=', secret @ ..] | [b' ', b'=', secret @ ..])
                | ([.., b'-' | b'.'], [b' ', secret @ ..]) => Some(secret.len()).filter(|&n| n > 0),
                _ => None,
            };
        let first_of = |name| (0..value.len()).find_map(|at| secret_after(name, at));
        Some(value.len() - self.secret_names().filter_map(first_of).max()?)
    }

    /// The names and aliases of the secrets, without their prefixes.
    fn secret_names(&self) -> impl Iterator<Item = &'static [u8]> {
        let is_secret = |&name: &_| {
            let Named { flag, is_retired, .. } = self.parts.named(name);
            !is_retired && self.row(flag).has(Attributes::SECRET)
        };
        let secrets = self.parts.names().filter(is_secret);
        outlined(
            secrets.map(|name| split_after_last(self.parts.name(name, Spelling::Dashed), b'.').1),
        )
    }
}

/// What follows `name` at the start of `text`. Case does not count, nor do the dashes in the name.
fn after_name<'a>(name: &[u8], text: &'a [u8], may_slip: bool) -> Option<&'a [u8]> {
    match (name, text) {
        ([], _) => Some(text),
        ([b'-' | b'_', name @ ..], [b'-' | b'_', text @ ..] | text) => {
            after_name(name, text, may_slip)
        }
        ([a, name @ ..], [b, text @ ..]) if a.eq_ignore_ascii_case(b) => {
            after_name(name, text, may_slip)
        }
        ([wanted, more_name @ ..], _) if may_slip => {
            let left_out = || after_name(more_name, text, false);
            let added = || after_name(name, text.get(1..)?, false);
            let replaced = || after_name(more_name, text.get(1..)?, false);
            let swapped = || {
                let pair = [*more_name.first()?, *wanted];
                after_name(&more_name[1..], after_name(&pair, text, false)?, false)
            };
            // The reading that ends soonest comes first, so that no letter of a value is taken in.
            left_out().or_else(replaced).or_else(swapped).or_else(added)
        }
        _ => None,
    }
}
