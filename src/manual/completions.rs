//! Shell completions, through clap_complete.

use super::Manual;
use super::arguments::{described, extend, negation, valued};
use crate::{Attributes, Dialect};
use clap::{ArgAction, Command, error::ErrorKind};
use std::string::String;
use std::vec::Vec;

crate::choices! {
    /// A shell to write completions for. It can be the value of a flag.
    /// [`Manual::completions`] has an example.
    pub enum Shell {
        /// Source the script, or install it under `bash-completion/completions`.
        Bash,
        /// Install the script as `_program` on the `fpath`.
        Zsh,
        /// Install the script as `program.fish` under `completions`.
        Fish,
    }
}

impl Manual<'_> {
    /// A script that completes the flags that can be set, and the arguments of `program`.
    ///
    /// ```
    /// use flagstone::manual::{Manual, Shell};
    ///
    /// flagstone::registry!(pub Vm: (flagstone::Standard));
    ///
    /// let script = Manual::of::<Vm>().completions(clap::Command::new("vm"), Shell::Fish)?;
    /// assert!(script.contains("complete -c vm -l no-freeze-flags-after-init"));
    /// # Ok::<(), clap::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `program` has an option with a flag's name, or the dialect is not GNU's: clap_complete
    /// knows no other.
    pub fn completions(self, program: Command, shell: Shell) -> Result<String, clap::Error> {
        if self.dialect != Dialect::Gnu {
            let message = "completions can be written only for flags in the GNU dialect\n";
            return Err(clap::Error::raw(ErrorKind::InvalidValue, message));
        }
        let mut arguments = Vec::new();
        for flag in self.flags().filter(|flag| !flag.has(Attributes::CONSTANT)) {
            let id = std::format!("flag {}", flag.name());
            let argument = described(clap::Arg::new(id).long(flag.name()), flag);
            if flag.kind().is_switch() {
                // Shells would offer a switch's optional value as the next word, which it is not.
                let off = negation(&argument).help(std::format!("Turn off --{}", flag.name()));
                arguments.extend([argument, off].map(|switch| switch.action(ArgAction::Count)));
            } else {
                arguments.push(valued(argument, flag));
            }
        }
        let shell = match shell {
            Shell::Bash => clap_complete::Shell::Bash,
            Shell::Zsh => clap_complete::Shell::Zsh,
            Shell::Fish => clap_complete::Shell::Fish,
        };
        let name = String::from(program.get_bin_name().unwrap_or(program.get_name()));
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut extend(program, arguments)?, name, &mut script);
        Ok(String::from_utf8_lossy(&script).into_owned())
    }
}
