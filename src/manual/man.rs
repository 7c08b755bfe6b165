//! A man page: clap_mangen writes what clap knows of the program, and the flags follow.

use super::Manual;
use super::facts::{RulesShown, signature};
use super::flow::printable;
use super::prose::Prose;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};
use core::fmt::Display;
use std::io::{self, Write};
use std::string::String;

impl Manual<'_> {
    /// Writes the man page of `program`, with a section FLAGS in the manual's dialect.
    ///
    /// `program` gives the name, the description, the version and any arguments of its own. It
    /// should not hold the flags already, or they are listed twice.
    ///
    /// ```
    /// flagstone::registry!(pub Vm: (flagstone::Standard));
    ///
    /// let (program, mut page) = (clap::Command::new("vm").about("runs scripts"), Vec::new());
    /// flagstone::manual::Manual::of::<Vm>().man_page(program, &mut page)?;
    /// assert!(String::from_utf8_lossy(&page).contains(".SS Processing"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn man_page(self, program: clap::Command, out: &mut dyn Write) -> io::Result<()> {
        let man = Man::new(program.clone());
        man.render_title(out)?;
        man.render_name_section(out)?;
        man.render_synopsis_section(out)?;
        man.render_description_section(out)?;
        man.render_options_section(out)?;
        out.write_all(self.flags_section().as_bytes())?;
        if program.has_subcommands() {
            man.render_subcommands_section(out)?;
        }
        if program.get_after_long_help().or(program.get_after_help()).is_some() {
            man.render_extra_section(out)?;
        }
        if program.get_long_version().or(program.get_version()).is_some() {
            man.render_version_section(out)?;
        }
        if program.get_author().is_some() {
            man.render_authors_section(out)?;
        }
        Ok(())
    }

    fn flags_section(self) -> String {
        let mut page = Roff::new();
        // A name that is hyphenated or stretched cannot be copied.
        page.control("SH", ["FLAGS"]).control("nh", []).control("ad", ["l"]);
        add_lines(&mut page, self.about);
        add_lines(&mut page, self.syntax());
        for (group, flag) in self.outline() {
            if let Some(group) = group {
                add_lines(page.control("SS", [group.name()]), Prose(group.help()));
            }
            let signature = printable(format_args!(" ({})", signature(flag)));
            page.control("TP", []);
            page.text([bold(printable(self.dialect.name(flag))), roman(signature)]);
            add_lines(&mut page, Prose(flag.help()));
            self.facts(flag, RulesShown::All, &mut |label, fact| {
                add_lines(&mut page, format_args!("{label}: {fact}"));
            });
        }
        // `roff` leaves these three, which groff would set as typographic marks.
        page.render().replace('`', r"\(ga").replace('^', r"\(ha").replace('~', r"\(ti")
    }
}

fn add_lines(page: &mut Roff, text: impl Display) {
    for line in printable(text).lines() {
        match line {
            "" => page.control("sp", []),
            _ => page.text([roman(line)]).control("br", []),
        };
    }
}
