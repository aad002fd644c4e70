//! Reads a record that is packed with gzip, which is how a web page offers it without scripts.

use std::io::{BufRead, Read};

use flate2::bufread::MultiGzDecoder;

/// `bytes` as they are, unless they are packed.
pub(super) fn unpacked(mut bytes: impl BufRead + Send + 'static) -> Box<dyn Read + Send> {
    match bytes.fill_buf() {
        // A pipe may give one byte at first, and no record starts with this one.
        Ok([0x1f, ..]) => Box::new(MultiGzDecoder::new(bytes)),
        _ => Box::new(bytes),
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufReader, Cursor};

    use flate2::{Compression, bufread::GzEncoder};

    use super::*;

    fn packed(text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        GzEncoder::new(text.as_bytes(), Compression::default()).read_to_end(&mut bytes).unwrap();
        bytes
    }

    /// A byte at a time, as a slow pipe gives them.
    fn read(bytes: Vec<u8>) -> io::Result<String> {
        io::read_to_string(unpacked(BufReader::with_capacity(1, Cursor::new(bytes))))
    }

    #[test]
    fn every_part_is_read_as_gunzip_would() {
        assert_eq!(read(b"plain".to_vec()).unwrap(), "plain");
        assert_eq!(read([packed("one"), packed("two")].concat()).unwrap(), "onetwo");
        assert!(read(packed("cut off")[..15].to_vec()).is_err());
    }
}
