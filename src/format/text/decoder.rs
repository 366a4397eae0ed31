//! Bytes to plain characters: the encodings, line ends and look-alikes of real files end here.
//!
//! Each visible character stays one character, so columns match what an editor shows.

const CTRL_Z: char = '\x1a';

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

#[derive(Default)]
pub(super) struct Decoder {
    encoding: Option<Encoding>,
    after_carriage_return: bool,
    /// A Ctrl-Z is held back until it is known not to end the file.
    after_ctrl_z: bool,
}

impl Decoder {
    /// Appends the characters in `bytes` to `out`. Leaves an unfinished one unless `is_last`.
    pub fn decode(&mut self, bytes: &mut Vec<u8>, is_last: bool, out: &mut String) {
        let encoding = match (self.encoding, bytes.as_slice()) {
            (Some(known), _) => known,
            (None, [0xFF, 0xFE, ..] | [1..0x80, 0, ..]) => Encoding::Utf16(u16::from_le_bytes),
            (None, [0xFE, 0xFF, ..] | [0, 1..0x80, ..]) => Encoding::Utf16(u16::from_be_bytes),
            (None, [] | [_]) if !is_last => return,
            (None, _) => Encoding::Utf8,
        };
        self.encoding = Some(encoding);
        let unfinished = match encoding {
            Encoding::Utf8 => self.decode_utf8(bytes, is_last, out),
            Encoding::Utf16(unit) => self.decode_utf16(bytes, unit, is_last, out),
        };
        bytes.drain(..bytes.len() - unfinished);
    }

    fn decode_utf8(&mut self, bytes: &[u8], is_last: bool, out: &mut String) -> usize {
        let is_plain = bytes.iter().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\n'));
        if is_plain && !self.after_carriage_return && !self.after_ctrl_z {
            out.push_str(std::str::from_utf8(bytes).expect("ASCII is UTF-8"));
            return 0;
        }
        let mut chunks = bytes.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            chunk.valid().chars().for_each(|ch| self.push(ch, out));
            match chunk.invalid() {
                unfinished if chunks.peek().is_none() && !is_last => return unfinished.len(),
                [] => {}
                // The non-breaking space of the Windows code pages.
                [0xA0] => self.push(' ', out),
                _ => self.push(char::REPLACEMENT_CHARACTER, out),
            }
        }
        0
    }

    fn decode_utf16(
        &mut self,
        bytes: &[u8],
        unit: fn([u8; 2]) -> u16,
        is_last: bool,
        out: &mut String,
    ) -> usize {
        let mut units: Vec<u16> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
        if !is_last && matches!(units.last(), Some(0xD800..0xDC00)) {
            units.pop();
        }
        let unfinished = bytes.len() - 2 * units.len();
        char::decode_utf16(units).for_each(|ch| self.push(ch.unwrap_or(char::REPLACEMENT_CHARACTER), out));
        if is_last && unfinished > 0 {
            // `copy` on Windows appends its Ctrl-Z as one byte, whatever the encoding.
            self.push(
                if bytes.ends_with(&[CTRL_Z as u8]) { CTRL_Z } else { char::REPLACEMENT_CHARACTER },
                out,
            );
        }
        unfinished
    }

    #[inline]
    fn push(&mut self, ch: char, out: &mut String) {
        let after_carriage_return = std::mem::replace(&mut self.after_carriage_return, ch == '\r');
        let plain = match ch {
            '\n' if after_carriage_return => return,
            '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
            // The byte-order mark and the zero-width space.
            '\u{FEFF}' | '\u{200B}' => return,
            CTRL_Z => {
                self.after_ctrl_z = true;
                return;
            }
            '！'..='～' => char::from((u32::from(ch) - u32::from('！')) as u8 + b'!'),
            '−' => '-',
            _ if ch.is_whitespace() => ' ',
            _ => ch,
        };
        if self.after_ctrl_z && !matches!(plain, ' ' | '\n') {
            self.after_ctrl_z = false;
            out.push(CTRL_Z);
        }
        out.push(plain);
    }
}
