//! Converts between URIs and paths.

use std::path::{Component, Path, PathBuf};

/// The path of a `file:` URI.
pub(crate) fn to_path(uri: &lsp::Uri) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file").map(|path| normalize(&path))
}

pub(crate) fn to_uri(path: &Path) -> Option<lsp::Uri> {
    lsp::Uri::from_file_path(path).ok()
}

/// An absolute path without `.` and `..`. Links are not followed, so that the editor knows the path as its own.
pub(crate) fn normalize(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            Component::CurDir => {}
            // Editors differ on the case of a drive's letter.
            Component::Prefix(drive) if drive.as_os_str().len() == 2 => {
                plain.push(drive.as_os_str().to_ascii_uppercase());
            }
            _ => plain.push(part),
        }
    }
    plain
}

/// The last part of a path, or nothing for a root.
pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether the last part of a path is `name`, in any case.
pub(crate) fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::{to_path, to_uri};

    fn path(uri: &str) -> Option<String> {
        let path = to_path(&uri.parse().unwrap())?;
        assert_eq!(to_path(&to_uri(&path).unwrap()).as_ref(), Some(&path));
        Some(path.display().to_string())
    }

    #[test]
    fn other_schemes_have_no_path() {
        assert_eq!(["git:/c:/a.ron", "untitled:Untitled-1"].map(path), [None, None]);
    }

    #[test]
    #[cfg(unix)]
    fn escapes_are_decoded() {
        assert_eq!(path("file:///my%20mod/%C3%A9%23%25/../%F0%9F%98%80%23.ron").unwrap(), "/my mod/😀#.ron");
    }

    #[test]
    #[cfg(windows)]
    fn drives_have_one_spelling_and_shares_keep_their_server() {
        for uri in ["file:///c%3A/my%20mod/a.ron", "file:///C:/my%20mod/a.ron", "file:///c:/my mod/a.ron"] {
            assert_eq!(path(uri).unwrap(), r"C:\my mod\a.ron");
        }
        assert_eq!(path("file://server/share/a.ron").unwrap(), r"\\server\share\a.ron");
    }
}
