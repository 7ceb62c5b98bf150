//! A folder in memory, which a guest may read.

use std::collections::BTreeMap;
use std::ops::Bound;

use bytes::Bytes;
use wasmtime_wasi::p2::bindings::filesystem::types::ErrorCode;

/// The files that a component finds under `/`. They never change, and have no dates and no links.
pub struct Files {
    /// The root is the first.
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Node {
    parent: usize,
    /// `None` for a folder.
    contents: Option<Bytes>,
    children: BTreeMap<String, usize>,
}

/// From paths with `/` between their parts. Each brings the folders that it lies in.
impl FromIterator<(String, Bytes)> for Files {
    fn from_iter<I: IntoIterator<Item = (String, Bytes)>>(files: I) -> Self {
        let mut nodes = vec![Node::default()];
        for (path, contents) in files {
            let file = path.split('/').fold(0, |parent, name| {
                let new = nodes.len();
                let child = *nodes[parent].children.entry(name.to_owned()).or_insert(new);
                nodes.extend((child == new).then(|| Node { parent, ..Node::default() }));
                child
            });
            nodes[file].contents = Some(contents);
        }
        Self { nodes }
    }
}

impl Files {
    /// Of all the files together.
    pub fn bytes(&self) -> u64 {
        self.nodes.iter().flat_map(|it| &it.contents).map(|it| it.len() as u64).sum()
    }

    /// `None` for a folder.
    pub(crate) fn contents(&self, node: usize) -> Option<&Bytes> {
        self.nodes[node].contents.as_ref()
    }

    /// The root is its own parent, so no path leads out.
    pub(crate) fn find(&self, from: usize, path: &str) -> Result<usize, ErrorCode> {
        path.split('/').try_fold(from, |index, name| {
            let node = &self.nodes[index];
            match name {
                _ if node.contents.is_some() => Err(ErrorCode::NotDirectory),
                "" | "." => Ok(index),
                ".." => Ok(node.parent),
                _ => node.children.get(name).copied().ok_or(ErrorCode::NoEntry),
            }
        })
    }

    /// What follows `name` in `folder`, in order of name.
    pub(crate) fn after(&self, folder: usize, name: &str) -> Option<(&String, usize)> {
        let later = (Bound::Excluded(name), Bound::Unbounded);
        let (name, &node) = self.nodes[folder].children.range::<str, _>(later).next()?;
        Some((name, node))
    }
}
