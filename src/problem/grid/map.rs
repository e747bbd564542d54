//! Maps drawn with characters: in a problem file, or in Moving AI's format.

use super::{WALL, errors};
use crate::base::diagnostic::Result;
use crate::base::toml::TomlValue;

pub const MAX_SIDE: u32 = 100_000;
const MAX_CELLS: u64 = 4096 * 4096;

#[derive(Default)]
pub struct Map {
    pub width: u32,
    pub height: u32,
    /// In reading order.
    pub terrain: Vec<u8>,
    pub start: Option<(u32, u32)>,
    pub goals: Vec<(u32, u32)>,
}

impl Map {
    pub fn open(width: u32, height: u32) -> Result<Self> {
        check_size(width, height)?;
        Ok(Self {
            width,
            height,
            terrain: vec![1; (width * height) as usize],
            ..Self::default()
        })
    }

    /// Counts the row whose cells have just been added.
    fn end_row(&mut self) -> Result<()> {
        let length = self.terrain.len() as u32 - self.width * self.height;
        self.height += 1;
        if self.height > 1 && length != self.width {
            return Err(errors::ragged(self.height, length, self.width));
        }
        self.width = length;
        check_size(self.width, self.height)
    }
}

fn check_size(width: u32, height: u32) -> Result<()> {
    if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_CELLS {
        return Err(errors::too_large());
    }
    Ok(())
}

/// `map`, as one text or as a list of rows. Spaces only lay it out.
pub fn drawn(value: TomlValue, source: &str) -> Result<Map> {
    let texts = value
        .items()
        .into_iter()
        .map(TomlValue::text)
        .collect::<Result<Vec<_>>>()?;
    let rows = || {
        texts
            .iter()
            .flat_map(|text| text.lines())
            .map(str::trim)
            .filter(|row| !row.is_empty())
    };
    // A text has one place in TOML, so a row's own is found by looking for the rows in turn.
    let place = |index: usize| {
        let find = |from: usize, row: &str| {
            Some(from + source.get(from..value.place().end)?.find(row)? + row.len())
        };
        let end = rows().take(index + 1).try_fold(value.place().start, find);
        end.zip(rows().nth(index))
            .map_or(value.place(), |(end, row)| end - row.len()..end)
    };
    let mut map = Map::default();
    for (index, row) in rows().enumerate() {
        draw_row(&mut map, row).map_err(|error| error.at(place(index)))?;
    }
    if map.terrain.is_empty() {
        return Err(errors::empty().at(value));
    }
    Ok(map)
}

fn draw_row(map: &mut Map, row: &str) -> Result<()> {
    for (x, sign) in (0..).zip(row.chars().filter(|sign| !sign.is_whitespace())) {
        match sign {
            '.' | '#' | '1'..='9' => {}
            'S' | 's' if map.start.replace((x, map.height)).is_none() => {}
            'S' | 's' => return Err(errors::second_start()),
            'G' | 'g' => map.goals.push((x, map.height)),
            _ => return Err(errors::stray_sign(sign)),
        }
        map.terrain.push(if sign == '#' {
            WALL
        } else {
            sign.to_digit(10).unwrap_or(1) as u8
        });
    }
    map.end_row()
}

/// A header that ends with the line `map`, then the rows. Swamp is free, and water blocks.
pub fn moving_ai(text: &str) -> Result<Map> {
    let mut lines = (1usize..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty());
    let (width, height) = stated_size(lines.by_ref().map(|(_, line)| line))?;
    check_size(width, height)?;
    let mut map = Map::default();
    map.terrain.reserve_exact(width as usize * height as usize);
    // With no branch and no early exit, many signs are read at once.
    let is_free = |sign| (sign == b'.') | (sign == b'G') | (sign == b'S');
    let is_wall = |sign| (sign == b'@') | (sign == b'O') | (sign == b'T') | (sign == b'W');
    let is_stray = |sign| !(is_free(sign) | is_wall(sign));
    for (number, line) in lines {
        if line.bytes().fold(false, |any, sign| any | is_stray(sign))
            && let Some(at) = line.bytes().position(is_stray)
        {
            return Err(errors::not_moving_ai(errors::unknown_sign(number, at + 1)));
        }
        map.terrain.extend(
            line.bytes()
                .map(|sign| if is_free(sign) { 1 } else { WALL }),
        );
        map.end_row()?;
    }
    if (map.width, map.height) != (width, height) || map.terrain.is_empty() {
        return Err(errors::not_moving_ai(errors::other_size(
            width, height, map.width, map.height,
        )));
    }
    Ok(map)
}

/// Reads the header of a Moving AI map, which gives its width and its height.
fn stated_size<'a>(lines: impl Iterator<Item = &'a str>) -> Result<(u32, u32)> {
    /// A real header has three lines.
    const LONGEST_HEADER: usize = 10;
    let header = lines
        .map(str::to_ascii_lowercase)
        .take_while(|line| line != "map");
    let header = Vec::from_iter(header.take(LONGEST_HEADER));
    let stated = |key| {
        header
            .iter()
            .find_map(|line| line.strip_prefix(key)?.trim().parse().ok())
    };
    let size = stated("width").zip(stated("height"));
    size.ok_or_else(|| errors::not_moving_ai(errors::no_size()))
}
