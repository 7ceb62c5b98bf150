use crate::{Game, Rules};

/// A game whose entrants are not programs that run in the sandbox, but source that it runs itself.
///
/// An admitted entry plays as a seat whose one action is its assembled form.
pub trait Assembled: Rules {
    /// Of a source file.
    const EXTENSION: &'static str;
    const MAX_SOURCE_BYTES: usize;

    /// Admits untrusted `source`, in the `class` that the organiser gave it, or says why not.
    fn assemble(
        &self,
        source: &[u8],
        class: Option<&str>,
    ) -> Result<AssembledBot<<Self::Game as Game>::Action>, String>;
}

/// Admitted source. Its texts may hold any character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssembledBot<A> {
    pub action: A,
    /// Completes "It is …".
    pub summary: String,
    /// What the source calls itself.
    pub title: Option<String>,
    pub author: Option<String>,
    pub warnings: Vec<String>,
}
