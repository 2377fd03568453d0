package live

import (
	"strings"
	"time"
)

// stream passes output on as soon as it is on the screen. The parser gives it
// only once the cursor cannot reach it, which may be minutes later.
type stream struct {
	deliver func(string)
	// ahead is what has been passed on, and the parser has yet to give.
	ahead string
	// seen is the time of the last output that was peeked at.
	seen time.Time
}

// peek passes on the whole lines of the unsettled text. An open line may be a
// progress bar, and is passed on only if it is a question that awaits input.
func (s *stream) peek(text string, question bool) {
	if !question {
		text = text[:strings.LastIndexByte(text, '\n')+1]
	}
	if more, ok := strings.CutPrefix(text, s.ahead); ok && more != "" && s.deliver != nil {
		s.ahead = text
		s.deliver(more)
	}
}

// settle takes final text. Where lines that were passed on have since been
// drawn over, they are passed on again as they ended.
func (s *stream) settle(text string) {
	same := 0
	for same < min(len(text), len(s.ahead)) && text[same] == s.ahead[same] {
		same++
	}
	if same == len(text) || same == len(s.ahead) {
		text, s.ahead = text[same:], s.ahead[same:]
	} else {
		if text = text[strings.LastIndexByte(text[:same], '\n')+1:]; !strings.HasSuffix(s.ahead, "\n") {
			text = "\n" + text
		}
		s.ahead = ""
	}
	if text != "" && s.deliver != nil {
		s.deliver(text)
	}
}
