//! Folding the line ends, blanks and look-alikes of real files into plain characters.
//!
//! Each visible character stays one character, so columns match what an editor shows.

#[derive(Default)]
pub(super) struct Folder {
    after_carriage_return: bool,
    /// Each character that was replaced or dropped, after the bytes of folded text before it.
    originals: Vec<(usize, char)>,
}

impl Folder {
    /// Appends `text` to `folded`.
    pub fn fold(&mut self, text: &str, folded: &mut String) {
        let is_plain = text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\n'));
        if is_plain && !self.after_carriage_return {
            return folded.push_str(text);
        }
        // Without its NULs, plain text in UTF-16 is UTF-8 too.
        for ch in text.chars().filter(|&ch| ch != '\0') {
            let after_carriage_return = std::mem::replace(&mut self.after_carriage_return, ch == '\r');
            match ch {
                '\n' if after_carriage_return => {}
                '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => folded.push('\n'),
                _ => {
                    self.originals.extend((plain(ch) != Some(ch)).then_some((folded.len(), ch)));
                    folded.extend(plain(ch));
                }
            }
        }
    }

    /// Notes that the first `len` bytes of the folded text are gone, and `remaining` are left.
    pub fn discard(&mut self, len: usize, remaining: usize) {
        // Dropped characters take no room, so an endless run of them must not pile up here.
        self.originals.retain(|&(offset, _)| (len..len + remaining).contains(&offset));
        self.originals.iter_mut().for_each(|(offset, _)| *offset -= len);
    }

    /// What was written for `text`, which stands `start` bytes into the folded text.
    pub fn unfold(&self, text: &str, start: usize) -> String {
        let first = self.originals.partition_point(|&(offset, _)| offset < start);
        let (mut originals, mut written) = (self.originals[first..].iter().peekable(), String::new());
        for (offset, mut ch) in text.char_indices() {
            while let Some(&(_, original)) = originals.next_if(|original| original.0 == start + offset) {
                if plain(original).is_some() { ch = original } else { written.push(original) }
            }
            written.push(ch);
        }
        written
    }
}

fn plain(ch: char) -> Option<char> {
    Some(match ch {
        // The byte-order mark and the zero-width space.
        '\u{FEFF}' | '\u{200B}' => return None,
        '！'..='～' => char::from((u32::from(ch) - u32::from('！')) as u8 + b'!'),
        '−' => '-',
        _ if ch.is_whitespace() => ' ',
        _ => ch,
    })
}
