//! Bytes to text, in whichever encoding an editor or a spreadsheet saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Every line of the result ends in `\n`.
pub fn text(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector
        .guess(Some(b"fr"), Utf8Detection::Allow)
        .decode(bytes)
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}
