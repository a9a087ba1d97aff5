//! What may be written at one place in a generated pack.

#[derive(Clone, Default)]
pub(super) struct Scope {
    pub characters: Vec<String>,
    /// The variables that are entities, all of the kind `clan`.
    pub clans: Vec<String>,
    /// Bare names of options of the category `hue`: parameters, blanks and `Let`s.
    pub hues: Vec<String>,
    /// Bare names of numbers: parameters, blanks, `Let`s, `period` and `change`.
    pub numbers: Vec<String>,
    /// Bare names of conditions, and the conditions of the `If`s around this place, which are now and then repeated.
    pub truths: Vec<String>,
    /// What `$allow` has switched on, for `$need` to test.
    pub allowed: Vec<String>,
    /// How many stats of each kind may be read. A stat reads only those before it.
    pub stats: usize,
    /// How many loops over characters are around this place.
    pub loops: usize,
    /// The `x in SOURCE where CONDITION` of the innermost loop.
    pub query: String,
    /// How many more levels an expression may have.
    pub expression_depth: usize,
    /// How many more levels of effects there may be.
    pub effect_depth: usize,
}

impl Scope {
    pub fn allows(&self, what: &str) -> bool {
        self.allowed.iter().any(|allowed| allowed == what)
    }

    /// Brings one more character into scope, and returns its name.
    pub fn bind(&mut self) -> String {
        let name = format!("x{}", self.characters.len());
        self.characters.push(name.clone());
        name
    }

    /// Brings one more entity into scope, and returns its name.
    pub fn bind_clan(&mut self) -> String {
        let name = format!("e{}", self.clans.len());
        self.clans.push(name.clone());
        name
    }
}
