//! The JPEG formats, in which each coefficient and each channel is a grey image: a plane. It may be
//! stored as its difference from another plane, and with its worst texels put right.

use glam::UVec2;

use super::Rest;
use crate::{
    images::{self, Way},
    reader::Reader,
};

const CUT_OFF: &str = "it is cut off within its planes";
/// The bits of a plane's transform, which say what is done to the plane that it differs from.
const INVERTS: i64 = 1;
const MOVES: i64 = 2;

/// Reads the rest of the header, and gives the texels as a plain file of version 1.2 has them.
pub fn unpack(
    reader: &Reader,
    mut rest: Rest,
    size: UVec2,
    count: usize,
) -> Result<Vec<u8>, String> {
    rest.number::<f32>("the quality")?;
    let mut list = |what| (0..count).map(|_| rest.number(what)).collect::<Result<Vec<i64>, _>>();
    let (transforms, moves) = (list("a transform")?, [list("a motion")?, list("a motion")?]);
    let (order, references) = (list("a plane's turn")?, list("a reference plane")?);
    let lengths = [list("a plane's length")?, list("a length of corrections")?];
    let (mut body, mut stored) = (rest.body(), Vec::new());
    for plane in 0..count {
        if transforms[plane] & MOVES != 0 && moves.iter().any(|all| all[plane] != 0) {
            return Err("its planes are predicted with motion: save it uncompressed".into());
        }
        let [jpeg, corrections] =
            lengths.each_ref().map(|all| body.split_off(..usize::try_from(all[plane]).ok()?));
        stored.push(jpeg.zip(corrections).ok_or(CUT_OFF)?);
    }

    let mut turns = Vec::from_iter(0..count);
    turns.sort_by_key(|&plane| order[plane]);
    let mut planes = vec![Vec::new(); count];
    for plane in turns {
        let (jpeg, corrections) = stored[plane];
        let mut levels =
            decode(reader, jpeg, size).map_err(|cause| format!("plane {plane}: {cause}"))?;
        if let Ok(reference) = usize::try_from(references[plane]) {
            let others: &Vec<u8> = (planes.get(reference).filter(|it: &&Vec<u8>| !it.is_empty()))
                .ok_or_else(|| {
                format!("plane {plane} differs from one that is not before it")
            })?;
            let inverts = transforms[plane] & INVERTS != 0;
            for (level, &other) in levels.iter_mut().zip(others) {
                *level = level.wrapping_add(if inverts { !other } else { other }).wrapping_sub(128);
            }
        }
        for &[index @ .., right] in corrections.as_chunks::<5>().0 {
            let level = levels.get_mut(u32::from_be_bytes(index) as usize);
            *level.ok_or_else(|| format!("plane {plane} corrects a texel that it lacks"))? = right;
        }
        planes[plane] = levels;
    }
    let texels = size.element_product() as usize;
    let blocks = planes
        .chunks(6)
        .flat_map(|block| (0..texels).flat_map(move |at| block.iter().map(move |plane| plane[at])));
    Ok(blocks.collect())
}

fn decode(reader: &Reader, jpeg: &[u8], size: UVec2) -> Result<Vec<u8>, String> {
    let levels = images::decode_any(reader, jpeg, Way::Stored)?.into_luma8();
    match UVec2::from(levels.dimensions()) == size {
        true => Ok(levels.into_raw()),
        false => Err("it is not of the map's size".into()),
    }
}
