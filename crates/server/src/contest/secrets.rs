//! Tokens and codes. They are random and long, so a fast hash is enough to store them by.

use arena_audit::commitment;

use crate::error::{Error, Result};

/// Leaves out what is easily misread, since a code is copied by hand.
const CODE_ALPHABET: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

/// 256 bits, in hexadecimal.
pub(crate) fn random() -> Result<String> {
    Ok(blake3::Hash::from(random_bytes::<32>()?).to_string())
}

/// 160 bits, after a word by which a leaked one is known.
pub(crate) fn token() -> Result<String> {
    Ok(format!("arena_{}", &random()?[..40]))
}

/// 60 bits, such as `7KQ2-MXH9-4TBC`.
pub(crate) fn invitation_code() -> Result<String> {
    let letters =
        random_bytes::<12>()?.map(|byte| char::from(CODE_ALPHABET[usize::from(byte % 32)]));
    Ok(letters.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-"))
}

/// What is stored in place of a secret. Case, and what is not a letter or digit, do not count.
pub(crate) fn digest(secret: &str) -> String {
    let plain: String = secret.chars().filter(char::is_ascii_alphanumeric).collect();
    commitment(&plain.to_ascii_lowercase())
}

fn random_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes)
        .map_err(|it| Error::host(format!("cannot get random bytes: {it}")))?;
    Ok(bytes)
}
