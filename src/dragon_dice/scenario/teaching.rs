//! The lines that make a scenario a lesson: where it waits for its player, and what a wrong choice leads to.

use super::file::{ScenarioFailure, Statement};

const MOST_MISTAKES: usize = 20;

/// What one screen says.
#[derive(Clone, Debug, Default)]
pub struct Speech {
    pub text: String,
    /// It takes the place of the text where there is no picture to point at.
    pub in_words: Option<String>,
    /// What is pictured, if not the board.
    pub show: Option<String>,
}

/// A place where a lesson waits.
#[derive(Clone, Debug)]
pub struct Pause {
    /// The title of the chapter that it begins.
    pub chapter: Option<String>,
    pub speech: Speech,
    /// The right one is the last.
    pub branches: Vec<Branch>,
    /// How many lines of the main line come before it.
    at: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Branch {
    /// With none, its button is that of its first answer.
    pub label: Option<String>,
    pub first_answer: Option<String>,
    /// What is said after a wrong one.
    pub why: Option<Speech>,
    /// A wrong one's own. Those of the right one are the main line.
    lines: Vec<Statement>,
}

/// A scenario's lines, sorted into those that lead to its end and those that lead astray.
#[derive(Clone, Debug, Default)]
pub(super) struct Plot {
    main: Vec<Statement>,
    pub pauses: Vec<Pause>,
}

/// The sort of line that was last begun.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LessonPart {
    MainLine,
    Question,
    Mistake,
    Explanation,
}

impl Plot {
    pub fn read(entries: &[Statement]) -> Result<Self, ScenarioFailure> {
        let (mut plot, mut stretch, mut chapter) = (Self::default(), LessonPart::MainLine, None);
        for entry in entries {
            if entry.key == "chapter" {
                chapter = Some(entry.value.clone());
            } else {
                stretch = plot.take(entry, stretch, &mut chapter).map_err(|why| entry.unreadable(why))?;
            }
            if entry.key == "wrong" && plot.mistakes().count() >= MOST_MISTAKES {
                return Err(entry.unreadable(format!("a scenario may have at most {MOST_MISTAKES} wrong choices")));
            }
        }
        match (stretch, entries.last()) {
            (LessonPart::Mistake | LessonPart::Explanation, Some(last)) => {
                Err(last.unreadable("a `wrong:` line needs its `why:`, and then a `right:` line"))
            }
            _ => Ok(plot),
        }
    }

    fn take(
        &mut self,
        entry: &Statement,
        stretch: LessonPart,
        chapter: &mut Option<String>,
    ) -> Result<LessonPart, &str> {
        let value = entry.value.clone();
        match (entry.key.as_str(), stretch) {
            ("say", LessonPart::MainLine | LessonPart::Question) => {
                let (speech, at) = (Speech { text: value, ..Speech::default() }, self.main.len());
                self.pauses.push(Pause { chapter: chapter.take(), speech, branches: Vec::new(), at });
                Ok(LessonPart::Question)
            }
            ("in words" | "show", LessonPart::Question | LessonPart::Explanation) => {
                let speech = self.last_speech().ok_or("it must follow a `say:` or a `why:` line")?;
                *(if entry.key == "show" { &mut speech.show } else { &mut speech.in_words }) = Some(value);
                Ok(stretch)
            }
            ("right" | "wrong", LessonPart::Question | LessonPart::Explanation) => {
                let branch = Branch { label: Some(value).filter(|label| !label.is_empty()), ..Branch::default() };
                self.pauses.last_mut().ok_or("it must follow a `say:` line")?.branches.push(branch);
                Ok(if entry.key == "right" { LessonPart::MainLine } else { LessonPart::Mistake })
            }
            ("why", LessonPart::Mistake) => {
                let branch = self.last_branch().ok_or("it must follow a `wrong:` line")?;
                branch.why = Some(Speech { text: value, ..Speech::default() });
                Ok(LessonPart::Explanation)
            }
            ("say" | "in words" | "show" | "right" | "wrong" | "why", _) | (_, LessonPart::Explanation) => {
                Err("a question is `say:`, then each `wrong:` with its play and its `why:`, and then `right:`")
            }
            _ => {
                if entry.key == "a"
                    && let Some(branch) = self.last_branch()
                {
                    branch.first_answer.get_or_insert(value);
                }
                match self.last_branch() {
                    Some(branch) if stretch == LessonPart::Mistake => branch.lines.push(entry.clone()),
                    _ => self.main.push(entry.clone()),
                }
                Ok(if stretch == LessonPart::Mistake { stretch } else { LessonPart::MainLine })
            }
        }
    }

    fn last_branch(&mut self) -> Option<&mut Branch> {
        self.pauses.last_mut()?.branches.last_mut()
    }

    fn last_speech(&mut self) -> Option<&mut Speech> {
        let pause = self.pauses.last_mut()?;
        match pause.branches.last_mut() {
            Some(branch) => branch.why.as_mut(),
            None => Some(&mut pause.speech),
        }
    }

    pub fn main_line(&self) -> Vec<&Statement> {
        self.main.iter().collect()
    }

    /// The lines as far as a pause, and then those of a wrong choice there.
    pub fn up_to<'p>(&'p self, pause: &Pause, mistake: Option<&'p Branch>) -> Vec<&'p Statement> {
        self.main.iter().take(pause.at).chain(mistake.into_iter().flat_map(|branch| &branch.lines)).collect()
    }

    pub fn mistakes(&self) -> impl Iterator<Item = (&Pause, &Branch)> {
        let branches = self.pauses.iter().flat_map(|pause| pause.branches.iter().map(move |branch| (pause, branch)));
        branches.filter(|(_, branch)| branch.why.is_some())
    }
}
