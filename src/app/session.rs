//! One run of one command: its host, its options, and the problem that it has opened.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::options::{Opt, Options};
use super::presentation::{Format, Presentation};
use super::source::{self, OpenedProblem};
use super::{Host, Progress, Request, errors};
use crate::base::diagnostic::{Diagnostic, Result, Source};
use crate::base::keyword::Keyword;
use crate::base::lang::Lang;
use crate::base::message::Message;
use crate::base::toml;
use crate::engine::trace::{self, Audience, TurnRange};
use crate::problem::World;
use crate::problem::space::Formulation;
use crate::report::Length;
use crate::report::search::{Part, View};

pub struct Session<'a> {
    pub host: &'a dyn Host,
    pub options: Options,
    request: &'a Request,
    /// That of the first file that was opened.
    file_lang: OnceLock<Option<Lang>>,
    /// The last problem that was opened, which a diagnostic's places point into.
    source: Mutex<Option<Arc<Source>>>,
    /// The spaces that were opened, whose formulas may fail at any time.
    spaces: Mutex<Vec<(Arc<Formulation>, Arc<Source>)>>,
}

impl<'a> Session<'a> {
    /// Does `work` with the options of `request`. An error comes in the language of the output.
    pub fn run<T>(
        host: &'a dyn Host,
        request: &'a Request,
        work: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        let mut session = Self {
            host,
            request,
            options: Options::default(),
            file_lang: OnceLock::new(),
            source: Mutex::default(),
            spaces: Mutex::default(),
        };
        let set =
            |(option, typed): &(Opt, OsString)| session.options.set(*option, &option.flag(), typed);
        let read = request.options.iter().try_for_each(set);
        let result = read.and_then(|()| work(&session));
        let result = session.settle_formulas().and(result);
        result.map_err(|error| session.complete(error))
    }

    pub fn arguments(&self) -> &'a [PathBuf] {
        &self.request.arguments
    }

    /// Says at once what the user should know, even if the command then fails.
    pub fn tell(&self, notes: impl IntoIterator<Item = Diagnostic>) {
        for note in notes {
            self.host.warn(&note.in_language(self.lang()));
        }
    }

    /// `--lang`, else the file's, else English.
    pub fn lang(&self) -> Lang {
        self.request
            .lang()
            .or(self.file_lang.get().copied().flatten())
            .unwrap_or_default()
    }

    /// Says what language the input is in, unless an earlier one has.
    pub fn set_language_once(&self, lang: Option<Lang>) {
        self.file_lang.get_or_init(|| lang);
    }

    /// Gives a diagnostic its language, and the text that it points into.
    pub fn complete(&self, diagnostic: Diagnostic) -> Diagnostic {
        self.file_lang
            .get_or_init(|| source::language_of(self.host, self.request.problem()?));
        let diagnostic = diagnostic.in_language(self.lang());
        match &*self.source.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(source) => diagnostic.within(source),
            None => diagnostic,
        }
    }

    /// The problem that is the first argument.
    pub fn problem(&self) -> Result<OpenedProblem> {
        self.open(&self.arguments()[0])
    }

    pub fn open(&self, argument: &Path) -> Result<OpenedProblem> {
        let source = Arc::new(source::find(self.host, argument)?);
        *self.source.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::clone(&source));
        if source.is_exam() {
            return Err(super::errors::exam_as_problem(argument));
        }
        let loaded =
            OpenedProblem::read(self.host, &source.text, argument, &self.options.reading());
        self.set_language_once(match &loaded {
            Ok(loaded) => loaded.file.lang,
            Err(_) => toml::language(&source.text),
        });
        let loaded = loaded?;
        self.track_formulas(&loaded, &source);
        if let Some(doubt) = loaded.file.doubt.clone() {
            self.host.warn(&self.complete(doubt));
        }
        Ok(loaded)
    }

    /// Remembers a problem that has formulas, so that an error in one is reported after the run.
    pub fn track_formulas(&self, loaded: &OpenedProblem, source: &Arc<Source>) {
        if let Ok(World::Space(space)) = loaded.file.world().map(|world| &**world) {
            if self.options.max_expansions.is_some() {
                space.lift_limit();
            }
            let mut spaces = self.spaces.lock().unwrap_or_else(PoisonError::into_inner);
            spaces.push((Arc::clone(space), Arc::clone(source)));
        }
    }

    /// The error that a formula met during the run. It is reported in place of any result or other
    /// error. What comes after this, be it students' answers or a stream of JSON, can no longer
    /// fail.
    pub fn settle_formulas(&self) -> Result<()> {
        for (space, source) in &*self.spaces.lock().unwrap_or_else(PoisonError::into_inner) {
            space.check().map_err(|error| error.within(source))?;
            space.be_lenient();
        }
        Ok(())
    }

    pub fn progress(&self, doing: Message, steps: Option<u64>) -> Progress {
        self.host.progress(&doing.word(self.lang()), steps)
    }

    /// `special` lists the formats that only some commands have, and this one does.
    pub fn presentation(&self, special: &[Format]) -> Result<Presentation> {
        let options = &self.options;
        let format = match (options.format, self.request.output()) {
            (Some(format), _) => format,
            (None, Some(path)) => Format::of_file(path)?,
            (None, None) => Format::Text,
        };
        if let Some(owners) = format.owners()
            && !special.contains(&format)
        {
            let cause = errors::no_such_format(format.word());
            return Err(Diagnostic::new(cause, owners));
        }
        if !special.contains(&Format::Svg) {
            options.refuse(&[Opt::Figure], errors::without_a_figure())?;
        }
        if !matches!(
            format,
            Format::Latex | Format::Typst | Format::Markdown | Format::Html | Format::Docx
        ) {
            options.refuse(&[Opt::Figure], errors::on(format.to_string()))?;
        }
        if !matches!(format, Format::Latex | Format::Typst) {
            options.refuse(&[Opt::Standalone], errors::not_typeset(format.to_string()))?;
        }
        let is_asked = options.only.contains(&Part::Figure)
            && matches!(format, Format::Latex | Format::Typst | Format::Markdown);
        let needs_figure = options.figure || is_asked || format == Format::Svg;
        Ok(Presentation {
            format,
            standalone: options.standalone,
            needs_figure,
        })
    }

    pub fn has_output_file(&self) -> bool {
        self.request.output().is_some()
    }

    /// What to show of a run, and what to record of it for that.
    pub fn view(&self, format: Format) -> Result<(View, trace::TraceRequest)> {
        let (options, audience) = (&self.options, format.audience());
        match format {
            _ if audience == Audience::Sheet => {
                options.refuse(&[Opt::Explain], errors::table_alone(format.to_string()))
            }
            Format::Svg => options.refuse(&[Opt::Explain, Opt::Summary], errors::figure_alone()),
            Format::Json => options.refuse(&[Opt::Blank], errors::on("json")),
            _ => Ok(()),
        }?;
        let whole = audience != Audience::Reader || options.turns == Some(TurnRange::ALL);
        let view = View {
            explain: options.explain,
            blank: options.blank,
            length: if whole {
                Length::Whole
            } else {
                Length::Readable
            },
        };
        let request = trace::TraceRequest {
            audience,
            turns: options.turns,
            turns_of_rounds: options.explain,
            has_paths: false,
        };
        Ok((view, request))
    }
}
