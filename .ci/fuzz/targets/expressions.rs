//! Any text as an expression: as one that the game evaluates, and then inside a rule that is played.

#![no_main]

use kith::{Expression, Pack, Scope};
use kith_fuzz::{EVERYTHING, RULESETS, SOCIETIES, alone, loaded, play, rule_files, seed};

const MORE: [&str; 7] = [
    "sum(bond(x, other).x_trust * distance(x, self) for x in nearby(self, 3) where x != other) / bond.age",
    "max(m.ticks_left for m in moods(self) where m.x_glad and about(m, other)) + copies(bond.x_favour)",
    "clamp(pow(self.x_luck, -2), ln(0.5), exp(tick % 7)) - sqrt(abs(stored(bond.x_love))) * sign(-1e9)",
    "if any(x in bonds_to(self) where count(bonds_of(x)) > 1) then floor(world.x_mean) else ceil(random())",
    "near(self, other, 1.5) or not bond.exists and since(x_help, self, other) <= roll(1, 6) or chance(0.5)",
    "mean(min(x.x_cheer, value_of(x.x_glad), round(period)) for x in sample(everyone, 2) where not x.leaving)",
    "x_pull(trunc(gap(x_nature, other, self))) == ticks_left(bond(other, self).x_dance)",
];

/// Every string of the packs that looks like an expression.
fn seeds() -> Vec<Vec<u8>> {
    let files: Vec<_> = rule_files().map(|(_, file)| file).chain([EVERYTHING.into()]).collect();
    let strings = files.iter().flat_map(|file| file.split(|&byte| byte == b'"').skip(1).step_by(2));
    let expressions = strings.filter(|text| text.iter().any(|byte| b"(*<>".contains(byte)));
    expressions.chain(MORE.map(str::as_bytes)).map(Vec::from).collect()
}

libfuzzer_sys::fuzz_target!(init: seed("expressions", seeds()), |text: &str| {
    let mut may_load = false;
    for (index, (rules, society)) in RULESETS.iter().zip(SOCIETIES.iter()).enumerate() {
        match Expression::new(rules, text, Scope::Bond) {
            Ok(expression) => {
                let ids: Vec<_> = society.characters().collect();
                for pair in ids.windows(2) {
                    assert!(society.evaluate(&expression, (pair[0], pair[1])).ok().is_none_or(f64::is_finite));
                }
                may_load |= index == 0;
            }
            Err(kith::Error::Expression { range, .. }) => assert!(text.get(range).is_some()),
            Err(_) => {}
        }
    }
    // Dice are for rules alone, so a game's expression can't tell whether they would load.
    if !(may_load || ["random(", "chance(", "roll(", "sample("].iter().any(|dice| text.contains(dice))) {
        return;
    }
    for effect in [r#"Add("bond.x_debt", EXPR), Set("self.x_luck", EXPR)"#, r#"If(EXPR, [Give("bond.x_dance")])"#] {
        let effect = effect.replace("EXPR", &format!("{text:?}"));
        let file = format!(r#"(rules: {{"fuzzed": (on: Pairs(every: 1, among: "everyone"), then: [{effect}])}})"#);
        let loader = alone(EVERYTHING.as_bytes()).with_mod(Pack::from_files("mod", [("a.ron", file)]));
        if let Some(rules) = loaded(loader.load()) {
            let mut society = SOCIETIES[0].clone();
            society.reload(rules);
            return play(&mut society, 3);
        }
    }
});
