//! From a map on which a program fails to a smaller one on which it still does.

use super::map::{TestMap, letters};
use crate::base::cost::Cost;
use crate::problem::graph::{Edge, Vertex};

/// The maps that are one change away from `map` and smaller, the boldest changes first.
pub fn smaller(map: &TestMap) -> impl Iterator<Item = TestMap> {
    let inner = || {
        map.vertices()
            .filter(|&own| own != map.start && own != map.goal)
    };
    let edges = || 0..map.edges.len();
    let removed = inner().map(|vertex| without(map, vertex));
    let bypassed = inner().map(|vertex| without(&bypassing(map, vertex), vertex));
    let merged = map
        .edges
        .iter()
        .flat_map(|edge| [(edge.from, edge.to), (edge.to, edge.from)]);
    let merged = merged
        .filter(|(gone, kept)| gone != kept)
        .map(|(gone, kept)| merging(map, gone, kept));
    let cut = edges().map(|index| changed(map, |map| _ = map.edges.remove(index)));
    let halved = changed(map, |map| {
        map.edges
            .iter_mut()
            .for_each(|edge| edge.cost = half(edge.cost).max(Cost::ONE));
        map.h.iter_mut().for_each(|h| *h = half(*h));
    });
    let cheaper = edges().flat_map(move |index| {
        lower(map.edges[index].cost, Cost::ONE)
            .map(move |cost| changed(map, |map| map.edges[index].cost = cost))
    });
    let humbler = (0..map.h.len()).flat_map(move |index| {
        lower(map.h[index], Cost::ZERO).map(move |h| changed(map, |map| map.h[index] = h))
    });
    let blind = changed(map, |map| map.h.fill(Cost::ZERO));
    let names = letters(map.names.len());
    let renamed = (names.len() == map.names.len()).then(|| TestMap {
        names,
        ..map.clone()
    });
    let all = removed
        .chain(bypassed)
        .chain(merged)
        .chain(cut)
        .chain([blind, halved]);
    let all = all.chain(cheaper).chain(humbler).chain(renamed);
    all.map(with_admissible_h)
        .filter(|other| other.size() < map.size())
}

fn changed(map: &TestMap, change: impl FnOnce(&mut TestMap)) -> TestMap {
    let mut map = map.clone();
    change(&mut map);
    map
}

/// A whole number.
fn half(cost: Cost) -> Cost {
    Cost::whole((cost.to_f64() / 2.0) as u32)
}

fn lower(cost: Cost, least: Cost) -> impl Iterator<Item = Cost> {
    // Steps that halve reach the least cost that fails in a few calls, even from a large one.
    let steps = std::iter::successors(Some(half(cost)), |&step| Some(half(step)))
        .take_while(|&step| step > Cost::ONE);
    let lowered = steps
        .chain([Cost::ONE])
        .filter_map(move |step| cost.checked_sub(step));
    [least]
        .into_iter()
        .chain(lowered)
        .filter(move |&lower| least <= lower && lower < cost)
}

fn without(map: &TestMap, gone: Vertex) -> TestMap {
    let shifted = |vertex: Vertex| vertex - Vertex::from(vertex > gone);
    changed(map, |map| {
        map.names.remove(gone as usize);
        map.h.remove(gone as usize);
        map.edges
            .retain(|edge| edge.from != gone && edge.to != gone);
        for edge in &mut map.edges {
            (edge.from, edge.to) = (shifted(edge.from), shifted(edge.to));
        }
        (map.start, map.goal) = (shifted(map.start), shifted(map.goal));
    })
}

/// With an edge for each way through `vertex`.
fn bypassing(map: &TestMap, vertex: Vertex) -> TestMap {
    let mut bypassed = map.clone();
    for from in map.vertices() {
        let Some(first) = map.cost(from, vertex) else {
            continue;
        };
        for (to, second) in map.successors(vertex).filter(|&(to, _)| to != from) {
            bypassed.join(Edge {
                from,
                to,
                cost: first + second,
            });
        }
    }
    bypassed
}

/// With `kept` in the place of `gone`, even as the start or the goal.
fn merging(map: &TestMap, gone: Vertex, kept: Vertex) -> TestMap {
    let moved = |vertex| if vertex == gone { kept } else { vertex };
    let mut merged = TestMap {
        edges: Vec::new(),
        start: moved(map.start),
        goal: moved(map.goal),
        ..map.clone()
    };
    for edge in map
        .edges
        .iter()
        .filter(|edge| moved(edge.from) != moved(edge.to))
    {
        merged.join(Edge {
            from: moved(edge.from),
            to: moved(edge.to),
            cost: edge.cost,
        });
    }
    without(&merged, gone)
}

/// A change that shortens a path would else leave an h that overestimates, and no promise to break.
fn with_admissible_h(mut map: TestMap) -> TestMap {
    let exact = map.h_star();
    map.h
        .iter_mut()
        .zip(exact)
        .for_each(|(h, exact)| *h = exact.min(*h));
    map
}
