//! A layer's tiles, in each encoding and compression.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::model::Data;
use crate::problem::quoted;

/// Exactly `count` tiles. An error goes on from "the layer".
pub fn tiles(data: Data, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let tiles = match data {
        Data::Numbers(numbers) => numbers,
        Data::Csv(text) => csv(&text)?,
        Data::Base64(mut text) => {
            text.retain(|c| !c.is_whitespace() && c != '=');
            let packed = STANDARD_NO_PAD.decode(text).map_err(|_| "has damaged base64")?;
            // One tile too many is enough to refuse it.
            let bytes = unpack(&packed, compression, 4 * (count as u64 + 1))?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
    };
    match tiles.len() {
        found if found < count => Err(format!("has {found} tiles for its {count} cells")),
        found if found > count => Err(format!("has more tiles than its {count} cells")),
        _ => Ok(tiles),
    }
}

fn csv(text: &str) -> Result<Vec<u32>, String> {
    let fields = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|f| !f.is_empty());
    fields
        .map(|tile| tile.parse().map_err(|_| format!("has {} for a tile", quoted(tile))))
        .collect()
}

fn unpack(packed: &[u8], compression: &str, most: u64) -> Result<Vec<u8>, String> {
    let damaged = || format!("has damaged {compression} data");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|_| damaged())?),
        other => return Err(format!("has the unknown compression {}", quoted(other))),
    };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes).map_err(|_| damaged())?;
    Ok(bytes)
}
