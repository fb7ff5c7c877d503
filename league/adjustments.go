package league

// Adjustment is points that a moderator gave a player, or took from them.
type Adjustment struct {
	Points int    `json:"points"`
	Reason string `json:"reason"`
	// Round is the round, or in open play the game, whose results it follows. With 0 it precedes them all.
	Round int `json:"round,omitempty"`
}

// The limits on points by hand.
const (
	MaxAdjustment   = 1_000_000 // either way
	MaxReasonLength = 200
	MaxAdjustments  = 200 // of one player
)

// LatestPeriod is the last round or, in open play, the last game.
func (l *League) LatestPeriod() int {
	if l.OpenPlay() {
		return l.LastGame
	}
	return l.LastRound()
}
