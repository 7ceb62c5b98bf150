//! Compiled code on disk.
//!
//! An entry is the code followed by a hash of it, keyed by the entry's name. Entries appear by
//! rename, so runs can share the folder. Any failure here just means compiling again.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use arena_disk::{Draft, Durability};
use wasmtime::Engine;

const EXTENSION: &str = "cwasm";
/// Of a bot's own file. Such an entry is named by its hash, and is never taken for code.
const SOURCE_EXTENSION: &str = "source";

/// Where compiled code is kept.
#[derive(Clone, Debug)]
pub struct CacheFolder {
    /// Whoever can write there can run native code as this user.
    pub dir: PathBuf,
    /// Past this many MiB, the entries that were used longest ago are deleted, unless a
    /// [`Program`](crate::Program) still needs them.
    pub max_mb: u32,
}

pub(crate) struct Cache {
    dir: PathBuf,
    max_bytes: u64,
    /// Covers wasmtime's version, its settings and the CPU's features.
    engine: blake3::Hash,
    /// How many programs need each entry.
    held: Mutex<BTreeMap<PathBuf, usize>>,
}

/// Keeps this process from deleting an entry. A field of bots that is larger than the cache would
/// otherwise be compiled again and again.
pub(crate) struct Hold(Arc<Cache>, PathBuf);

impl Drop for Hold {
    fn drop(&mut self) {
        let mut held = self.0.held();
        if let Some(count @ 2..) = held.remove(&self.1) {
            held.insert(self.1.clone(), count - 1);
        }
    }
}

impl Cache {
    pub(crate) fn new(CacheFolder { dir, max_mb }: CacheFolder, engine: &Engine) -> Self {
        let mut hasher = Blake3(blake3::Hasher::new());
        (env!("CARGO_PKG_VERSION"), engine.precompile_compatibility_hash()).hash(&mut hasher);
        Self {
            dir,
            max_bytes: u64::from(max_mb) << 20,
            engine: hasher.0.finalize(),
            held: Mutex::default(),
        }
    }

    /// Here and below, `source` is the hash of a bot's file.
    pub(crate) fn hold(self: &Arc<Self>, source: blake3::Hash) -> Hold {
        let (_, path) = self.locate(source);
        *self.held().entry(path.clone()).or_default() += 1;
        Hold(self.clone(), path)
    }

    pub(crate) fn overflow_mb(&self) -> Option<u64> {
        let bytes: u64 =
            self.held().keys().flat_map(|path| path.metadata()).map(|it| it.len()).sum();
        (bytes > self.max_bytes).then(|| bytes.div_ceil(1 << 20))
    }

    fn held(&self) -> MutexGuard<'_, BTreeMap<PathBuf, usize>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn read(&self, source: blake3::Hash) -> Option<Vec<u8>> {
        let (key, path) = self.locate(source);
        let mut artifact = read_and_touch(&path)?;
        let seal = artifact.split_off(artifact.len().checked_sub(blake3::OUT_LEN)?);
        (blake3::keyed_hash(key.as_bytes(), &artifact) == *seal).then_some(artifact)
    }

    pub(crate) fn write(&self, source: blake3::Hash, artifact: &[u8]) {
        let (key, path) = self.locate(source);
        let _ =
            self.add(&path, &[artifact, blake3::keyed_hash(key.as_bytes(), artifact).as_bytes()]);
    }

    pub(crate) fn read_source(&self, hash: blake3::Hash) -> Option<Vec<u8>> {
        read_and_touch(&self.source_path(hash)).filter(|source| blake3::hash(source) == hash)
    }

    pub(crate) fn write_source(&self, source: &[u8]) {
        let _ = self.add(&self.source_path(blake3::hash(source)), &[source]);
    }

    fn source_path(&self, hash: blake3::Hash) -> PathBuf {
        self.dir.join(format!("{hash}.{SOURCE_EXTENSION}"))
    }

    fn add(&self, path: &Path, parts: &[&[u8]]) -> io::Result<()> {
        arena_disk::create_private_folder(&self.dir)?;
        let draft = Draft::new_in(&self.dir)?;
        parts.iter().try_for_each(|part| draft.file().write_all(part))?;
        draft.save(path, Durability::Unsynced)?;
        self.evict(self.max_bytes)
    }

    fn evict(&self, max_bytes: u64) -> io::Result<()> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(&self.dir)? {
            let path = entry?.path();
            if arena_disk::is_draft(&path)
                || path.extension().is_some_and(|extension| {
                    extension == EXTENSION || extension == SOURCE_EXTENSION
                })
            {
                let metadata = path.metadata()?;
                entries.push((metadata.modified()?, metadata.len(), path));
            }
        }
        entries.sort();
        let mut total = 0;
        for (_, bytes, path) in entries.iter().rev() {
            total += bytes;
            if total > max_bytes && !self.held().contains_key(path) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }

    fn locate(&self, source: blake3::Hash) -> (blake3::Hash, PathBuf) {
        let key = blake3::keyed_hash(self.engine.as_bytes(), source.as_bytes());
        (key, self.dir.join(format!("{key}.{EXTENSION}")))
    }
}

fn read_and_touch(path: &Path) -> Option<Vec<u8>> {
    let file = File::options().append(true).open(path);
    let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    fs::read(path).ok()
}

struct Blake3(blake3::Hasher);

impl Hasher for Blake3 {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|index| self.0.finalize().as_bytes()[index]))
    }
}

#[cfg(test)]
mod tests {
    use blake3::hash;

    use super::*;

    fn cache() -> (tempfile::TempDir, Cache) {
        let dir = tempfile::tempdir().unwrap();
        let cache = Cache::new(
            CacheFolder { dir: dir.path().join("code"), max_mb: 1 },
            &crate::engine::new().unwrap(),
        );
        (dir, cache)
    }

    #[test]
    fn a_damaged_or_misplaced_entry_is_a_miss() {
        let (_dir, cache) = cache();
        cache.write(hash(b"source"), b"code");
        assert_eq!(cache.read(hash(b"source")).as_deref(), Some(&b"code"[..]));

        let (path, other) = (cache.locate(hash(b"source")).1, cache.locate(hash(b"other")).1);
        fs::copy(&path, other).unwrap();
        assert_eq!(cache.read(hash(b"other")), None);
        let whole = fs::read(&path).unwrap();
        for damaged in [&whole[..5], &whole[1..], &[b"C", &whole[1..]].concat()] {
            fs::write(&path, damaged).unwrap();
            assert_eq!(cache.read(hash(b"source")), None);
        }
    }

    #[test]
    fn eviction_keeps_what_was_used_last_and_other_files() {
        let (_dir, cache) = cache();
        for source in [hash(b"a"), hash(b"b")] {
            cache.write(source, &[0; 100]);
            let file = File::options().append(true).open(cache.locate(source).1).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
        fs::write(cache.dir.join("notes.txt"), [0; 1000]).unwrap();
        cache.read(hash(b"a")).unwrap();
        cache.evict(200).unwrap();
        assert!(
            cache.read(hash(b"a")).is_some()
                && cache.read(hash(b"b")).is_none()
                && cache.dir.join("notes.txt").exists()
        );
    }
}
