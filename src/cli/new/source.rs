//! Where a new crate gets Beigebox, which is in no registry.

use std::fmt;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

const NOWHERE: &str = "the source that this command was built from has gone, and a game needs it. \
    Say where there is a copy, with --path DIR or --git URL";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// An absolute path.
    Folder(String),
    Git {
        url: String,
        commit: Option<String>,
    },
}

impl Source {
    pub fn folder(folder: &Path) -> Result<Self, String> {
        let manifest = read_table(&folder.join("Cargo.toml"));
        let name = manifest.as_ref().and_then(|table| table.get("package")?.get("name")?.as_str());
        if name != Some("beigebox") {
            return Err(format!("{} does not hold Beigebox's Cargo.toml", folder.display()));
        }
        let path = folder.canonicalize().map(PathBuf::into_os_string).ok();
        let path = path.and_then(|path| path.into_string().ok());
        path.map(Self::Folder).ok_or(format!("Cargo cannot name the folder {}", folder.display()))
    }

    pub fn git(url: &str) -> Result<Self, String> {
        if !url.contains("://") {
            return Err(format!("{url} is not a URL: Cargo needs https://, ssh:// or file://"));
        }
        Ok(Self::Git { url: url.into(), commit: None })
    }

    pub fn of_this_command() -> Result<Self, String> {
        let command = std::env::current_exe().unwrap_or_default();
        let here = std::env::current_dir().unwrap_or_default();
        Self::find(&command, Path::new(env!("CARGO_MANIFEST_DIR")), &here).ok_or(NOWHERE.into())
    }

    /// What goes between the braces of a dependency.
    pub fn keys(&self) -> String {
        let quoted = |text: &str| Value::from(text).to_string();
        match self {
            Self::Folder(path) => format!("path = {}", quoted(path)),
            Self::Git { url, commit } => {
                let rev = commit.as_deref().map(|commit| format!(", rev = {}", quoted(commit)));
                format!("git = {}{}", quoted(url), rev.unwrap_or_default())
            }
        }
    }

    /// A repository comes first, because Cargo clears its own checkouts of one away in time.
    fn find(command: &Path, built_in: &Path, here: &Path) -> Option<Self> {
        // `cargo install` notes where each command came from, beside its bin folder.
        let record =
            command.ancestors().nth(2).and_then(|root| read_table(&root.join(".crates.toml")));
        let installed = record.as_ref().and_then(Self::installed_from_git);
        let installed = installed.filter(|source| source.is_checked_out_in(built_in));
        let mut folders = [built_in].into_iter().chain(here.ancestors());
        installed.or_else(|| folders.find_map(|folder| Self::folder(folder).ok()))
    }

    /// From a key such as `beigebox 0.1.0 (git+URL?branch=main#COMMIT)`.
    fn installed_from_git(record: &Table) -> Option<Self> {
        record.get("v1")?.as_table()?.keys().find_map(|package| {
            let (_version, origin) = package.strip_prefix("beigebox ")?.split_once(" (git+")?;
            let (url, commit) = origin.strip_suffix(')')?.rsplit_once('#')?;
            Some(Self::Git { url: url.split('?').next()?.into(), commit: Some(commit.into()) })
        })
    }

    /// Cargo names a checkout by the start of its commit.
    fn is_checked_out_in(&self, folder: &Path) -> bool {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        matches!(self, Self::Git { commit: Some(commit), .. } if commit.starts_with(&*name))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Folder(place) | Self::Git { url: place, .. }) = self;
        f.write_str(place)
    }
}

fn read_table(path: &Path) -> Option<Table> {
    let bytes = crate::host::folder::read_limited(path, 1 << 20).ok()?;
    String::from_utf8(bytes).ok()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_default_is_the_repository_then_the_build_folder_then_a_checkout_at_hand() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        for folder in ["12ab34c", "clone"].map(|name| root.join(name)) {
            fs::create_dir(&folder).unwrap();
            fs::write(folder.join("Cargo.toml"), "package.name = 'beigebox'").unwrap();
        }
        let record = "[v1]\n'beigebox 0.1.0 (git+file:///src/bb?branch=main#12ab34cd)' = []";
        fs::write(root.join(".crates.toml"), record).unwrap();
        let find = |command, built_in, here| {
            Source::find(&root.join(command), &root.join(built_in), &root.join(here))
        };
        let folder = |name| Some(Source::Folder(root.join(name).to_str().unwrap().into()));

        let installed = find("bin/beigebox", "12ab34c", "clone").unwrap();
        assert_eq!(installed.keys(), r#"git = "file:///src/bb", rev = "12ab34cd""#);
        assert_eq!(find("bin/beigebox", "clone", ""), folder("clone"));
        assert_eq!(find("a/b/beigebox", "12ab34c", "clone"), folder("12ab34c"));
        assert_eq!(find("a/b/beigebox", "gone", "clone/docs"), folder("clone"));
        assert_eq!(find("a/b/beigebox", "gone", ""), None);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_path_reads_back_from_the_manifest(path in r#"(\PC|["'\\\n]){0,20}"#) {
            let keys = Source::Folder(path.clone()).keys();
            let manifest: Table = format!("beigebox = {{ {keys} }}").parse().unwrap();
            prop_assert_eq!(manifest["beigebox"]["path"].as_str(), Some(&*path));
        }
    }
}
