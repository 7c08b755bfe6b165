//! How const data mentions a flag: in a rule, a preset or a family of features.

/// Names a flag in const data. It is [`Flag::ID`](crate::Flag::ID).
/// See [`Feature`](crate::Feature) for an example.
#[derive(Clone, Copy, Debug)]
pub struct FlagId {
    pub(crate) group: u64,
    pub(crate) index: usize,
    pub(crate) ident: &'static str,
}
