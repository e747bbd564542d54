//! Do the tables that overlapping zones make on their own fit together?

use super::distances::Distances;
use super::growth::LargeCount;
pub use super::loops::Loop;
use crate::base::cost::Cost;
use crate::problem::grid::zones::{Atlas, GridZone, Link, MAX_LINKS};
use crate::problem::grid::{Grid, GridLayout};
use crate::problem::{Packed, State, World};

/// The most cells that the searches from the portals may cover in all.
pub const MAX_CELLS_SEARCHED: u64 = 40_000_000;

/// What one zone knows.
pub struct ZoneTable {
    /// By their number in the zone.
    pub portals: Vec<State>,
    pub from_reference: Vec<Cost>,
    pub distances: Vec<Vec<Cost>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GluingError {
    /// This portal, by index, cannot be reached from this zone's reference.
    Unreachable {
        portal: usize,
        zone: usize,
    },
    TooLarge,
    TooManyLinks,
}

/// One link, taken alone.
pub struct LinkCheck {
    /// Whether it pairs the portals that the two zones share, each once.
    pub is_bijection: bool,
    /// Its pairs that are two different cells.
    pub mismatches: Vec<(State, State)>,
    /// Two of its pairs, by index, that are not as far apart in one zone as in the other.
    pub profile_gap: Option<(usize, usize)>,
}

/// An agent at `actual` asks its way to `target`, and is taken to be at `believed`.
pub struct Witness {
    pub zone: usize,
    pub actual: State,
    pub believed: State,
    pub target: State,
    /// The true distance, and the one that the glued table gives.
    pub answers: [Cost; 2],
    pub plan: Vec<State>,
    /// The plan's moves, made from where the agent really is. Shorter if one meets a wall.
    pub walk: Vec<State>,
}

pub struct Gluing<'a> {
    pub grid: &'a Grid,
    world: &'a World,
    pub atlas: &'a Atlas,
    pub charts: Vec<ZoneTable>,
    pub links: Vec<Link>,
    pub checks: Vec<LinkCheck>,
    pub loops: Vec<Loop>,
}

impl<'a> Gluing<'a> {
    /// With `repair`, the links are first replaced by the right ones.
    pub fn new(
        world: &'a World,
        grid: &'a Grid,
        atlas: &'a Atlas,
        repair: bool,
    ) -> Result<Self, GluingError> {
        let layout = grid.layout;
        let searched = |zone: &GridZone| {
            let portals = atlas.portals.iter();
            let inside = portals.filter(|&&portal| zone.contains(layout, portal));
            zone.area() * (1 + inside.count() as u64)
        };
        let whole = u64::from(repair)
            * u64::from(layout.width)
            * u64::from(layout.height)
            * atlas.portals.len() as u64;
        if atlas.zones.iter().map(searched).sum::<u64>() + whole > MAX_CELLS_SEARCHED {
            return Err(GluingError::TooLarge);
        }
        let charts = (0..atlas.zones.len())
            .map(|zone| chart(world, layout, atlas, zone))
            .collect::<Result<Vec<_>, _>>()?;
        let links = if repair {
            right_links(atlas, &charts)
        } else {
            atlas.links.clone()
        };
        if links.len() > MAX_LINKS {
            return Err(GluingError::TooManyLinks);
        }
        let checks = links
            .iter()
            .map(|link| check(link, &charts[link.from], &charts[link.to]))
            .collect();
        let sizes = Vec::from_iter(charts.iter().map(|chart| chart.portals.len()));
        let loops = super::loops::find(&links, &sizes);
        Ok(Self {
            grid,
            world,
            atlas,
            charts,
            links,
            checks,
            loops,
        })
    }

    pub fn is_gluable(&self) -> bool {
        self.checks
            .iter()
            .all(|check| check.is_bijection && check.mismatches.is_empty())
    }

    /// The ways to give each portal a label of its own, and how many of them give paired portals
    /// the same one: all, if every pair is one cell, and otherwise none.
    pub fn numberings(&self) -> (LargeCount, Option<LargeCount>) {
        let all = LargeCount::factorial(self.atlas.portals.len() as u64);
        let is_coherent = self.checks.iter().all(|check| check.mismatches.is_empty());
        (all, is_coherent.then_some(all))
    }

    /// A zone, a portal, and the portal that it is taken for: from a cycle that moves a portal, or
    /// else from a link that pairs two different cells.
    fn confusion(&self) -> Option<(usize, State, State)> {
        let of_loop = |found: &Loop| {
            let (zone, (number, image)) = (*found.zones.first()?, found.moved().next()?);
            let portals = &self.charts[zone].portals;
            Some((zone, portals[number], portals[image]))
        };
        let of_link = |(link, check): (&Link, &LinkCheck)| {
            let &(here, there) = check.mismatches.first()?;
            Some((link.to, here, there))
        };
        let mut links = self.links.iter().zip(&self.checks);
        self.loops
            .iter()
            .find_map(of_loop)
            .or_else(|| links.find_map(of_link))
    }

    /// A question that the glued tables answer wrongly, if there is one.
    pub fn witness(&self) -> Option<Witness> {
        let (zone, actual, believed) = self.confusion()?;

        let is_inside = |cell| self.atlas.zones[zone].contains(self.grid.layout, cell);
        let truth = Distances::inside(self.world, actual, &|cell| {
            is_inside(cell) || !is_inside(actual)
        });
        let belief = Distances::inside(self.world, believed, &is_inside);
        let rank = |&target: &State| {
            (
                truth.of(target) == belief.of(target),
                target == actual || target == believed,
                truth.of(target),
            )
        };
        let target = self.charts[zone].portals.iter().copied().min_by_key(rank)?;
        let mut plan: Vec<_> = belief.way(target).collect();
        plan.reverse();
        let walk = self.follow(&plan, actual);
        Some(Witness {
            zone,
            actual,
            believed,
            target,
            answers: [truth.of(target), belief.of(target)],
            plan,
            walk,
        })
    }

