//! The comparison's own command line.

use std::{env, path::PathBuf};

use anyhow::{Context, Result};
use lexopt::prelude::*;

use crate::{
    peer,
    section::{self, Section},
};

pub struct Options {
    pub table: Option<PathBuf>,
    pub libnode: Option<PathBuf>,
    pub sections: Vec<&'static Section>,
    /// The libraries to measure.
    pub only: Vec<&'static str>,
}

impl Options {
    pub fn from_env() -> Result<Self> {
        let mut libraries = peer::ALL.map(|peer| peer.name).to_vec();
        libraries.push(peer::STD);
        let sections = [&section::ALL[..], &section::ON_REQUEST].concat();
        let section_names: Vec<_> = sections.iter().map(|section| section.name).collect();

        let mut options = Self {
            table: None,
            libnode: env::var_os("LIBNODE").map(PathBuf::from),
            sections: Vec::new(),
            only: Vec::new(),
        };
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Long("table") => options.table = Some(parser.value()?.into()),
                Long("libnode") => options.libnode = Some(parser.value()?.into()),
                Long("only") => {
                    for name in parser.value()?.string()?.split(',') {
                        options.only.push(libraries[position(name, &libraries)?]);
                    }
                }
                Short('h') | Long("help") => {
                    println!(
                        "usage: [--table PATH] [--only NAME,...] [--libnode PATH] [SECTION...]\n\
                         names: {}\nsections: {}",
                        libraries.join(", "),
                        section_names.join(", "),
                    );
                    std::process::exit(0);
                }
                Value(name) => {
                    let index = position(&name.string()?, &section_names)?;
                    options.sections.push(sections[index]);
                }
                _ => return Err(argument.unexpected().into()),
            }
        }
        if options.only.is_empty() {
            options.only = libraries;
        }
        if options.sections.is_empty() {
            options.sections = section::ALL.to_vec();
        }
        Ok(options)
    }
}

fn position(name: &str, choices: &[&str]) -> Result<usize> {
    let found = choices.iter().position(|&choice| choice == name);
    found.with_context(|| format!("`{name}` is not one of {}", choices.join(", ")))
}
