//! The colours of our figures. A PDF keeps no names, so these tell our figures from a student's.

pub const INK: u32 = 0x222222;
pub const WHITE: u32 = 0xffffff;
pub const GREY: u32 = 0x808080;
pub const PALE_GREY: u32 = 0xeeeeee;
pub const BLUE: u32 = 0x1a4f8f;
pub const PALE_BLUE: u32 = 0xb5d2f0;
pub const ORANGE: u32 = 0xc85a00;
pub const PALE_ORANGE: u32 = 0xffe6c7;
pub const ALL: [u32; 8] = [
    INK,
    WHITE,
    GREY,
    PALE_GREY,
    BLUE,
    PALE_BLUE,
    ORANGE,
    PALE_ORANGE,
];

/// The two specks that are painted first and last in each figure. They pass for white.
pub const OPENING: u32 = 0xfffdfb;
pub const CLOSING: u32 = 0xfffbfd;
