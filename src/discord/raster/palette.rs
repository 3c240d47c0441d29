//! At most 256 colours for a picture. Ours have a few flat ones, and blends of those along their edges.

use std::cmp::Reverse;

use itertools::Itertools;

type Rgb = [u8; 3];

const MOST_COLOURS: usize = 256;
/// Colours that agree in the top five bits of each channel share a bin.
const BINS: usize = 1 << 15;
/// A blend this near to a colour of the palette takes that colour. It is a distance, squared.
const NEAR: u32 = 28 * 28;
/// A colour that runs for this many pixels is a flat one, and is kept however near another is.
const FLAT_RUN: u32 = 24;

pub(super) struct Paletted {
    pub colours: Vec<Rgb>,
    pub pixels: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Bin {
    pixels: u32,
    longest_run: u32,
    /// That of the longest run.
    colour: Rgb,
}

fn bin_of([red, green, blue]: Rgb) -> usize {
    usize::from(red >> 3) << 10 | usize::from(green >> 3) << 5 | usize::from(blue >> 3)
}

fn distance(one: Rgb, other: Rgb) -> u32 {
    let apart = |channel: usize| u32::from(one[channel].abs_diff(other[channel])).pow(2);
    apart(0) + apart(1) + apart(2)
}

/// How many pixels from the first are alike. Most runs are long, so it compares several at a time.
fn run_length(pixels: &[[u8; 4]]) -> usize {
    let Some(&first) = pixels.first() else { return 0 };
    let whole = 8 * pixels.as_chunks::<8>().0.iter().take_while(|&&chunk| chunk == [first; 8]).count();
    whole + pixels[whole..].iter().take_while(|&&pixel| pixel == first).count()
}

/// None if any pixel is not opaque.
pub(super) fn index(rgba: &[u8]) -> Option<Paletted> {
    let (mut bins, mut runs) = (vec![Bin::default(); BINS], Vec::new());
    let mut rest = rgba.as_chunks::<4>().0;
    while let Some(&pixel) = rest.first() {
        let [colour @ .., u8::MAX] = pixel else { return None };
        let (bin, length) = (&mut bins[bin_of(colour)], run_length(rest));
        bin.pixels += length as u32;
        if length as u32 > bin.longest_run {
            (bin.longest_run, bin.colour) = (length as u32, colour);
        }
        runs.push((bin_of(colour) as u16, length as u32));
        rest = &rest[length..];
    }

    let (mut colours, mut index_of_bin) = (Vec::new(), vec![0; BINS]);
    for bin in bins.iter().filter(|bin| bin.pixels > 0).sorted_by_key(|bin| Reverse(bin.pixels)) {
        let nearest = colours.iter().map(|&colour| distance(colour, bin.colour)).zip(0..).min();
        let index = match nearest {
            Some((_, index)) if colours.len() == MOST_COLOURS => index,
            Some((apart, index)) if apart <= NEAR && bin.longest_run < FLAT_RUN => index,
            _ => {
                colours.push(bin.colour);
                colours.len() - 1
            }
        };
        index_of_bin[bin_of(bin.colour)] = index as u8;
    }

    let mut pixels = Vec::with_capacity(rgba.len() / 4);
    for (bin, length) in runs {
        pixels.resize(pixels.len() + length as usize, index_of_bin[usize::from(bin)]);
    }
    Some(Paletted { colours, pixels })
}

#[cfg(test)]
mod tests {
    use super::index;

    #[test]
    fn flat_colours_stay_exact_among_more_blends_than_a_palette_holds() {
        let flat = [[31, 35, 48, 255], [39, 43, 56, 255]];
        let blends = (0..4096_u16).map(|n| [(n >> 8 << 4) as u8, (n & 0xf0) as u8, (n << 4) as u8, 255]);
        let rgba: Vec<u8> = flat.iter().flat_map(|&colour| [colour; 100]).chain(blends).flatten().collect();
        let paletted = index(&rgba).unwrap();
        assert_eq!((paletted.colours.len(), paletted.pixels.len()), (256, rgba.len() / 4));
        let shown = [0, 100].map(|at| paletted.colours[usize::from(paletted.pixels[at])]);
        assert_eq!(shown, [[31, 35, 48], [39, 43, 56]]);
    }

    #[test]
    fn a_picture_that_shows_through_gets_no_palette() {
        assert!(index(&[0, 0, 0, 255, 0, 0, 0, 128]).is_none());
    }
}
