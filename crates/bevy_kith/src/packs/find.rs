//! What a mod screen shows before anything is loaded: the mods in a folder, and what each says of itself.

use bevy_asset::AssetServer;
use kith::tooling::TRANSLATIONS;
use kith::{Diagnostics, PackManifest};

use super::folder::{AssetFolder, FileKind, Listing, PATCHES, is_hidden, unreadable};
use super::read::{Allowance, PackSnapshot, error};
use super::source::{PackSource, with_slashes};

impl PackSource {
    /// The mods in an asset folder, as [`Pack::find_in`](kith::Pack::find_in) finds them on disk: sorted by the names of
    /// their folders, and none if a folder on disk doesn't exist.
    ///
    /// # Errors
    /// If the folder can't be listed, as on the web.
    pub async fn find_in(folder: &str, server: &AssetServer) -> Result<Vec<Self>, Diagnostics> {
        let shown = with_slashes(folder);
        let failure = |cause: String| error(&unreadable(&shown, &cause));
        let folder = AssetFolder::open(&shown, Some(server)).map_err(failure)?;
        if folder.is_missing().await {
            return Ok(Vec::new());
        }
        let separator = if shown.is_empty() || shown.ends_with('/') { "" } else { "/" };
        let mut mods = Vec::new();
        for name in folder.list("").await.map_err(failure)?.folders {
            // A folder that can't be read is listed too, so that its error can be shown.
            if !is_hidden(&name) && folder.list(&name).await.ok().is_none_or(|listing| holds_a_mod(&listing)) {
                mods.push(Self::folder(format!("{shown}{separator}{name}")));
            }
        }
        Ok(mods)
    }

    /// Reads its `pack.ron`, as [`Pack::manifest`](kith::Pack::manifest) does.
    ///
    /// # Errors
    /// If the folder or that file can't be read, or the file has a mistake.
    pub async fn manifest(&self, server: &AssetServer) -> Result<PackManifest, Diagnostics> {
        let mut allowance = Allowance::FULL;
        let read = PackSnapshot::read(self, Some(server), &mut allowance, is_manifest).await;
        read.pack.map_err(|cause| error(&cause))?.manifest()
    }
}

fn is_manifest(path: &str) -> bool {
    path.eq_ignore_ascii_case("pack.ron")
}

fn holds_a_mod(listing: &Listing) -> bool {
    listing.files.iter().any(|name| FileKind::of(name) == FileKind::Rules)
        || listing.folders.iter().any(|name| name == PATCHES || name == TRANSLATIONS)
}
