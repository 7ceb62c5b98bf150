//! `wasi:filesystem` over a guest's [`Files`]. A guest with none never gets a descriptor.
//!
//! `wasmtime-wasi` serves only real folders, whose dates, numbers and order differ between machines.

use bytes::Bytes;
use wasmtime::component::{Linker, LinkerInstance, Resource, ResourceType};
use wasmtime::{Result, StoreContextMut};
use wasmtime_wasi::WasiView;
use wasmtime_wasi::p2::bindings::filesystem::types::{
    Advice, DescriptorFlags, DescriptorStat, DescriptorType, DirectoryEntry, ErrorCode,
    MetadataHashValue, NewTimestamp, OpenFlags, PathFlags,
};
use wasmtime_wasi::p2::{
    DynInputStream, DynOutputStream, InputStream, Pollable, StreamError, StreamResult,
};

use crate::port::{CHUNK, Port};
use crate::preview2::VERSION;
use crate::state::{MAX_LIFTED_BYTES, State};
use crate::{Files, fees};

/// An open file or folder.
struct Descriptor(usize);
type Handle = Resource<Descriptor>;

/// A folder that is being listed, and the last name that was given.
struct Listing(usize, String);

struct Reader {
    port: Port,
    unread: Bytes,
}

/// Defines a method of a descriptor. Its body gets the state, the node and the parameters.
macro_rules! method {
    ($types:ident, $name:literal, |$state:pat_param, $node:pat_param $(, $param:ident: $type:ty)*| $body:expr) => {
        $types.func_wrap(
            concat!("[method]descriptor.", $name),
            |mut store: StoreContextMut<State>, (handle, $($param),*): (Handle, $($type),*)| {
                let $node = store.data_mut().ctx().table.get(&handle)?.0;
                let $state = store.data_mut();
                $(let _ = &$param;)*
                Ok(($body,))
            },
        )?
    };
}

pub(crate) fn add_to_linker(linker: &mut Linker<State>) -> Result<()> {
    let mut types = linker.instance(&format!("wasi:filesystem/types@{VERSION}"))?;
    add_resource::<Descriptor>(&mut types, "descriptor")?;
    add_resource::<Listing>(&mut types, "directory-entry-stream")?;
    add_reading(&mut types)?;
    add_refusals(&mut types)?;
    linker.instance(&format!("wasi:filesystem/preopens@{VERSION}"))?.func_wrap(
        "get-directories",
        |mut store: StoreContextMut<State>, ()| {
            let state = store.data_mut();
            let root =
                state.files.is_some().then(|| state.open(Descriptor(0))).and_then(Result::ok);
            Ok((Vec::from_iter(root.map(|root| (root, "/"))),))
        },
    )
}

fn add_resource<T: 'static>(types: &mut LinkerInstance<State>, name: &str) -> Result<()> {
    types.resource(name, ResourceType::host::<T>(), |mut store, number| {
        Ok(store.data_mut().ctx().table.delete(Resource::<T>::new_own(number)).map(drop)?)
    })
}

fn add_reading(types: &mut LinkerInstance<State>) -> Result<()> {
    method!(types, "get-flags", |_, _| Ok::<_, ErrorCode>(DescriptorFlags::READ));
    method!(types, "get-type", |state, node| Ok::<_, ErrorCode>(state.stat(node).type_));
    method!(types, "stat", |state, node| Ok::<_, ErrorCode>(state.stat(node)));
    method!(types, "stat-at", |state, node, how: PathFlags, path: String| {
        state.find(node, &path).map(|it| state.stat(it))
    });
    method!(types, "metadata-hash", |_, node| Ok::<_, ErrorCode>(number_of(node)));
    method!(types, "metadata-hash-at", |state, node, how: PathFlags, path: String| {
        state.find(node, &path).map(number_of)
    });
    method!(types, "is-same-object", |state, node, other: Handle| {
        state.ctx().table.get(&other)?.0 == node
    });
    method!(types, "readlink-at", |state, node, path: String| {
        state.find(node, &path).and(Err::<String, _>(ErrorCode::Invalid))
    });
    method!(types, "advise", |_, _, offset: u64, length: u64, advice: Advice| Ok::<(), ErrorCode>(
        ()
    ));
    method!(types, "open-at", |state,
                               node,
                               how: PathFlags,
                               path: String,
                               open: OpenFlags,
                               access: DescriptorFlags| {
        let changes = open.intersects(OpenFlags::CREATE | OpenFlags::TRUNCATE);
        match state.find(node, &path) {
            _ if changes || access.contains(DescriptorFlags::WRITE) => Err(ErrorCode::ReadOnly),
            Ok(found) if open.contains(OpenFlags::DIRECTORY) && state.is_file(found) => {
                Err(ErrorCode::NotDirectory)
            }
            found => found.and_then(|it| state.open(Descriptor(it))),
        }
    });
    method!(types, "read-via-stream", |state, node, offset: u64| {
        state.reader(node, offset).and_then(|it| state.open::<DynInputStream>(Box::new(it)))
    });
    method!(types, "read", |state, node, length: u64, offset: u64| {
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        state.reader(node, offset).map(|mut it| (it.take(length).to_vec(), it.unread.is_empty()))
    });
    method!(types, "read-directory", |state, node| match state.is_file(node) {
        true => Err(ErrorCode::NotDirectory),
        false => state.open(Listing(node, String::new())),
    });
    types.func_wrap(
        "[method]directory-entry-stream.read-directory-entry",
        |mut store: StoreContextMut<State>, (handle,): (Resource<Listing>,)| {
            let (files, state) = (store.data().files.clone(), store.data_mut());
            let Listing(folder, last) = state.ctx().table.get_mut(&handle)?;
            let next = files.as_ref().and_then(|it| it.after(*folder, last));
            next.iter().for_each(|(name, _)| last.clone_from(name));
            let entry = next.map(|(name, node)| DirectoryEntry {
                type_: state.stat(node).type_,
                name: name.clone(),
            });
            Ok((Ok::<_, ErrorCode>(entry),))
        },
    )
}

