//! Whose work a paper is. Each numbering has its own type, so that two are never compared.

/// A student's number at the office, as a roster gives it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OfficeId(pub String);

/// A student's number on a platform. Moodle numbers the participants of each assignment anew.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Account {
    Moodle(String),
    Canvas(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub name: String,
    pub office_id: Option<OfficeId>,
    pub account: Option<Account>,
    /// The name of the group whose work it is.
    /// Nothing else bears a group's number, so that is not kept.
    pub group: Option<String>,
}

impl OfficeId {
    /// Whether a person who types `word` means this id. A spreadsheet drops leading zeros.
    pub fn is_typed_as(&self, word: &str) -> bool {
        let [own, typed] = [&self.0, word].map(|id| id.trim_start_matches('0'));
        own.eq_ignore_ascii_case(typed)
    }
}

impl Account {
    /// From `Participant 123`, as Moodle's worksheet has it.
    pub fn of_participant(text: &str) -> Option<Self> {
        let number = text.strip_prefix("Participant")?.trim();
        is_number(number).then(|| Self::Moodle(number.to_owned()))
    }

    pub fn number(&self) -> &str {
        let (Self::Moodle(number) | Self::Canvas(number)) = self;
        number
    }

    /// Whether these are surely two people.
    pub fn contradicts(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other) && self != other
    }
}

impl Owner {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    pub fn with_account(name: &str, account: Account) -> Self {
        Self {
            account: Some(account),
            ..Self::named(name)
        }
    }

    /// The number that tells a person from a namesake. It is only shown, and never matched.
    pub fn shown_id(&self) -> Option<&str> {
        self.platform_id().or(self.roster_id())
    }

    pub fn platform_id(&self) -> Option<&str> {
        self.account.as_ref().map(Account::number)
    }

    pub fn roster_id(&self) -> Option<&str> {
        self.office_id.as_ref().map(|id| id.0.as_str())
    }

    pub fn label(&self) -> String {
        match self.shown_id() {
            Some(id) => format!("{} ({id})", self.name),
            None => self.name.clone(),
        }
    }
}

/// Whether `text` can be a platform's number.
pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())
}
