//! Cleaning gives one result however a file was saved or is cut into reads.

use std::collections::HashSet;
use std::io::Write;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

fn file_is_clean(bytes: &[u8]) -> bool {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).unwrap();
    file.rewind().unwrap();
    let answer = is_clean(&mut file).unwrap();
    assert_eq!(file.stream_position().unwrap(), 0);
    answer
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn every_encoding_gives_the_plain_text(characters in vec(select(&['a', '\r', '\n', '한', '😀', '\u{d0a}'][..]), 0..9)) {
        let text = String::from_iter(characters);
        let mut plain = text.replace("\r\n", "\n");
        if !plain.is_empty() && !plain.ends_with('\n') {
            plain.push('\n');
        }
        let marked = format!("\u{feff}{text}");
        for saved in [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into(), text.into()] {
            prop_assert_eq!(clean_bytes(&saved), plain.as_bytes());
        }
    }

    #[test]
    fn reads_may_be_cut_anywhere(
        mark in select(vec![&b""[..], b"\xEF\xBB\xBF", b"\xEF\xBB", b"\xFF\xFE", b"\xFE\xFF"]),
        body in vec(select(&b"a\r\n\0\xD8\xDC\xFF\xFE"[..]), 0..12),
        size in 1..8usize,
    ) {
        let bytes = [mark, &body].concat();
        let (mut reader, mut streamed, mut buffer) = (Cleaned::new(&bytes[..]), Vec::new(), vec![0; size]);
        while let count @ 1.. = reader.read(&mut buffer).unwrap() {
            streamed.extend_from_slice(&buffer[..count]);
        }
        prop_assert_eq!(&streamed, &clean_bytes(&bytes));
        prop_assert_eq!(file_is_clean(&bytes), streamed == bytes);
    }
}

#[test]
fn broken_utf16_stays_distinct() {
    let surrogates = (0xD800..=0xDFFF_u16).chain([0xFFFD]).map(|unit| unit.to_le_bytes().to_vec());
    let mut seen = HashSet::new();
    for tail in surrogates.chain((0..=255).map(|odd| vec![odd])).chain([Vec::new()]) {
        assert!(seen.insert(clean_bytes(&[b"\xFF\xFEa\0", &tail[..]].concat())), "{tail:?}");
    }
}

#[test]
fn a_crlf_is_seen_across_reads() {
    for length in [4094, 4095, 4096, 4095 + (128 << 10)] {
        let line = "x".repeat(length);
        assert!(file_is_clean(format!("{line}\n").as_bytes()));
        assert!(!file_is_clean(format!("{line}\r\n").as_bytes()));
        assert!(!file_is_clean(line.as_bytes()));
    }
}

#[test]
fn text_files_are_read_or_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let read = |bytes: &[u8]| {
        let path = folder.path().join("settings");
        fs::write(&path, bytes).unwrap();
        read_text(&path, 20).unwrap_or_else(|error| error.to_string())
    };
    assert_eq!(read(&utf16("\u{feff}a = 1\r\n", u16::to_le_bytes)), "a = 1\n");
    assert!(read(&utf16("a = 1\r\n", u16::to_le_bytes)).contains("UTF-16 without"));
    assert!(read(b"a\ncaf\xE9\n").contains("line 2 is not UTF-8"));
    assert!(read(&[b'a'; 21]).contains("limit of 20 bytes"));
    assert!(read_text(folder.path(), 20).unwrap_err().to_string().contains("not a regular file"));
}
