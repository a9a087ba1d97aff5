//! Each layer and patch on its own, for an editor that asks what a layer wrote and what it was laid over.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::Snapshot;
use super::contents::Contents;
use super::layer::Layer;
use super::merge::merge_sections;
use crate::base::Sources;
use crate::base::diagnostic::{Report, printable};
use crate::syntax::{Entry, Node, Text};

/// One layer or one patch, with its layer syntax still in it.
pub(crate) struct Step {
    /// The name of the pack or mod that holds it.
    pub layer: String,
    pub files: RangeInclusive<u32>,
    pub sections: Vec<Entry>,
    pub game_uses: Vec<Text>,
}

/// The steps of a load, in the order they are merged.
pub(crate) struct Steps {
    /// After those that load come the patches for mods that aren't there.
    pub all: Vec<Step>,
    /// How many of them load.
    pub loaded: usize,
    /// The files of a load under the same numbers, and then those of the other patches.
    pub sources: Sources,
}

impl Steps {
    /// The tree that the first `count` steps merge to.
    pub(crate) fn merged(&self, count: usize) -> Node {
        merge_sections(self.all[..count].iter().map(|step| step.sections.clone()))
    }

    /// The place among the steps of the one that holds a file.
    pub(crate) fn position_of(&self, file: u32) -> Option<usize> {
        self.all.iter().position(|step| step.files.contains(&file))
    }
}

impl Snapshot {
    pub(crate) fn written_steps(&self) -> Steps {
        let mut sources = Sources::default();
        let report = &mut Report::recovering();
        let stack = self.stack_anyway(&mut sources, report);
        let names: BTreeSet<&str> = stack.layers.iter().map(|layer| layer.name.as_str()).collect();
        let values = &mut 0;
        let mut unloaded = Vec::new();
        for layer in &stack.layers {
            for patch in layer.patches.iter().filter(|patch| !names.contains(patch.name.as_str())) {
                let contents = Contents { name: layer.name.clone(), ..patch.clone() };
                unloaded.push(Layer::parse(&contents, values, &mut sources, report));
            }
        }
        let layers = stack.into_steps();
        let loaded = layers.len();
        let step = |Layer { name, files, sections, manifest, .. }| Step {
            layer: name,
            files,
            sections,
            game_uses: manifest.game_uses,
        };
        Steps { all: layers.into_iter().chain(unloaded).map(step).collect(), loaded, sources }
    }

    /// A copy in which each file holds what `text_of` gives for its path as shown, if it gives anything.
    pub(crate) fn with_texts(&self, text_of: &impl Fn(&str) -> Option<String>) -> Self {
        fn rewrite(contents: &mut Contents, text_of: &impl Fn(&str) -> Option<String>) {
            for file in contents.files.iter_mut().chain(&mut contents.translations.files) {
                if let Some(text) = text_of(&printable(&file.path)) {
                    file.bytes = text.into_bytes().into();
                }
            }
            contents.patches.iter_mut().for_each(|patch| rewrite(patch, text_of));
        }
        let mut copy = self.clone();
        copy.mods.iter_mut().chain([&mut copy.pack]).for_each(|contents| rewrite(contents, text_of));
        copy
    }
}
