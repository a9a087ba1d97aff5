//! The patterns of expressions and of sources.

use super::Table;

pub(super) const NUMBERS: Table = &[
    (10, "($number `+|+|-|-|*|*|/|%` $number)"),
    (2, "`min|max|min|max|pow`($number, $number)"),
    (1, "`min|max|clamp`($number, $number, $number)"),
    (3, "`-|abs|sign|floor|ceil|round|trunc|sqrt|exp|ln`($number)"),
    (2, "`step|steps|ladder|line`($number)"),
    (5, "(if $truth then $number else $number)"),
    (2, "$loop count($query)"),
    (3, "$loop `sum|mean|min|max`($number for $query)"),
    (2, "$need[dice]roll($number, $number)"),
    (1, "$need[moods]`sum|mean|min|max`($need_not[m] $allow[m]$number for m in moods($who)`| where $truth`)"),
    (1, "$need[moods]`sum|mean|min|max`($need_not[m] $allow[m k]$number for m in memories($bond)`| where $truth`)"),
    (2, "`shine($hue)|blend($hue, $hue)`"),
    (2, "$loop[clans]`count($query)|sum($number for $query)|max($number for $query)`"),
];

/// Options of the category `hue`.
pub(super) const HUES: Table = &[(1, "(if $truth then $hue else $hue)"), (2, "$who.hue")];

pub(super) const PLAIN_HUES: Table =
    &[(2, "`red|green|blue|none`"), (3, "$who.hue"), (1, "`world.sky|$bond.tint|$who.shade`"), (4, "$named_hue")];

/// The numbers that have no expression inside them.
pub(super) const PLAIN_NUMBERS: Table = &[
    (6, "`0|1|1|2|0.3|0.7|(-1)|(-4)|7`"),
    (8, "$who.`a0|a1|a2|a0|a1|a2|c0`"),
    (3, "$bond.`s0|s0|s0|s1|b0|c1|age`"),
    (1, "stored($bond.`s0|s1`)"),
    (2, "`world.w0|world.c2|tick|knob|dial`"),
    (2, "$who.$stat[own]"),
    (2, "$bond.$stat[joint]"),
    (1, "world.$stat[whole]"),
    (5, "$named_number"),
    (2, "$need_fewer_loops[2]count(nearby($who, `1|3|5|8`))"),
    (1, "$need_fewer_loops[2]count($source)"),
    (2, "gap(`room|hall`, $who, $who)"),
    (2, "gap_to_mean(`room|hall`, $who)"),
    (1, "distance($who, $who)"),
    (1, "min(9, since(`solo|talk|pair|crowd``|, $who`))"),
    (1, "min(9, since(`talk|pair`, $both))"),
    (2, "$need[moods]$need_not[m]sum(m.value for m in moods($who))"),
    (1, "$need[moods]`value_of|copies|ticks_left`($who.`m0|m1|m2`)"),
    (1, "$need[moods]`value_of|copies|ticks_left`($bond.`k0|k1`)"),
    (1, "$need[moods]`value_of|copies`(`$who|$bond`.g0)"),
    (20, "$need[m]m.`value|ticks_left`"),
    (2, "$need[dice]random()"),
    (2, "`charm($who)|spark($both)`"),
    (1, "noise(`luck|fate`, `$who|$both`)"),
    (12, "`$clan.fame|$clan.fame|$clan_bond.s0|$clan_bond.b0`"),
    (3, "$need_fewer_loops[2]$clan.size"),
];

pub(super) const TRUTHS: Table = &[
    (8, "($number `<|<=|>|>=|==|!=` $number)"),
    (4, "($truth `and|or` $truth)"),
    (1, "($truth `==|!=` $truth)"),
    (1, "(if $truth then $truth else $truth)"),
    (2, "(not $truth)"),
    (2, "near($who, $who, $number)"),
    (2, "$loop any($query)"),
    (1, "(`$who.hue|world.sky` `==|!=` $hue)"),
    (1, "$loop[clans]any($query)"),
    (1, "$need[dice]chance(`0.5|$who.a0`)"),
    (1, "$need[moods]any($need_not[m] $allow[m]m in moods($who) where $truth)"),
];

/// The conditions that have no condition inside them.
pub(super) const PLAIN_TRUTHS: Table = &[
    (8, "$known_truth"),
    (5, "$who.`t0|t1|rest|toil|m0|m1|m2|m3|leaving`"),
    (2, "$who.`present|retired|t2|t3|g0|g1`"),
    (2, "$bond.`f2|k2|g0`"),
    (2, "$need_fewer_loops[2]$bond.`d0|d1|d2|clanmate`"),
    (6, "`bond($who, $clan).joined|bond($clan, $who).hates|$clan_bond.high|$clan_bond.k0`"),
    (5, "$bond.`low|mid|high|top|f0|f1|k0|k1|o0|exists`"),
    (1, "reaches($bond.`low|mid|high|top`)"),
    (1, "($who `==|!=` $who)"),
    (5, "($number `<|<=|>|>=|==|!=` `0|1|0.5`)"),
    (1, "$need_fewer_loops[2]any($source)"),
    (15, "$need[m]$need_not[k]`m.m0|m.m1|m.m2|m.g0|about(m, $who)`"),
    (15, "$need[k]`m.k0|m.k2|m.g0|about(m, $who)`"),
    (1, "`true|false|(knob > 1)`"),
];

pub(super) const SOURCES: Table = &[
    (2, "$need_fewer_loops[1]everyone"),
    (4, "nearby($who, `0|1|2.5|4|9`)"),
    (4, "bonds_of($who)"),
    (2, "bonds_to($who)"),
    (3, "`bonds_of|bonds_to`($who, `f0|f1|f2|low|mid|high`)"),
    (2, "`bonds_of|bonds_to`($who, `d0|d1|d2|clanmate`)"),
    (6, "`bonds_to($clan, joined)|bonds_of($clan, hates)|bonds_of($clan, holds)|bonds_of($clan)|bonds_to($clan, mid)`"),
    (4, "$need[group]throng"),
    (2, "$need[dice]sample($source, 2)"),
];

pub(super) const CLAN_SOURCES: Table =
    &[(1, "all(clan)"), (2, "`bonds_of($who, joined)|bonds_to($who, hates)|bonds_to($who, holds)`")];

/// A filter on a tier or affix of the bond to the loop's member has short cuts of its own.
pub(super) const FILTERS: Table = &[
    (3, ""),
    (3, " where $truth"),
    (3, " where $bond_to_member.`low|mid|high|f0|f1|exists`"),
    (3, " where $truth and $bond_to_member.`low|mid|high|f0|f1`"),
    (1, " where reaches($bond_to_member.`low|mid|high`)`| and $truth`"),
];
