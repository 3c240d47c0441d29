//! Turning, flipping and sliding a net. Each goes to the nearest placement that is legal, so it can always be laid.

use itertools::Itertools;
use strum::{Display, EnumIter};

use super::field::{Net, Square};

/// Its name is in the keys of posted buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum NetNudge {
    Left,
    Up,
    Down,
    Right,
    Turn,
    Flip,
    Shape,
}

impl NetNudge {
    pub(super) fn is_a_slide(self) -> bool {
        matches!(self, Self::Left | Self::Up | Self::Down | Self::Right)
    }
}

/// A net's squares in order, slid as near to a1 as they go.
fn outline(net: Net) -> Net {
    let corner = net.into_iter().fold(net[0], |corner, square| Square(corner.0.min(square.0), corner.1.min(square.1)));
    let mut outline = net.map(|square| Square(square.0 - corner.0, square.1 - corner.1));
    outline.sort_unstable();
    outline
}

/// Its outline as it lies, and after each quarter turn to the right.
fn turns(net: Net) -> impl Iterator<Item = Net> {
    let turned = |net: &Net| Some(outline(net.map(|Square(column, row)| Square(row, -column))));
    std::iter::successors(Some(outline(net)), turned).take(4)
}

fn flipped(net: Net) -> Net {
    net.map(|Square(column, row)| Square(-column, row))
}

/// It is the same however the net is turned or flipped.
fn shape(net: Net) -> Option<Net> {
    turns(net).chain(turns(flipped(net))).min()
}

/// How far the middle of a net has gone to the right and up, in sixths of a square.
fn shift(from: Net, to: Net) -> (i16, i16) {
    let along = |part: fn(Square) -> i8| from.into_iter().zip(to).map(|(a, b)| i16::from(part(b) - part(a))).sum();
    (along(|square| square.0), along(|square| square.1))
}

/// The legal placements, for nudging a net among them. Of two that are as near, the earlier is taken.
pub struct Placements(Vec<(Net, Vec<Net>)>);

impl Placements {
    pub fn of(legal: &[Net]) -> Self {
        let mut by_outline = legal.iter().map(|&net| (outline(net), net)).into_group_map().into_iter().collect_vec();
        by_outline.sort_by_cached_key(|&(outline, _)| (shape(outline), outline));
        Self(by_outline)
    }

    fn like(&self, wanted: Net) -> impl Iterator<Item = Net> {
        self.0.iter().filter(move |(outline, _)| *outline == wanted).flat_map(|(_, nets)| nets.iter().copied())
    }

    /// None if it has nowhere to go.
    pub fn nudged(&self, net: Net, nudge: NetNudge) -> Option<Net> {
        let distance = |other: &Net| {
            let (across, up) = shift(net, *other);
            across.abs() + up.abs()
        };
        let first_that_fits = |outlines: Vec<Net>| {
            let mut others = outlines.into_iter().filter(|&other| other != outline(net));
            others.find_map(|other| self.like(other).min_by_key(distance))
        };
        match nudge {
            NetNudge::Left => self.slid(net, (-1, 0)),
            NetNudge::Up => self.slid(net, (0, 1)),
            NetNudge::Down => self.slid(net, (0, -1)),
            NetNudge::Right => self.slid(net, (1, 0)),
            NetNudge::Turn => first_that_fits(turns(net).collect()),
            NetNudge::Flip => first_that_fits(turns(flipped(net)).collect()),
            NetNudge::Shape => {
                let shapes = self.0.iter().map(|&(outline, _)| shape(outline)).dedup().collect_vec();
                let at = shapes.iter().position(|&other| other == shape(net))?;
                if shapes.len() == 1 {
                    return None;
                }
                let next = shapes[(at + 1) % shapes.len()];
                let of_shape = self.0.iter().filter(|&&(outline, _)| shape(outline) == next);
                of_shape.flat_map(|(_, nets)| nets.iter().copied()).min_by_key(distance)
            }
        }
    }

    /// It goes more sideways than forward only if it must.
    fn slid(&self, net: Net, way: (i16, i16)) -> Option<Net> {
        let measured = self.like(outline(net)).map(|other| {
            let (across, up) = shift(net, other);
            (across * way.0 + up * way.1, (across * way.1 + up * way.0).abs(), other)
        });
        let ahead = measured.filter(|&(forward, ..)| forward > 0);
        ahead.min_by_key(|&(forward, aside, _)| (aside > forward, forward + aside, aside)).map(|(.., other)| other)
    }
}
