//! Puts the base, the pack and the mods in the order they load, and checks that they belong together.

use std::collections::{BTreeMap, BTreeSet};

use super::contents::ByteAllowance;
use super::layer::Layer;
use super::manifest::{Base, Need};
use super::pack::{DEFAULT_BASE, Pack};
use super::patches::Patch;
use crate::base::diagnostic::{DiagnosticBuilder, Report, listing};
use crate::base::limits::MAX_LOAD_BYTES;
use crate::base::{Sources, Span};
use crate::syntax::Text;

/// The layers, lowest first.
pub(super) struct Stack {
    pub layers: Vec<Layer>,
    /// How many of them are the base and the pack. The rest are mods.
    pub packs: usize,
    /// For each layer, the mods that it needs or follows, directly or through others.
    pub follows: Vec<BTreeSet<usize>>,
    /// In the order they are merged.
    pub patches: Vec<Patch>,
}

/// The built-in pack that `pack` is laid over.
pub(super) fn base_of(pack: &Layer, sources: &mut Sources, report: &mut Report) -> Option<Layer> {
    let (name, span) = match &pack.manifest.base {
        Base::None => return None,
        Base::Unstated => (DEFAULT_BASE, Span::default()),
        Base::Named(name) => (name.as_str(), name.span),
    };
    match builtin(name, span, report) {
        Ok(base) => Some(Layer::parse(&base.read(&mut ByteAllowance::new(MAX_LOAD_BYTES)), &mut 0, sources, report)),
        Err(error) => {
            error
                .help("for no base, write `base: None`; to build on a folder, load that as the pack and this as a mod");
            None
        }
    }
}

/// The built-in pack whose name is written at `span`.
pub(crate) fn builtin<'r>(name: &str, span: Span, report: &'r mut Report) -> Result<Pack, &'r mut DiagnosticBuilder> {
    Pack::builtin(name).ok_or_else(|| {
        report.error(span, format!("there is no built-in pack `{name}`")).suggest_or_list(name, Pack::builtin_names())
    })
}

impl Stack {
    /// Stacks `mods` on `packs` in the order given, but each after those that it needs or follows.
    pub(super) fn new(mut packs: Vec<Layer>, mods: Vec<Layer>, report: &mut Report) -> Self {
        let count = packs.len();
        for layer in &mods {
            check_base(layer, &packs, report);
            if let Some(name) = layer.manifest.game_uses.first() {
                report
                    .warning(name.span, format!("`game_uses` does nothing here, because `{}` is a mod", layer.name))
                    .help("only the pack says what the game depends on");
            }
        }
        check_names(&mods, report);
        packs.extend(mods);
        let layers = packs;
        let mut by_name: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, layer) in layers.iter().enumerate() {
            by_name.entry(&layer.name).or_default().push(index);
        }
        let links: Vec<_> = (0..layers.len()).map(|index| links(index, count, &layers, &by_name, report)).collect();

        let order = sort(&links, &layers, report);
        let mut place = vec![0; order.len()];
        let mut follows: Vec<BTreeSet<usize>> = Vec::new();
        for (new, &old) in order.iter().enumerate() {
            place[old] = new;
            let mut all = BTreeSet::new();
            let direct: BTreeSet<usize> = links[old].keys().map(|earlier| place[*earlier]).collect();
            // Latest first, because a later mod often brings the earlier ones with it.
            for earlier in direct.into_iter().rev() {
                if all.insert(earlier) {
                    all.extend(follows.get(earlier).into_iter().flatten());
                }
            }
            follows.push(all);
        }
        let mut layers: Vec<_> = place.into_iter().zip(layers).collect();
        layers.sort_by_key(|(place, _)| *place);
        Self {
            layers: layers.into_iter().map(|(_, layer)| layer).collect(),
            packs: count,
            follows,
            patches: Vec::new(),
        }
    }

    /// For each file, the index of its layer. A patch is part of the layer that holds it.
    pub(super) fn layers_by_file(&self) -> BTreeMap<u32, usize> {
        let patches = self.patches.iter().map(|patch| (patch.holder, &patch.layer));
        let all = self.layers.iter().enumerate().chain(patches);
        all.flat_map(|(at, layer)| layer.files.clone().map(move |file| (file, at))).collect()
    }

    /// The layers and patches in the order they are merged.
    pub(super) fn into_steps(self) -> Vec<Layer> {
        let patches = self.patches.into_iter().map(|patch| (patch.after(), patch.layer));
        let mut steps: Vec<_> = self.layers.into_iter().enumerate().chain(patches).collect();
        steps.sort_by_key(|(after, _)| *after);
        steps.into_iter().map(|(_, layer)| layer).collect()
    }
}

