//! The JSON in which a game says which rules to load.

use kith::{Loader, Pack, Ruleset, SkippedMod};

use super::Error;
use super::fields::Field;

#[derive(Clone)]
pub(super) struct Description {
    pack: Pack,
    pub mods: Vec<Pack>,
    pub language: Option<String>,
    spread: bool,
    game_uses: Vec<String>,
    skip_broken_mods: bool,
}

/// Where some loaded rules came from.
pub(super) struct Source {
    pub description: Description,
    pub skipped: Vec<SkippedMod>,
}

impl Description {
    pub fn read(rules: &Field) -> Result<Self, Error> {
        rules.check_keys(&["pack", "mods", "language", "spread", "game_uses", "skip_broken_mods"])?;
        Ok(Self {
            pack: rules.optional("pack", read_pack)?.unwrap_or_default(),
            mods: rules.get("mods").list("a list of packs", read_pack)?,
            language: rules.optional("language", Field::text)?.map(str::to_owned),
            spread: rules.optional("spread", Field::truth)?.unwrap_or(false),
            game_uses: rules.get("game_uses").texts()?.into_iter().map(str::to_owned).collect(),
            skip_broken_mods: rules.optional("skip_broken_mods", Field::truth)?.unwrap_or(false),
        })
    }

    /// A loader for the pack and every mod but the `skipped` ones.
    pub fn loader(&self, skipped: &[SkippedMod]) -> Loader {
        let mods = self.mods.iter().filter(|&pack| skipped.iter().all(|broken| broken.pack != *pack));
        let loader = Loader::new(self.pack.clone())
            .with_mods(mods.cloned())
            .in_language(self.language.as_deref().unwrap_or_default())
            .game_uses(&self.game_uses);
        if self.spread { loader.spread() } else { loader }
    }

    pub fn load(self) -> Result<(Ruleset, Source), kith::Diagnostics> {
        let loader = self.loader(&[]);
        let (rules, skipped) =
            if self.skip_broken_mods { loader.load_skipping_broken()? } else { (loader.load()?, Vec::new()) };
        Ok((rules, Source { description: self, skipped }))
    }
}

pub(super) fn read_pack(pack: &Field) -> Result<Pack, Error> {
    const FORMS: &str = r#"{"builtin": NAME}, {"folder": PATH} or {"name": NAME, "files": {PATH: TEXT}}"#;
    pack.object().map_err(|_| pack.mismatch(FORMS))?;
    pack.check_keys(&["builtin", "folder", "name", "files"])?;
    match (pack.given("builtin"), pack.given("folder"), pack.given("name").or(pack.given("files"))) {
        (Some(name), None, None) => {
            let names: Vec<&str> = Pack::builtin_names().collect();
            Ok(Pack::builtin(names[name.one_of(&names)?]).unwrap_or_default())
        }
        (None, Some(folder), None) => Ok(Pack::folder(folder.text()?)),
        (None, None, Some(_)) => {
            let files = pack.get("files");
            files.object()?;
            let files = files.entries()?.into_iter().map(|(path, file)| Ok((path, file.bytes()?)));
            Ok(Pack::from_files(pack.get("name").text()?, files.collect::<Result<Vec<_>, Error>>()?))
        }
        _ => Err(pack.error(&format!("must be one of {FORMS}"))),
    }
}
