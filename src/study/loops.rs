//! The cycles that links form among zones, and what going round one does to a portal's number.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::problem::grid::zones::Link;

/// A link, by index, and whether it is crossed from its `from` to its `to`.
type Crossing = (usize, bool);

pub struct Loop {
    /// The first is also the last.
    pub zones: Vec<usize>,
    /// For each number of the first zone, the number that it comes back as,
    /// if the links carry it all the way.
    pub images: Vec<Option<usize>>,
}

/// One cycle for each link outside a spanning tree: every other is made of these. That can miss a
/// mismatch where links carry only some portals, so a cycle is added for any that remains.
pub fn find(links: &[Link], sizes: &[usize]) -> Vec<Loop> {
    let by_zone = links
        .iter()
        .enumerate()
        .map(|(index, link)| (link.from, link.to, index));
    let zones = Forest::new(by_zone, 0..sizes.len());
    let closes = |&(index, link): &(usize, &Link)| {
        [link.from, link.to]
            .iter()
            .all(|zone| zones.parents[zone].is_none_or(|(_, (own, _))| own != index))
    };
    let round = |(index, link): (usize, &Link)| {
        let (up, down) = zones.route(link.to, link.from);
        compose(
            links,
            sizes,
            down.into_iter().chain([(index, true)]).chain(up),
        )
    };
    let mut loops: Vec<_> = links.iter().enumerate().filter(closes).map(round).collect();

    let by_portal = links.iter().enumerate().flat_map(|(index, link)| {
        link.pairs
            .iter()
            .map(move |&(a, b)| ((link.from, a), (link.to, b), index))
    });
    let numbers = || {
        sizes
            .iter()
            .enumerate()
            .flat_map(|(zone, &size)| (0..size).map(move |number| (zone, number)))
    };
    let portals = Forest::new(by_portal, numbers());
    let mut first_in_zone = FxHashMap::default();
    let twins = numbers().find_map(|portal| {
        let earlier = first_in_zone.insert((portals.root(portal), portal.0), portal)?;
        Some((earlier, portal))
    });
    if let Some((one, other)) = twins
        && loops.iter().all(Loop::is_identity)
    {
        let (up, down) = portals.route(one, other);
        loops.extend(
            Some(compose(links, sizes, up.into_iter().chain(down)))
                .filter(|found| !found.is_identity()),
        );
    }
    loops
}

fn compose(links: &[Link], sizes: &[usize], crossings: impl Iterator<Item = Crossing>) -> Loop {
    let mut found = Loop {
        zones: Vec::new(),
        images: Vec::new(),
    };
    for (index, forwards) in crossings {
        let link = &links[index];
        let turned = |(a, b)| if forwards { (a, b) } else { (b, a) };
        let (from, to) = turned((link.from, link.to));
        if found.zones.is_empty() {
            found = Loop {
                zones: vec![from],
                images: (0..sizes[from]).map(Some).collect(),
            };
        }
        let pairs: FxHashMap<_, _> = link.pairs.iter().rev().copied().map(turned).collect();
        found
            .images
            .iter_mut()
            .for_each(|image| *image = image.and_then(|number| pairs.get(&number).copied()));
        found.zones.push(to);
    }
    found
}

impl Loop {
    pub fn moved(&self) -> impl Iterator<Item = (usize, usize)> {
        self.images
            .iter()
            .enumerate()
            .filter_map(|(number, image)| Some((number, image.filter(|&image| image != number)?)))
    }

    pub fn is_identity(&self) -> bool {
        self.moved().next().is_none()
    }

    /// Cycle notation: each list is a number, its image, the image of that, and so on.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.images.len()];
        // A chain that does not close must be read from its head.
        let heads = self
            .moved()
            .filter(|&(number, _)| !self.images.contains(&Some(number)));
        let orbit = |(first, _)| {
            let numbers = std::iter::successors(Some(first), |&number: &usize| self.images[number]);
            numbers
                .take_while(|&number| !std::mem::replace(&mut seen[number], true))
                .collect::<Vec<_>>()
        };
        heads
            .chain(self.moved())
            .map(orbit)
            .filter(|cycle| cycle.len() > 1)
            .collect()
    }
}

/// Breadth-first trees over nodes that links join.
struct Forest<N> {
    /// A node's parent, and the crossing from that parent to it.
    parents: FxHashMap<N, Option<(N, Crossing)>>,
}

impl<N: Copy + Eq + Hash> Forest<N> {
    fn new(edges: impl Iterator<Item = (N, N, usize)>, nodes: impl Iterator<Item = N>) -> Self {
        let mut neighbours: FxHashMap<N, Vec<_>> = FxHashMap::default();
        for (from, to, link) in edges {
            neighbours.entry(from).or_default().push((to, (link, true)));
            neighbours
                .entry(to)
                .or_default()
                .push((from, (link, false)));
        }
        let mut parents = FxHashMap::default();
        for root in nodes {
            let mut queue = VecDeque::from([(root, None)]);
            while let Some((node, parent)) = queue.pop_front() {
                if let Entry::Vacant(slot) = parents.entry(node) {
                    slot.insert(parent);
                    for &(next, crossing) in neighbours.get(&node).into_iter().flatten() {
                        queue.push_back((next, Some((node, crossing))));
                    }
                }
            }
        }
        Self { parents }
    }

    fn ancestry(&self, node: N) -> impl Iterator<Item = (N, Crossing)> {
        std::iter::successors(self.parents[&node], |(parent, _)| self.parents[parent])
    }

    fn root(&self, node: N) -> N {
        self.ancestry(node).last().map_or(node, |(root, _)| root)
    }

    /// The crossings from `from` up to the ancestor that it shares with `to`,
    /// and those from there down.
    fn route(&self, from: N, to: N) -> (Vec<Crossing>, Vec<Crossing>) {
        let [mut up, mut down] = [from, to].map(|node| self.ancestry(node).collect::<Vec<_>>());
        while !up.is_empty() && up.last() == down.last() {
            up.pop();
            down.pop();
        }
        let up = up.iter().map(|&(_, (link, forwards))| (link, !forwards));
        let down = down.iter().rev().map(|&(_, crossing)| crossing);
        (up.collect(), down.collect())
    }
}
