package subst

import "strings"

// indexFrom returns the offset of the next such byte, or the length of the text.
func indexFrom(text string, from int, b byte) int {
	if i := strings.IndexByte(text[from:], b); i >= 0 {
		return from + i
	}
	return len(text)
}

// byteAt returns the byte at an offset, and zero past the end.
func byteAt(text string, offset int) byte {
	if offset < len(text) {
		return text[offset]
	}
	return 0
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isNameByte(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' || b == '_' || isDigit(b) }

// nameEnd returns the end of the POSIX name at start: ASCII letters, digits and underscores, but no digit first.
func nameEnd(text string, start int) int {
	end := start
	if !isDigit(byteAt(text, start)) {
		for end < len(text) && isNameByte(text[end]) {
			end++
		}
	}
	return end
}
