package outbox

import (
	"time"

	"podium/bot/discord"
)

// pressLife is a little less than the time for which Discord honours an interaction's token.
const pressLife = 14 * time.Minute

// Lend hands over a press on a public message that was answered with DeferUpdate. For a while
// the message is then edited through the press, which is exempt from Discord's global limit.
func (s *Sender) Lend(press *discord.Interaction) {
	lent := &loan{press, s.Now().Add(pressLife)}
	s.presses.Store(press.MessageID, lent)
	time.AfterFunc(pressLife, func() { s.presses.CompareAndDelete(press.MessageID, lent) })
}

type loan struct {
	press *discord.Interaction
	until time.Time
}

func (s *Sender) pressOn(message string) *discord.Interaction {
	if lent, found := s.presses.Load(message); found && s.Now().Before(lent.(*loan).until) {
		return lent.(*loan).press
	}
	return nil
}
