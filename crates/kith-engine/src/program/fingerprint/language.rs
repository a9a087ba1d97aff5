//! What counts in expressions, effects and triggers. Each variant is told from the others by a word.

use super::Feed;
use crate::ir::{
    Action, Aggregate, Constant, Dice, Effect, Expr, Fire, Formula, Items, Op, Part, Query, Reaction, Slot, Source,
    Step, Target, Trigger, Type, VarType, Visit, VisitedCopy,
};

/// Implements [`Feed`] for enums: `Name { pattern => word and fields; ... }`.
macro_rules! enums {
    ($($name:ty { $($variant:pat => $($value:expr),*;)* })*) => {$(
        impl Feed for $name {
            fn feed(&self, hash: &mut u64) {
                match self {
                    $($variant => feed!(hash: $($value),*),)*
                }
            }
        }
    )*};
}

/// Its name and label only show in explanations and tooltips.
impl Feed for Part {
    fn feed(&self, hash: &mut u64) {
        self.expr.feed(hash);
    }
}

structs! {
    Aggregate { fold, items, value }
    Constant { value } .. { expr }
    Dice { roll, characters }
    Effect { action } .. { span }
    Expr { op, ty } .. { span }
    Fire { event, with, group, parameters, after }
    Formula { terms, factors }
    Query { source, var, filter }
    Slot { kind, index }
    Step { slot, inverse }
    Target { owner, slot }
}

enums! {
    Type {
        Self::Number => "number";
        Self::Truth => "truth";
        Self::Category(category) => "category", category;
    }
    VarType {
        Self::Character => "character";
        Self::Entity(kind) => "entity", kind;
    }
    Op {
        Self::Number(value) | Self::Named(value, _) => "number", value;
        Self::Local(local) => "local", local;
        Self::Change => "change";
        Self::Tick => "tick";
        Self::Read(owner, slot, reading) => "read", owner, slot, reading;
        Self::Stat(owner, stat) => "stat", owner, stat;
        Self::VisitedCopy(what) => "copy", what;
        Self::Same(first, second) => "same", first, second;
        Self::Distance(first, second) => "distance", first, second;
        Self::Near(first, second, reach) => "near", first, second, reach;
        Self::Gap(space, first, second) => "gap", space, first, second;
        Self::GapToMean(space, who) => "gap_to_mean", space, who;
        Self::Since(events, owner) => "since", events, owner;
        Self::Random(dice) => "random", dice;
        Self::Roll(dice, ends) => "roll", dice, ends;
        Self::Noise(word, owner) => "noise", word, owner;
        Self::Band(band, input) => "band", band, input;
        Self::Lookup(table, keys) => "lookup", table, keys;
        Self::TraitSum(table, owner) => "trait_sum", table, owner;
        Self::Unary(function, operand) => "unary", function, operand;
        Self::Binary(function, operands) => "binary", function, operands;
        Self::Not(operand) => "not", operand;
        Self::And(operands) => "and", operands;
        Self::Or(operands) => "or", operands;
        Self::If(operands) => "if", operands;
        Self::Aggregate(aggregate) => "aggregate", aggregate;
        // The rules as written have none of these.
        Self::Limit(..) | Self::Shared(..) | Self::CountNearby(..) | Self::MoodTotal(_) | Self::CountBonds(..) => "";
    }
    VisitedCopy {
        Self::Value => "value";
        Self::TicksLeft => "ticks_left";
        Self::Is(index) => "is", index;
        Self::Tagged(tag) => "tagged", tag;
        Self::About(who) => "about", who;
    }
    Source {
        Self::Everyone => "everyone";
        Self::Nearby(who, reach) => "nearby", who, reach;
        Self::BondsOf(who) => "bonds_of", who;
        Self::BondsTo(who) => "bonds_to", who;
        Self::Related(who, step) => "related", who, step;
        Self::All(kind) => "all", kind;
        Self::Group => "group";
        Self::Sample(source, count, dice) => "sample", source, count, dice;
        // The rules as written have neither of these.
        Self::Around(..) | Self::Flagged(..) => "";
    }
    Items {
        Self::Characters(query) => "characters", query;
        Self::Copies { owner, filter, reads_worth } => "copies", owner, filter, reads_worth;
    }
    Action {
        Self::Set { what, value, origin } => "set", what, value, origin;
        Self::Add { what, amount, origin, dice } => "add", what, amount, origin, dice;
        Self::Give { what, scale, about, origin, ticks, stack } => "give", what, scale, about, origin, ticks, stack;
        Self::Clear { what, about } => "clear", what, about;
        Self::Hold { what, condition } => "hold", what, condition;
        Self::If { condition, then, otherwise } => "if", condition, then, otherwise;
        Self::Let { local, value } => "let", local, value;
        Self::For { query, then } => "for", query, then;
        Self::ForPairs { query, once, then } => "for_pairs", query, once, then;
        Self::Pick { query, weight, highest, dice, then, otherwise } =>
            "pick", query, weight, highest, dice, then, otherwise;
        Self::Fire(fire) => "fire", fire;
        Self::PickEvent { events, with, highest, dice } => "pick_event", events, with, highest, dice;
        Self::SetFate { who, to } => "fate", who, to;
        Self::Forget { bond } => "forget", bond;
        Self::Create { var, kind, then } => "create", var, kind, then;
    }
    Trigger {
        Self::Every(period, visit) => "every", period, visit;
        Self::Event(event) => "event", event;
        Self::Change(reaction) => "change", reaction;
    }
    Visit {
        Self::World => "world";
        Self::Each => "each";
        Self::Entities(kind) => "entities", kind;
        Self::Pairs(source) => "pairs", source;
    }
    Reaction {
        Self::Formed => "formed";
        Self::Left(tier) => "left", tier;
        Self::Entered(tier) => "entered", tier;
        Self::Began(slot) => "began", slot;
        Self::Ended(slot) => "ended", slot;
        Self::Spawned => "spawned";
        Self::Retiring => "retiring";
    }
}