    /// Makes the moves of `plan` from another cell, until one meets a wall.
    fn follow(&self, plan: &[State], from: State) -> Vec<State> {
        let mut walk = vec![from];
        for step in plan.windows(2) {
            let [(x, y), (next_x, next_y)] =
                [step[0], step[1]].map(|cell| self.grid.layout.xy(Packed::pack(cell)));
            let here = Packed::pack(walk[walk.len() - 1]);
            let wanted = self
                .grid
                .layout
                .beside(here, (next_x as i32 - x as i32, next_y as i32 - y as i32));
            let before = walk.len();
            self.grid.neighbours(here, |next, _| {
                walk.extend((Some(next) == wanted).then_some(next.unpack()))
            });
            if walk.len() == before {
                break;
            }
        }
        walk
    }

    /// For each two portals: the distance by the zones' tables, end to end, and on the whole map.
    pub fn distances(&self) -> Vec<(State, State, [Cost; 2])> {
        let portals = &self.atlas.portals;
        let mut glued = vec![vec![Cost::INFINITE; portals.len()]; portals.len()];
        for chart in &self.charts {
            let indices: Vec<_> = chart
                .portals
                .iter()
                .filter_map(|portal| portals.iter().position(|other| other == portal))
                .collect();
            for (&from, row) in indices.iter().zip(&chart.distances) {
                indices
                    .iter()
                    .zip(row)
                    .for_each(|(&to, &distance)| glued[from][to] = glued[from][to].min(distance));
            }
        }
        for via in 0..portals.len() {
            let onwards = glued[via].clone();
            for row in &mut glued {
                let to_via = row[via];
                row.iter_mut()
                    .zip(&onwards)
                    .for_each(|(distance, &rest)| *distance = (*distance).min(to_via + rest));
            }
        }
        let mut rows = Vec::new();
        for (index, &from) in portals.iter().enumerate() {
            let whole = Distances::inside(self.world, from, &|_| true);
            rows.extend(
                portals
                    .iter()
                    .zip(&glued[index])
                    .skip(index + 1)
                    .map(|(&to, &distance)| (from, to, [distance, whole.of(to)])),
            );
        }
        rows
    }
}

fn chart(
    world: &World,
    layout: GridLayout,
    atlas: &Atlas,
    zone: usize,
) -> Result<ZoneTable, GluingError> {
    let is_inside = |cell| atlas.zones[zone].contains(layout, cell);
    let from_reference = Distances::inside(world, atlas.zones[zone].reference, &is_inside);
    let is_cut_off = |&portal: &State| is_inside(portal) && !from_reference.of(portal).is_finite();
    if let Some(portal) = atlas.portals.iter().position(is_cut_off) {
        return Err(GluingError::Unreachable { portal, zone });
    }
    let mut portals = atlas.portals.clone();
    portals.retain(|&portal| is_inside(portal));
    portals.sort_by_key(|&portal| from_reference.of(portal));
    let row = |distances: &Distances| portals.iter().map(|&portal| distances.of(portal)).collect();
    let distances = portals
        .iter()
        .map(|&portal| row(&Distances::inside(world, portal, &is_inside)))
        .collect();
    Ok(ZoneTable {
        from_reference: row(&from_reference),
        distances,
        portals,
    })
}

/// The numbers, in each of two zones, of the portals that they share.
fn shared(from: &ZoneTable, to: &ZoneTable) -> Vec<(usize, usize)> {
    let pair =
        |(number, portal)| Some((number, to.portals.iter().position(|other| other == portal)?));
    from.portals.iter().enumerate().filter_map(pair).collect()
}

/// Between the zones that the atlas links; or if it has no links, between all that share portals.
fn right_links(atlas: &Atlas, charts: &[ZoneTable]) -> Vec<Link> {
    let link = |(from, to): (usize, usize)| Link {
        from,
        to,
        pairs: shared(&charts[from], &charts[to]),
    };
    if !atlas.links.is_empty() {
        return atlas
            .links
            .iter()
            .map(|given| link((given.from, given.to)))
            .collect();
    }
    let all = (0..charts.len()).flat_map(|from| (from + 1..charts.len()).map(move |to| (from, to)));
    all.map(link)
        .filter(|link| !link.pairs.is_empty())
        .take(MAX_LINKS + 1)
        .collect()
}

fn check(link: &Link, from: &ZoneTable, to: &ZoneTable) -> LinkCheck {
    let sorted = |pairs: &[(usize, usize)]| {
        let (mut here, mut there): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
        here.sort_unstable();
        there.sort_unstable();
        (here, there)
    };
    let pairs = &link.pairs[..link.pairs.len().min(from.portals.len())];
    let differ = |&(a, b): &(usize, usize)| {
        from.distances[pairs[a].0][pairs[b].0] != to.distances[pairs[a].1][pairs[b].1]
    };
    LinkCheck {
        is_bijection: sorted(&link.pairs) == sorted(&shared(from, to)),
        mismatches: link
            .pairs
            .iter()
            .map(|&(here, there)| (from.portals[here], to.portals[there]))
            .filter(|(a, b)| a != b)
            .collect(),
        profile_gap: (0..pairs.len())
            .flat_map(|a| (0..pairs.len()).map(move |b| (a, b)))
            .find(differ),
    }
}
