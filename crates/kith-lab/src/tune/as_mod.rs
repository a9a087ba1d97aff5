//! Writes what `tune` found as a mod.

use kith::Pack;
use kith::tooling::{printable, quote, with_overrides};

use super::{TuneReport, Tuning};
use crate::failure::Failure;
use crate::overrides::mod_text;
use crate::rules::Rules;

impl Tuning {
    /// The names and texts of the files of a mod called `name`. It goes after the mods that were loaded, and also holds
    /// what `--set` changed, since the result depends on that.
    pub fn mod_files(&self, name: &str, report: &TuneReport) -> Result<[(&'static str, String); 2], Failure> {
        let rules = self.experiment.rules();
        let plain = Rules::load(with_overrides(rules.loader().clone(), Vec::new()))?;
        let tuned = rules.overridden(&self.overrides())?;

        let mods: Vec<_> = rules.ruleset().mods().iter().map(|it| quote(&it.name)).collect();
        let follows = if mods.is_empty() { String::new() } else { format!("    follows: [{}],\n", mods.join(", ")) };
        let manifest = format!("(\n    doc: {},\n{follows})\n", quote(&report.headline));

        let lead = ["Written by `kith tune`.".to_owned(), report.setting.clone(), String::new()];
        let notes = report.lines.iter().flat_map(|line| &line.notes).cloned();
        let comments = lead.into_iter().chain(report.promises.iter().cloned()).chain(notes);
        let header: String = comments.map(|it| format!("// {}", printable(&it)).trim_end().to_owned() + "\n").collect();
        let files = [("pack.ron", manifest), ("tuning.ron", header + &mod_text(&plain, &tuned))];

        let modded = plain.loader().clone().with_mod(Pack::from_files(name, files.clone())).load()?;
        if modded.fingerprint() != tuned.ruleset().fingerprint() {
            return Err(Failure::explained(
                "a mod with these values wouldn't give the rules that were tuned",
                |error| {
                    error.help(format!(
                        "a loaded mod may follow or patch one called `{name}`; name the folder otherwise"
                    ))
                },
            ));
        }
        Ok(files)
    }
}
