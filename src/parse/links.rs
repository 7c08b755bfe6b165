//! The variables that Kubernetes sets for each service, which look like a program's own when the
//! service has the program's name. For a service `vm` they are:
//!
//! ```text
//! VM_PORT=tcp://10.0.0.1:80         VM_SERVICE_HOST=10.0.0.1
//! VM_PORT_80_TCP=tcp://10.0.0.1:80  VM_SERVICE_PORT=80
//! VM_PORT_80_TCP_ADDR=10.0.0.1      VM_SERVICE_PORT_HTTP=80
//! ```
//!
//! A user may set some of those names too. The injected ones are known by agreeing with each other.

use super::variables::Variable;
use crate::base::buffer::Buffer;
use crate::error::{Error, no_room};
use crate::value::Raw;
use crate::value::list::{ItemTexts, pack};

/// The variables that may be a service's, kept until the rest of the environment has been seen.
pub(super) struct Links<'a> {
    /// A list of names and values, by turns.
    packed: &'a mut dyn Buffer<u8>,
    has_any: bool,
}

/// What a variable says about a service.
#[derive(Clone, Copy)]
enum Fact<'a> {
    /// `tcp://HOST:PORT`
    Link { host: &'a [u8], port: &'a [u8] },
    /// Its host, or one of its ports.
    Part(&'a [u8]),
}

impl<'a> Links<'a> {
    pub(super) fn new(packed: &'a mut dyn Buffer<u8>) -> Self {
        Self { packed, has_any: false }
    }

    /// Keeps `pair` and says so, if it may be a service's.
    #[inline]
    pub(super) fn hold_back(&mut self, pair: Variable<'_>) -> Result<bool, Error> {
        let Some((_, fact)) = fact(pair.variable, pair.value) else { return Ok(false) };
        self.has_any |= matches!(fact, Fact::Link { .. });
        for text in [pair.variable, pair.value] {
            pack(self.packed, |out| Ok(out.append(text)?)).map_err(|_| no_room("TEXT"))?;
        }
        Ok(true)
    }

    /// Whether any variable is a link to a service.
    pub(super) fn has_any(&self) -> bool {
        self.has_any
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let mut texts = ItemTexts(Raw::Bytes(self.packed.items()));
        core::iter::from_fn(move || texts.next().zip(texts.next()))
    }

    /// Whether `pair` comes from Kubernetes and not from a user.
    pub(super) fn is_injected(&self, pair: Variable<'_>) -> bool {
        let Some((service, own)) = fact(pair.variable, pair.value) else { return false };
        let others = self.pairs().filter_map(|(variable, value)| fact(variable, value));
        others.filter(|(other, _)| *other == service).any(|(_, other)| match (own, other) {
            (Fact::Link { host, .. }, Fact::Part(part)) => part == host,
            (Fact::Part(part), Fact::Link { host, port }) => part == host || part == port,
            _ => false,
        })
    }
}

/// The service that a variable may be about, as the start of its name, and what it says.
fn fact<'a>(variable: &'a [u8], value: &'a [u8]) -> Option<(&'a [u8], Fact<'a>)> {
    // Nearly every variable fails this, which is quicker than the searches below. Only the name of
    // a service's port can end in anything, and its value is a number.
    let may_be_one =
        matches!(variable, [.., b'T' | b'P' | b'R' | b'O']) || matches!(value, [b'0'..=b'9', ..]);
    if !may_be_one || !variable.windows(4).any(|part| part == b"PORT" || part == b"HOST") {
        return None;
    }
    let (name, value) = (str::from_utf8(variable).ok()?, str::from_utf8(value).ok()?);
    let part = Fact::Part(value.as_bytes());
    let (service, fact) =
        match (name.strip_suffix("SERVICE_HOST"), name.rsplit_once("SERVICE_PORT")) {
            (Some(service), _) => (service, part),
            (_, Some((service, _))) if is_number(value) => (service, part),
            _ => match split_at_port(name) {
                Some((service, "")) => (service, link(value)?),
                Some((service, "_ADDR" | "_PORT" | "_PROTO")) => (service, part),
                _ => (name.strip_suffix("PORT")?, link(value)?),
            },
        };
    Some((service.as_bytes(), fact))
}

/// Splits `VM_PORT_80_TCP_ADDR` into `VM_` and `_ADDR`.
fn split_at_port(name: &str) -> Option<(&str, &str)> {
    let (start, end) = ["_TCP", "_UDP", "_SCTP"].iter().find_map(|it| name.rsplit_once(it))?;
    let (service, number) = start.rsplit_once("PORT_")?;
    is_number(number).then_some((service, end))
}

pub(super) fn is_link(value: &[u8]) -> bool {
    str::from_utf8(value).ok().and_then(link).is_some()
}

fn link(value: &str) -> Option<Fact<'_>> {
    let ("tcp" | "udp" | "sctp", address) = value.split_once("://")? else { return None };
    let (host, port) = address.rsplit_once(':').filter(|(_, port)| is_number(port))?;
    Some(Fact::Link { host: host.trim_matches(['[', ']']).as_bytes(), port: port.as_bytes() })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
