//! A LaTeX fragment cannot know its line or its font, so TeX itself works out what fits.

use super::layout::PageFit;

/// A character of `PageFit`, in em.
const CHARACTER: f64 = 0.55;
/// More would pass TeX's largest length.
const MOST_CHARACTERS: usize = 2000;

/// What to set before a table, and the width of each column.
///
/// A column has room for its widest word, and a share of what is left of the line. The type gets
/// smaller while too little is left.
pub fn columns(fit: &PageFit, is_form: bool) -> (String, Vec<String>) {
    let count = fit.least.len();
    let words = fit.least.iter().sum::<usize>().clamp(1, MOST_CHARACTERS);
    let wanted = fit.widths.iter().sum::<usize>().saturating_sub(words);
    let part = |part: f64| format!("{:.1}\\LTunit", wanted as f64 * part);
    let line = format!(
        "\\linewidth-{}\\tabcolsep-{}\\arrayrulewidth",
        2 * count,
        count + 2
    );
    let mut settings = vec![
        format!(
            "\\small\\setlength{{\\tabcolsep}}{{4pt}}\\def\\LTunit{{\\dimexpr{CHARACTER}em\\relax}}"
        ),
        format!("\\def\\LTspare{{\\dimexpr{line}-{words}\\LTunit\\relax}}"),
        format!("\\ifdim\\LTspare<{}\\footnotesize\\fi", part(0.6)),
        format!(
            "\\ifdim\\LTspare<{}\\scriptsize\\tabcolsep=2pt \\fi",
            part(0.25)
        ),
        "\\ifdim\\LTspare<0pt \\tiny\\tabcolsep=1pt \\fi".to_owned(),
        "\\ifdim\\LTspare<0pt \\fontsize{5}{6}\\selectfont\\fi".to_owned(),
        // Even then, the table stays within the line.
        format!("\\ifdim\\LTspare<0pt \\def\\LTunit{{\\dimexpr({line})/{words}\\relax}}\\fi"),
    ];
    // A form takes the whole line, to be written in.
    settings.extend((!is_form).then(|| {
        format!(
            "\\ifdim\\LTspare>{0}\\def\\LTspare{{\\dimexpr{0}\\relax}}\\fi",
            part(1.0)
        )
    }));
    let width = |(&least, &width): (&usize, &usize)| {
        let thousandths = (1000 * width.saturating_sub(least)).checked_div(wanted);
        let share = thousandths.unwrap_or(1000 / count) as f64 / 1000.0;
        format!("{least}\\LTunit+{share}\\LTspare")
    };
    (
        settings.join("%\n") + "%\n",
        fit.least.iter().zip(&fit.widths).map(width).collect(),
    )
}

/// Takes smaller type than `size` until a line of so many characters fits. Each is half an em.
pub fn lines(characters: usize, size: &str) -> String {
    let width = characters.min(MOST_CHARACTERS).div_ceil(2);
    let sizes = [
        "small",
        "footnotesize",
        "scriptsize",
        "tiny",
        "fontsize{5}{6}\\selectfont",
    ];
    let smaller = sizes.into_iter().skip_while(|&other| other != size).skip(1);
    smaller
        .map(|size| format!("\\ifdim\\linewidth<{width}em\\{size}\\fi"))
        .collect()
}
