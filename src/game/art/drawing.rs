//! What a picture is made of.

use serde::Deserialize;

/// A drawing, and the words that stand in for it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Picture {
    #[serde(rename = "svg")]
    pub drawing: Drawing,
    pub alt: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "String")]
pub enum Drawing {
    /// A whole document. Format 1 kept these in its outbox.
    Svg(String),
    Collage(Collage),
}

impl From<String> for Drawing {
    fn from(svg: String) -> Self {
        Self::Svg(svg)
    }
}

/// Small drawings, pasted in order on the dark ground. Most come again in the next picture, and are drawn only once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Collage {
    /// Before it is scaled.
    pub size: (u32, u32),
    /// The scale that it should be drawn at.
    pub percent: u32,
    pub scraps: Vec<Scrap>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scrap {
    /// Where its origin goes.
    pub at: (i32, i32),
    /// Elements of SVG, without the document around them.
    pub svg: String,
    /// What it stands for, if it is a die.
    pub label: Option<String>,
}

/// Puts elements of SVG into a document.
pub fn document(side: f32, elements: &str) -> String {
    let size = format!(r#"width="{side}" height="{side}""#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="DejaVu Sans">{elements}</svg>"#)
}
