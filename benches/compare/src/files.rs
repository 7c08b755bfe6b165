//! Where the project is, and where the comparison keeps what it makes.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

/// The root of the flagstone checkout.
pub fn root() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.ancestors().nth(2).expect("the package is in benches/compare")
}

/// A path under `target/compare/`, whose parent exists.
pub fn output(name: &str) -> Result<PathBuf> {
    let path = root().join("target/compare").join(name);
    fs::create_dir_all(path.parent().expect("the path has several parts"))?;
    Ok(path)
}

/// Writes a generated file. An unchanged one keeps its time stamp, so that
/// what was built from it stays fresh.
pub fn generate(name: &str, text: &str) -> Result<PathBuf> {
    let path = output(name)?;
    if !fs::read_to_string(&path).is_ok_and(|old| old == text) {
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(path)
}

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}