/// Every method that would change something.
fn add_refusals(types: &mut LinkerInstance<State>) -> Result<()> {
    macro_rules! refuse {
        ($($name:literal($($param:ident: $type:ty),*) -> $ok:ty;)*) => {$(
            method!(types, $name, |state, _ $(, $param: $type)*| {
                // As for the longest path, since it may have been given one.
                state.port.lock().meter.charge(MAX_LIFTED_BYTES, fees::BYTE_READ);
                Err::<$ok, _>(ErrorCode::ReadOnly)
            });
        )*};
    }
    refuse! {
        "write-via-stream"(offset: u64) -> Resource<DynOutputStream>;
        "append-via-stream"() -> Resource<DynOutputStream>;
        "write"(bytes: Vec<u8>, offset: u64) -> u64;
        "sync"() -> ();
        "sync-data"() -> ();
        "set-size"(size: u64) -> ();
        "set-times"(read: NewTimestamp, written: NewTimestamp) -> ();
        "set-times-at"(how: PathFlags, path: String, read: NewTimestamp, written: NewTimestamp) -> ();
        "create-directory-at"(path: String) -> ();
        "remove-directory-at"(path: String) -> ();
        "unlink-file-at"(path: String) -> ();
        "rename-at"(old: String, folder: Handle, new: String) -> ();
        "link-at"(how: PathFlags, old: String, folder: Handle, new: String) -> ();
        "symlink-at"(old: String, new: String) -> ();
    }
    Ok(())
}

impl State {
    fn files(&self) -> &Files {
        self.files.as_ref().expect("a guest with a descriptor has files")
    }

    fn is_file(&self, node: usize) -> bool {
        self.files().contents(node).is_some()
    }

    fn open<T: Send + 'static>(&mut self, resource: T) -> Result<Resource<T>, ErrorCode> {
        self.ctx().table.push(resource).map_err(|_| ErrorCode::InsufficientMemory)
    }

    fn find(&self, from: usize, path: &str) -> Result<usize, ErrorCode> {
        self.port.lock().meter.charge(path.len(), fees::BYTE_WRITTEN);
        self.files().find(from, path)
    }

    fn stat(&self, node: usize) -> DescriptorStat {
        let size = self.files().contents(node).map(|it| it.len() as u64);
        DescriptorStat {
            type_: size.map_or(DescriptorType::Directory, |_| DescriptorType::RegularFile),
            link_count: 1,
            size: size.unwrap_or(0),
            data_access_timestamp: None,
            data_modification_timestamp: None,
            status_change_timestamp: None,
        }
    }

    fn reader(&self, node: usize, offset: u64) -> Result<Reader, ErrorCode> {
        let contents = self.files().contents(node).ok_or(ErrorCode::IsDirectory)?;
        let unread = contents.slice(offset.min(contents.len() as u64) as usize..);
        Ok(Reader { port: self.port.clone(), unread })
    }
}

/// What a C library takes for the inode, of which 0 means none.
fn number_of(node: usize) -> MetadataHashValue {
    MetadataHashValue { lower: node as u64 + 1, upper: 0 }
}

impl Reader {
    fn take(&mut self, limit: usize) -> Bytes {
        let length = limit.min(CHUNK).min(self.unread.len());
        self.port.lock().meter.charge(length, fees::BYTE_READ);
        self.unread.split_to(length)
    }
}

#[async_trait::async_trait]
impl Pollable for Reader {
    async fn ready(&mut self) {}
}

impl InputStream for Reader {
    fn read(&mut self, size: usize) -> StreamResult<Bytes> {
        if self.unread.is_empty() { Err(StreamError::Closed) } else { Ok(self.take(size)) }
    }
}
