//! The report of `search glue`.

use super::growth::{FULL_DIGITS, size};
use super::{Notation, or_nothing, sketch, titled};
use crate::base::cost::Cost;
use crate::document::{Document, Table, Text, TextRole};
use crate::problem::grid::zones::Link;
use crate::problem::{Packed, State};
use crate::study::gluing::{Gluing, LinkCheck, Loop, Witness};

/// A zone with more portals than this gets no table of distances: it would fit no page.
const WIDEST_TABLE: usize = 12;

pub struct GluingReport<'a> {
    pub notation: Notation<'a>,
    pub title: Option<&'a str>,
    pub gluing: &'a Gluing<'a>,
    pub witness: Option<Witness>,
    /// After a repair.
    pub distances: Option<Vec<(State, State, [Cost; 2])>>,
}

impl GluingReport<'_> {
    pub fn document(&self) -> Document {
        let (lang, gluing) = (self.notation.lang, self.gluing);
        let mut document = titled(lang, self.title, lang.gluing());
        self.add_coverage(&mut document);
        (0..gluing.charts.len()).for_each(|zone| self.add_chart(&mut document, zone));
        document.heading(lang.links());
        let header = [
            lang.link(),
            lang.pairs(),
            lang.bijection(),
            lang.same_profiles(),
            lang.same_cells(),
        ];
        let links = gluing.links.iter().zip(&gluing.checks);
        let rows = links.map(|(link, check)| self.link_row(link, check));
        document.table(Table::new(header, rows));
        if gluing.loops.is_empty() {
            document.paragraph(lang.no_cycle());
        } else {
            let row = |found: &Loop| vec![self.zones(&found.zones), self.composition(found)];
            let header = [lang.cycle(), lang.composition()];
            document.table(Table::new(header, gluing.loops.iter().map(row)));
        }
        document.heading(lang.result());
        document.list(self.verdict());
        self.witness
            .iter()
            .for_each(|witness| self.add_witness(&mut document, witness));
        self.distances
            .iter()
            .for_each(|distances| self.add_repair(&mut document, distances));
        document
    }

    fn zones(&self, zones: &[usize]) -> Text {
        let name = |&zone: &usize| Text::word(&self.gluing.atlas.zones[zone].name);
        Text::join(zones.iter().map(name), " → ")
    }

    fn add_coverage(&self, document: &mut Document) {
        let lang = self.notation.lang;
        let grid = self.gluing.grid;
        let zones = &self.gluing.atlas.zones;
        if !sketch::fits(grid) {
            return;
        }
        let covering = |cell| {
            zones
                .iter()
                .filter(move |zone| zone.contains(grid.layout, cell))
                .map(|zone| zone.name.as_str())
        };
        let are_letters = zones.iter().all(|zone| zone.name.chars().count() == 1);
        let joint = if are_letters { "" } else { "+" };
        let named = |cell| covering(cell).collect::<Vec<_>>().join(joint);
        let length = |cell: u32| named(cell.unpack()).chars().count();
        let widest = grid.layout.cells().map(length).max().unwrap_or(0) + 1;
        let has_names = widest * grid.layout.width as usize <= sketch::LONGEST_SIDE as usize;
        let room = if has_names {
            widest
        } else {
            2 - usize::from(2 * grid.layout.width > sketch::LONGEST_SIDE)
        };
        let cell = |cell: State| {
            let label = match covering(cell).count() {
                _ if grid.is_wall(Packed::pack(cell)) => "#".to_owned(),
                0 => ".".to_owned(),
                _ if has_names => named(cell),
                count => count.min(9).to_string(),
            };
            Text::from(format!("{label:>room$}")).bold_if(self.gluing.atlas.portals.contains(&cell))
        };
        document.heading(lang.coverage());
        document.lines(sketch::framed(grid, room, cell));
        document.list((!has_names).then(|| lang.zones_per_cell()));
    }

    fn add_chart(&self, document: &mut Document, zone: usize) {
        let (notation, lang, chart) =
            (self.notation, self.notation.lang, &self.gluing.charts[zone]);
        let columns = if chart.portals.len() <= WIDEST_TABLE {
            chart.portals.len()
        } else {
            0
        };
        let row = |(number, &portal): (usize, &State)| {
            let distances = [chart.from_reference[number]]
                .into_iter()
                .chain(chart.distances[number][..columns].iter().copied());
            [number.into(), notation.state(portal)]
                .into_iter()
                .chain(distances.map(|distance| notation.number(distance).into()))
                .collect()
        };
        let mut header = vec![lang.number_heading(), lang.portal(), lang.from_reference()];
        let portals = chart.portals[..columns].iter();
        header.extend(portals.map(|&portal| notation.state(portal)));
        document.heading(lang.zone_from(
            self.zones(&[zone]),
            notation.state(self.gluing.atlas.zones[zone].reference),
        ));
        document.table(Table::new(
            header,
            chart.portals.iter().enumerate().map(row),
        ));
    }

    fn link_row(&self, link: &Link, check: &LinkCheck) -> Vec<Text> {
        let (notation, lang, charts) = (self.notation, self.notation.lang, &self.gluing.charts);
        let answer = |yes: bool| {
            if yes {
                lang.yes()
            } else {
                lang.no().marked(TextRole::Wrong)
            }
        };
        let distance = |zone: usize, (a, b): (usize, usize)| {
            let chart = &charts[zone];
            notation.state(chart.portals[a])
                + "–"
                + notation.state(chart.portals[b])
                + Text::word(format!(" = {}", notation.number(chart.distances[a][b])))
        };
        let gap = check.profile_gap.map(|(a, b)| {
            let (a, b) = (link.pairs[a], link.pairs[b]);
            let here = distance(link.from, (a.0, b.0));
            let there = distance(link.to, (a.1, b.1));
            lang.labelled(answer(false), lang.against(here, there))
        });
        let pair = |(here, there): &(usize, usize)| Text::word(format!("{here} ↔ {there}"));
        vec![
            self.zones(&[link.from, link.to]),
            Text::join(link.pairs.iter().map(pair), ", "),
            answer(check.is_bijection),
            gap.unwrap_or(answer(true)),
            answer(check.mismatches.is_empty()),
        ]
    }

    fn composition(&self, found: &Loop) -> Text {
        let notation = self.notation;
        let lang = self.notation.lang;
        let portals = &self.gluing.charts[found.zones[0]].portals;
        let cycle = |cycle: Vec<usize>| {
            let names = cycle.iter().map(|&number| notation.state(portals[number]));
            let closes =
                cycle.last().and_then(|&last| found.images[last]) == cycle.first().copied();
            if closes {
                Text::from("(") + Text::join(names, " ") + ")"
            } else {
                Text::join(names, " → ")
            }
        };
        match found.is_identity() {
            true if found.images.iter().all(Option::is_none) => lang.carries_nothing(),
            true => lang.identity(),
            false => Text::join(found.cycles().into_iter().map(cycle), " ").marked(TextRole::Wrong),
        }
    }

    fn verdict(&self) -> Vec<Text> {
        let (notation, lang, gluing) = (self.notation, self.notation.lang, self.gluing);
        let (all, coherent) = gluing.numberings();
        let mut lines = vec![
            if gluing.is_gluable() {
                lang.gluable()
            } else {
                lang.not_gluable()
            },
            lang.numberings(
                coherent.map_or("0".into(), |count| size(lang, count, FULL_DIGITS)),
                size(lang, all, FULL_DIGITS),
            ),
        ];
        for (link, check) in gluing.links.iter().zip(&gluing.checks) {
            let name = self.zones(&[link.from, link.to]);
            let paired =
                |&(a, b): &(State, State)| lang.paired(notation.state(a), notation.state(b));
            let pairs = Text::join(check.mismatches.iter().map(paired), ", ");
            lines.extend((!check.is_bijection).then(|| lang.link_not_bijective(&name)));
            lines.extend((!pairs.is_empty()).then(|| lang.link_mispairs(name, pairs)));
        }
        let loops = &gluing.loops;
        if coherent.is_none() && !loops.is_empty() && loops.iter().all(Loop::is_identity) {
            lines.push(lang.hidden_by_cycles());
        }
        lines
    }

    fn add_witness(&self, document: &mut Document, witness: &Witness) {
        let (notation, lang) = (self.notation, self.notation.lang);
        let [actual, believed, target] =
            [witness.actual, witness.believed, witness.target].map(|state| notation.state(state));
        let [truth, claimed] = witness.answers.map(|answer| notation.number(answer));
        document.heading(lang.witness());
        let zone = self.zones(&[witness.zone]);
        document.paragraph(lang.two_answers(actual, &target, truth, believed, zone, claimed));
        let row = |(step, &cell): (usize, &State)| {
            vec![
                step.into(),
                notation.state(cell),
                or_nothing(witness.walk.get(step).map(|&real| notation.state(real))),
            ]
        };
        document.table(Table::new(
            [lang.step(), lang.believed_position(), lang.true_position()],
            witness.plan.iter().enumerate().map(row),
        ));
        let end = notation.state(witness.walk.last().copied().unwrap_or(witness.actual));
        document.paragraph(if witness.walk.len() < witness.plan.len() {
            lang.meets_a_wall(end)
        } else {
            lang.ends_elsewhere(end, target)
        });
    }

    fn add_repair(&self, document: &mut Document, distances: &[(State, State, [Cost; 2])]) {
        let (notation, lang, gluing) = (self.notation, self.notation.lang, self.gluing);
        let quoted =
            |zone: usize| toml::Value::from(gluing.atlas.zones[zone].name.as_str()).to_string();
        let line = |link: &Link| {
            let pair = |(here, there): &(usize, usize)| format!("[{here}, {there}]");
            let pairs = Vec::from_iter(link.pairs.iter().map(pair)).join(", ");
            let (from, to) = (quoted(link.from), quoted(link.to));
            format!("  {{ from = {from}, to = {to}, pairs = [{pairs}] }},")
        };
        document.heading(lang.mended_links());
        let links = gluing.links.iter().map(line);
        document.lines(super::led_by("links = [", links.chain(["]".to_owned()])));
        let row = |&(from, to, [glued, whole]): &(State, State, [Cost; 2])| {
            vec![
                notation.state(from) + "–" + notation.state(to),
                Text::from(notation.number(glued)).bold_if(glued != whole),
                notation.number(whole).into(),
            ]
        };
        document.heading(lang.glued_distances());
        document.table(Table::new(
            [lang.portals(), lang.glued(), lang.whole_map()],
            distances.iter().map(row),
        ));
    }
}
