//! Checked rules made ready to run: an optimised copy of them, and what the simulation needs to know in advance.

pub(crate) mod bindings;
pub(crate) mod bounded;
pub(crate) mod compiled;
pub(crate) mod fingerprint;
mod formula_digest;
mod known;
mod lets;
mod linked;
mod loops;
pub(crate) mod mood_summary;
mod mutuals;
mod optimise;
pub(crate) mod plan;
mod rewrite;
pub(crate) mod stored_name;
pub(crate) mod tier_facts;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::bindings::NameBindings;
use self::bounded::Bounded;
use self::mood_summary::MoodSummary;
use self::plan::RulePlan;
use self::tier_facts::TierFacts;
use crate::ir::{BondFlag, Defined, Definitions, EventDef, Op, Reaction, Slot, Trigger};

#[derive(Debug)]
pub(crate) struct Program {
    /// Gives the same results as the rules as written, bit for bit, and has the same indices.
    pub defs: Definitions,
    /// One for each rule.
    pub rules: Vec<RulePlan>,
    pub events: Vec<EventPlan>,
    /// The rules that have a period, in order.
    pub periodic: Vec<usize>,
    /// The rules that react to each change, in order.
    pub reactions: BTreeMap<Reaction, Vec<usize>>,
    pub tiers: TierFacts,
    pub bindings: BTreeMap<Arc<str>, NameBindings>,
    /// The flags of which each owner's bonds are counted.
    pub counted_flags: Vec<BondFlag>,
    /// The stored affixes and tiers whose members are listed from an index, ascending.
    pub linked: Vec<Slot>,
    pub bounded: Bounded,
    /// The scores that have both a standing part and tiers.
    pub standing_tiers: Vec<usize>,
    /// The period and index of each score whose tiers are refitted as time passes.
    pub refits: Vec<(u64, usize)>,
    /// How many slots `Op::Shared` uses.
    pub shared: usize,
    pub exempt_affixes: Vec<usize>,
    /// The moods whose worth a summary doesn't settle.
    pub unsteady_moods: MoodSummary,
    pub has_fading_memories: bool,
    /// A digest of all that is mutual, or 0 where nothing is.
    pub mutuals: u64,
    /// Whether passes may take any short cut. The reference that tests compare against takes none.
    pub is_optimised: bool,
}

#[derive(Debug)]
pub(crate) struct EventPlan {
    pub plan: RulePlan,
    /// The rules that it triggers, in order.
    pub listeners: Vec<usize>,
    /// Whether its firings are stamped for the world, for each character, and for the first two as a pair.
    pub stamps: [bool; 3],
    /// Whether it or a listener rolls dice, so that its firings within a tick must be told apart.
    pub rolls: bool,
}

impl Program {
    pub fn new(written: &Definitions) -> Self {
        let (defs, found) = optimise::optimise(written);
        let linked = linked::linked_slots(written);
        Self { counted_flags: found.counted_flags, shared: found.shared, linked, ..Self::plan(written, defs, true) }
    }

    /// The rules as written, walked one row at a time.
    #[cfg(test)]
    pub fn reference(written: &Definitions) -> Self {
        Self::plan(written, written.clone(), false)
    }

    fn plan(written: &Definitions, defs: Definitions, is_optimised: bool) -> Self {
        let plan_event = |(event, as_written): (&Defined<EventDef>, &EventDef)| EventPlan {
            plan: RulePlan::of_event(event),
            listeners: Vec::new(),
            stamps: cooldown_stamps(&event.def),
            rolls: plan::rolls_dice(written, None, &as_written.effects),
        };
        let mut events: Vec<EventPlan> =
            defs.events.iter().zip(written.events.iter().map(|event| &event.def)).map(plan_event).collect();
        let (mut periodic, mut reactions) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (index, rule) in written.rules.iter().map(|rule| &rule.def).enumerate() {
            match rule.trigger {
                Trigger::Every(..) => periodic.push(index),
                Trigger::Change(reaction) => reactions.entry(reaction).or_default().push(index),
                Trigger::Event(event) => {
                    events[event].listeners.push(index);
                    events[event].rolls |= plan::rolls_dice(written, rule.condition.as_ref(), &rule.effects);
                }
            }
        }
        written.visit_exprs(&mut |expr| {
            if let Op::Since(asked, owner) = &expr.op {
                let characters = owner.characters().count();
                asked.iter().for_each(|&event| events[event].stamps[characters] = true);
            }
        });
        let plain_moods = defs.moods.iter().all(|mood| mood.def.factors.is_empty());
        let bounded = Bounded::new(&defs);
        let tiered = || defs.scores.iter().map(|it| &it.def).enumerate().filter(|(_, score)| !score.tiers.is_empty());
        Self {
            rules: defs.rules.iter().map(|rule| RulePlan::of_rule(&defs, &bounded, rule, plain_moods)).collect(),
            bounded,
            linked: Vec::new(),
            standing_tiers: tiered().filter(|(_, score)| !score.standing.is_empty()).map(|(index, _)| index).collect(),
            refits: tiered().filter_map(|(index, score)| Some((score.every?, index))).collect(),
            events,
            periodic,
            reactions,
            tiers: TierFacts::new(written),
            bindings: bindings::collect(&defs),
            counted_flags: Vec::new(),
            shared: 0,
            exempt_affixes: (0..defs.affixes.len()).filter(|&affix| defs.affixes[affix].def.exempt_from_cap).collect(),
            unsteady_moods: unsteady_moods(&defs),
            has_fading_memories: defs.memories.iter().any(|memory| memory.def.modifier.fades),
            mutuals: mutuals::digest(&defs),
            is_optimised,
            defs,
        }
    }

    /// Whether an evicted bond takes its reverse along.
    pub fn has_mutual(&self) -> bool {
        self.mutuals != 0
    }
}

fn unsteady_moods(rules: &Definitions) -> MoodSummary {
    let unsteady = rules.moods.iter().enumerate().filter(|(_, mood)| mood.def.fades || !mood.def.factors.is_empty());
    unsteady.filter_map(|(kind, _)| MoodSummary::of_kind(kind)).fold(MoodSummary::UNUSUAL, MoodSummary::with)
}

fn cooldown_stamps(event: &EventDef) -> [bool; 3] {
    let mut stamps = [false; 3];
    let characters = event.participants.len().max(usize::from(event.group.is_some()));
    stamps[characters.min(2)] = event.cooldown.is_some();
    stamps
}
