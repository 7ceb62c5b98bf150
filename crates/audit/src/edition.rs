//! The editions of a site's pages that releases have written.

use std::path::Path;

use crate::Problem;
use crate::files::{as_written, read_if_within};

/// Far more than any asset takes.
const MAX_ASSET_BYTES: u64 = 64 << 20;

/// Pages that this build cannot write again, and so checks in other ways.
pub(crate) struct Edition {
    /// As `audit.json` has them. Editions whose assets are the same share an entry.
    ids: &'static [&'static str],
    /// Each asset's path, and its BLAKE3 hash. That of text is taken without carriage returns.
    pub assets: &'static [(&'static str, &'static str)],
}

const RELEASED: &[Edition] = &[
    Edition {
        ids: &["6ae082f8e341ec34", "b580d941b6ca8fea"],
        assets: &[
            (
                "assets/engine.wasm",
                "9f6b8204e832b965f096d3e3934534d080fd5f0f71af4ec6ce31f9a1eca498cc",
            ),
            ("assets/site.css", "42ece50f1baf255609a1ea53306b96a39559114bcab1dba4ecc67163be5f7b16"),
            (
                "assets/viewer.css",
                "47ca47e3a1990f60b74b7f4ba318808cb68909c5328d7f4fa9241068facac95c",
            ),
            (
                "assets/viewer.js",
                "f636cc191312a3a677e3c65102cbd2357d557224e77c6b5471b2b2be9a5c025a",
            ),
        ],
    },
    Edition {
        ids: &["57ee9a5775383c85"],
        assets: &[
            (
                "assets/engine.wasm",
                "fed37c1f7a9b9b580f222ab117afe2c9e18321111295e0bd62564effca7c658d",
            ),
            ("assets/site.css", "2cd9388359913c03ebd1622e4941d10d68778a046add8fc60dfa844ebb0d4852"),
            (
                "assets/viewer.css",
                "f5702e018605cb1a883bb173bad787cb97c3e4fd9f2b610be7fe8003f1a0a9ca",
            ),
            (
                "assets/viewer.js",
                "18b6b090a8ed5919ad939c296e5e2048e955dd52198fa3051ad19614230fd2c3",
            ),
        ],
    },
];

impl Edition {
    pub(crate) fn released(id: &str) -> Option<&'static Self> {
        RELEASED.iter().find(|it| it.ids.contains(&id))
    }

    /// Names each of its assets that the site in `dir` does not have.
    pub(crate) fn check_assets(&self, dir: &Path) -> Vec<Problem> {
        let check = |&(name, hash): &(&str, &str)| {
            let (path, is_text) = (dir.join(name), !name.ends_with(".wasm"));
            let found = read_if_within(&path, MAX_ASSET_BYTES)
                .map(|it| if is_text { as_written(&it) } else { it });
            let problem = if path.exists() {
                "it is not the file that arena released"
            } else {
                "it is missing"
            };
            found
                .is_none_or(|it| blake3::hash(&it).to_string() != hash)
                .then(|| Problem::new(path, problem))
        };
        self.assets.iter().filter_map(check).collect()
    }
}
