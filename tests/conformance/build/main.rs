//! Writes the declarations that a user would write for the table that `FLAG_TABLE` names.

mod declarations;
mod idents;
mod table;

use serde::Deserialize;
use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::var("FLAG_TABLE").unwrap_or_else(|_| "table.json".into());
    println!("cargo::rerun-if-env-changed=FLAG_TABLE");
    println!("cargo::rerun-if-changed={path}");

    let text = fs::read_to_string(&path)?;
    let mut json = serde_json::Deserializer::from_str(&text);
    // Conditions nest to any depth.
    json.disable_recursion_limit();
    let table = table::Table::deserialize(&mut json)?;
    let writer = declarations::Writer::new(&table);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("flags.rs"), writer.declarations())?;
    fs::write(out.join("reads.rs"), writer.reads())?;
    Ok(())
}
