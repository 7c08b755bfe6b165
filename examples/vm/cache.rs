//! Code on disk. The fingerprint says whether it may be used, and a manifest says why not.

use crate::Result;
use crate::bytecode::Program;
use crate::flags::Vm;
use flagstone::{Manifest, Registry};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io::Write};

/// The place of one script in the cache.
pub struct Entry<'a> {
    folder: &'a Path,
    stem: PathBuf,
    fingerprint: u64,
}

impl<'a> Entry<'a> {
    pub fn new(folder: &'a Path, source: &str) -> Self {
        let stem = folder.join(format!("{:016x}", hash(source)));
        Self { folder, stem, fingerprint: Vm::cache_key() }
    }

    /// The stored code, or why it cannot be used.
    pub fn load(&self) -> Result<Program> {
        let code = fs::read(self.stem.with_extension("code")).or(Err("nothing stored"))?;
        let (fingerprint, checksum, program): (u64, u64, Program) =
            serde_json::from_slice(&code).or(Err("damaged"))?;
        if fingerprint != self.fingerprint {
            let stored = fs::read(self.stem.with_extension("manifest"))?;
            let manifest = Manifest::installed::<Vm>(Vm::NATIVE_CODE);
            return Err(format!("stale, {}", manifest.changes_since(&stored)?).into());
        }
        if checksum == hash(&program) { Ok(program) } else { Err("damaged".into()) }
    }

    pub fn store(&self, program: &Program) -> Result<()> {
        // With the freeze off, the script may have changed the flags that shaped its code.
        if Vm::cache_key() != self.fingerprint {
            return Err("the flags changed during the run".into());
        }
        fs::create_dir_all(self.folder)?;
        self.write("manifest", Manifest::installed::<Vm>(Vm::NATIVE_CODE).as_bytes())?;
        self.write("code", &serde_json::to_vec(&(self.fingerprint, hash(program), program))?)
    }

    /// Replaces a file in one step, so that no other run sees half of it.
    fn write(&self, extension: &str, bytes: &[u8]) -> Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(self.folder)?;
        file.write_all(bytes)?;
        file.persist(self.stem.with_extension(extension))?;
        Ok(())
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
