//! What `flags!` and `registry!` declare, as a program sees it.

mod bounds;
mod builds;
mod choices;
mod conditions;
mod configuration;
mod constants;
mod metadata;
mod names;
mod registries;
mod releases;
mod rules;

use flagstone::{Error, Registry, Resolved, Settings};

fn try_resolve<R: Registry>(words: &str) -> Result<Resolved<R>, Error> {
    let mut settings = Settings::<R>::new();
    settings.parse_str(words)?;
    settings.resolve()
}

#[track_caller]
fn resolve<R: Registry>(words: &str) -> Resolved<R> {
    try_resolve(words).unwrap()
}

#[track_caller]
fn refusal<R: Registry>(words: &str) -> Error {
    try_resolve::<R>(words).unwrap_err()
}

fn names_in<R: Registry>() -> Vec<&'static str> {
    R::flags().map(|flag| flag.name()).collect()
}
