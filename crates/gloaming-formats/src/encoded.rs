//! Bytes that a text file holds as base64.

use base64::{
    DecodeError, Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// It may be wrapped over lines, and may lack its padding.
pub fn base64(text: &str) -> Result<Vec<u8>, DecodeError> {
    let unwrapped = BASE64.decode(text.trim_ascii());
    unwrapped.or_else(|_| BASE64.decode(text.split_ascii_whitespace().collect::<String>()))
}

/// The bytes of a `data:` URI, or `None` for any other.
pub fn data_uri(uri: &str) -> Option<Result<Vec<u8>, &'static str>> {
    let bytes = uri.strip_prefix("data:")?.split_once(";base64,").and_then(|it| base64(it.1).ok());
    Some(bytes.ok_or("its data is not base64"))
}
