//! Text as `FORMAT.DATA`, where the data is zlib in URL-safe base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use glassmind_lang::base::limits;

/// In 1 the scenario is a lone text.
const FORMAT: u32 = 2;
const COMPRESSION_LEVEL: u8 = 7;
const INCOMPLETE: &str = "it is cut short or damaged; ask for it again, or for the file";

/// What runs [`pack`]. The page has that and [`unpack`] in a program of its own.
pub type Pack<'a> = &'a dyn Fn(&str) -> Option<String>;

/// None if it is past a limit.
pub fn pack(text: &str) -> Option<String> {
    let bytes = Some(text.as_bytes()).filter(|bytes| bytes.len() <= limits::LINK_BYTES)?;
    let data = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(bytes, COMPRESSION_LEVEL));
    Some(format!("{FORMAT}.{data}")).filter(|link| link.len() <= limits::LINK_LENGTH)
}

pub fn unpack(link: &str) -> Result<String, String> {
    if link.len() > limits::LINK_LENGTH {
        return Err(format!("it is over the limit of {} characters", limits::LINK_LENGTH));
    }
    let (format, data) = link.split_once('.').ok_or(INCOMPLETE)?;
    let format: u32 = format.trim().parse().map_err(|_| INCOMPLETE)?;
    if format > FORMAT {
        return Err(format!(
            "it is in format {format}, and this Glassmind reads {FORMAT}; open it in a newer one"
        ));
    }
    let bytes = URL_SAFE_NO_PAD.decode(without_litter(data)).map_err(|_| INCOMPLETE)?;
    match decompress_to_vec_zlib_with_limit(&bytes, limits::LINK_BYTES) {
        Ok(bytes) => Ok(String::from_utf8(bytes).map_err(|_| INCOMPLETE)?),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(too_large()),
        Err(_) => Err(INCOMPLETE.into()),
    }
}

/// Mail breaks a long link into lines, and a sentence may leave its full stop or bracket on the
/// end. A browser passes some of that on as `%` and two digits.
fn without_litter(data: &str) -> Vec<u8> {
    let pieces = data.split('%').enumerate();
    let plain = pieces.flat_map(|(index, piece)| piece.bytes().skip(if index > 0 { 2 } else { 0 }));
    plain.filter(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)).collect()
}

pub fn too_large() -> String {
    format!("it holds more than the limit of {} MB", limits::LINK_BYTES >> 20)
}