fn check_base(layer: &Layer, packs: &[Layer], report: &mut Report) {
    if let Base::Named(base) = &layer.manifest.base
        && let Some(pack) = packs.last()
        && !packs.iter().any(|pack| pack.name == base.as_str())
    {
        let built_in = Pack::builtin_names().filter(|_| Pack::builtin(base).is_none());
        report
            .error(base.span, format!("the mod `{}` is made for `{base}`, but the pack is `{}`", layer.name, pack.name))
            .suggest(base, packs.iter().map(|pack| pack.name.as_str()).chain(built_in.map(|name| name as &str)))
            .help(format!("load it with the pack `{base}`, or take out `base` if it suits any pack"));
    }
}

fn check_names(mods: &[Layer], report: &mut Report) {
    let mut firsts = BTreeMap::new();
    for name in mods.iter().filter_map(|layer| layer.manifest.name.as_ref()) {
        if let Some(first) = firsts.insert(name.as_str(), name.span) {
            report
                .error(name.span, format!("two mods are named `{name}`"))
                .also(first, "this is the other")
                .help("load only one of them, or give one another name");
        }
    }
}

/// The mods that must load before the layer at `index`, each with the place that says so.
fn links(
    index: usize,
    packs: usize,
    layers: &[Layer],
    by_name: &BTreeMap<&str, Vec<usize>>,
    report: &mut Report,
) -> BTreeMap<usize, Span> {
    let layer = &layers[index];
    let named = |name: &Text| by_name.get(name.as_str()).map_or(&[][..], Vec::as_slice);
    for need in &layer.manifest.needs {
        match named(&need.name).last() {
            Some(&found) => check_version(layer, need, &layers[found], report),
            None => {
                report
                    .error(
                        need.name.span,
                        format!("`{}` needs the mod `{}`, which isn't loaded", layer.name, need.name),
                    )
                    .suggest(&need.name, by_name.keys().filter(|name| **name != layer.name))
                    .help("add that mod to the mods being loaded");
            }
        }
    }
    let mut links = BTreeMap::new();
    for name in layer.manifest.needs.iter().map(|need| &need.name).chain(&layer.manifest.follows) {
        for &other in named(name).iter().filter(|&&other| other >= packs) {
            if index < packs {
                report
                    .error(name.span, format!("`{}` is the pack, so it can't load after the mod `{name}`", layer.name))
                    .help("load it as a mod as well");
            } else {
                links.entry(other).or_insert(name.span);
            }
        }
    }
    // Following a mod that isn't loaded is fine, unless it looks like a slip for one that is.
    for name in layer.manifest.follows.iter().filter(|name| named(name).is_empty()) {
        if let Some(meant) = by_name.keys().find(|other| other.eq_ignore_ascii_case(name)) {
            report.warning(name.span, format!("no mod named `{name}` is loaded")).suggest(name, [meant]);
        }
    }
    links
}

fn check_version(layer: &Layer, need: &Need, found: &Layer, report: &mut Report) {
    let Some(wanted) = &need.version else { return };
    let message = format!("`{}` needs version {wanted} of `{}`", layer.name, need.name);
    let error = match &found.manifest.version {
        Some(version) if wanted.accepts(version) => return,
        Some(version) => report
            .error(wanted.span, format!("{message}, but version {version} is loaded"))
            .also(version.span, "the version that is loaded"),
        None => report.error(wanted.span, format!("{message}, but `{}` states no version", found.shown)),
    };
    error.help(format!("any version from {wanted} will do, if it is below {}", wanted.ceiling()));
}

/// The layers in load order: a mod waits until those it follows have loaded, and otherwise the order is as given.
fn sort(links: &[BTreeMap<usize, Span>], layers: &[Layer], report: &mut Report) -> Vec<usize> {
    let mut waiting: Vec<usize> = links.iter().map(BTreeMap::len).collect();
    let mut left: BTreeSet<usize> = (0..links.len()).collect();
    let mut order = Vec::new();
    while let Some(next) = left.iter().copied().find(|&index| waiting[index] == 0) {
        left.remove(&next);
        order.push(next);
        left.iter().filter(|&&index| links[index].contains_key(&next)).for_each(|&index| waiting[index] -= 1);
    }
    // Each mod that is left waits for another that is left, so walking on must come round.
    let mut walk: Vec<(usize, Span)> = Vec::new();
    let mut at = left.first().copied();
    while let Some(index) = at {
        if let Some(start) = walk.iter().position(|(seen, _)| *seen == index) {
            report_circle(&walk[start..], layers, report);
            break;
        }
        let link = links[index].iter().find(|(other, _)| left.contains(other));
        walk.extend(link.map(|(_, span)| (index, *span)));
        at = link.map(|(other, _)| *other);
    }
    order.extend(left);
    order
}

fn report_circle(circle: &[(usize, Span)], layers: &[Layer], report: &mut Report) {
    let names = listing(circle.iter().map(|(index, _)| &layers[*index].name), "and");
    let message = match circle {
        [_] => format!("the mod {names} needs or follows itself"),
        _ => format!("the mods {names} need or follow each other in a circle"),
    };
    let error = report.error(circle[0].1, message);
    for (index, span) in &circle[1..] {
        error.also(*span, format!("`{}` loads after this", layers[*index].name));
    }
    error.help("one of them has to load first: take out one of these names");
}
