//! Chooses the characters of a graph, and seats them round a circle. There, no name can cover another.

use std::collections::{HashMap, HashSet};

use super::bonds::GraphBond;

/// How many names fit round the circle.
const MAX_SEATS: usize = 48;
/// The most rounds of moves. Each round must shorten the lines, and few circles need this many.
const MAX_ROUNDS: usize = 20;

/// Chooses everyone if they fit, else the strongest bond and whoever has the strongest bond to those chosen.
pub(super) fn choose<'a>(everyone: &[&'a str], bonds: &[&GraphBond<'a>]) -> Vec<&'a str> {
    if everyone.len() <= MAX_SEATS {
        return everyone.to_vec();
    }
    let mut chosen = HashSet::new();
    while chosen.len() + 2 <= MAX_SEATS {
        let strongest = |known: usize| {
            bonds.iter().find(|bond| bond.ends.iter().filter(|&end| chosen.contains(end)).count() == known)
        };
        let Some(bond) = strongest(1).or_else(|| strongest(0)) else { break };
        chosen.extend(bond.ends);
    }
    everyone.iter().copied().filter(|name| chosen.contains(name)).collect()
}

/// Moves characters until those who are drawn to each other sit close together.
pub(super) fn seat<'a>(names: &[&'a str], attractions: impl Iterator<Item = [&'a str; 2]>) -> Vec<&'a str> {
    let index: HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
    let mut links: Vec<_> = attractions
        .filter_map(|[a, b]| Some((*index.get(a)?, *index.get(b)?)))
        .map(|(a, b)| (a.min(b), a.max(b)))
        .collect();
    links.sort_unstable();
    links.dedup();
    let count = names.len();
    let length = |order: &[usize]| {
        let mut seats = [0; MAX_SEATS];
        order.iter().enumerate().for_each(|(seat, &who)| seats[who] = seat);
        links.iter().map(|&(a, b)| seats[a].abs_diff(seats[b])).map(|gap| gap.min(count - gap)).sum::<usize>()
    };
    let mut order: Vec<usize> = (0..count).collect();
    let mut shortest = length(&order);
    for _ in 0..MAX_ROUNDS {
        let at_first = shortest;
        for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
            let mut moved = order.clone();
            let who = moved.remove(from);
            moved.insert(to, who);
            let length = length(&moved);
            if length < shortest {
                (order, shortest) = (moved, length);
            }
        }
        if shortest == at_first {
            break;
        }
    }
    order.into_iter().map(|who| names[who]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn linked_characters_end_up_next_to_each_other() {
        let links = [["a", "d"], ["b", "e"], ["c", "f"]];
        let order = seat(&["a", "b", "c", "d", "e", "f"], links.into_iter());
        for link in links {
            let [a, b] = link.map(|name| order.iter().position(|&seated| seated == name).unwrap());
            assert!(matches!(a.abs_diff(b), 1 | 5), "{order:?}");
        }
    }
}
