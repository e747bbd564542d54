//! Pictures that bear the name that a camera gave them, and so are nobody's.

use super::Student;
use super::roster::Seat;
use crate::answer::atom::among;
use crate::base::name;
use crate::files::Unreadable;

/// What phones, cameras and scanners put before a number or a date.
const DEVICES: &str =
    "img dsc dscn dscf pxl image photo scan whatsapp camscanner screenshot capture";

/// Takes them out of the class, and returns their paths.
/// With no roster, they are left if they are all that there is.
pub fn set_aside(students: &mut Vec<Student>, has_roster: bool) -> Vec<String> {
    let is_stray = |student: &Student| {
        let is_known = student.seat != Seat::None
            || student.owner.account.is_some()
            || student.owner.group.is_some()
            || student.code.is_some();
        !is_known && is_only_pictures(student) && names_nobody(student, has_roster)
    };
    if students.iter().all(is_stray) {
        return Vec::new();
    }
    let strays = students.extract_if(.., |student| is_stray(student));
    let files = strays.flat_map(|stray| stray.unread);
    files.map(|(path, _)| path).collect()
}

fn is_only_pictures(student: &Student) -> bool {
    let mut causes = student.unread.iter().map(|(_, cause)| cause);
    !student.has_answered()
        && !student.unread.is_empty()
        && causes.all(|cause| matches!(cause, Unreadable::Photo | Unreadable::Scan))
}

/// With no roster to check it against, a bare number or a single name may be a student's.
fn names_nobody(student: &Student, has_roster: bool) -> bool {
    let title = name::fold(student.owner.name.rsplit('/').next().unwrap_or_default());
    let words = title.split(|sign: char| !sign.is_alphabetic());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let is_from_a_device = words.first().is_some_and(|first| among(first, DEVICES))
        && title.contains(char::is_numeric);
    is_from_a_device || (has_roster && words.len() < 2)
}
