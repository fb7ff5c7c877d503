package league

// Adjustment is points that a moderator gave a player, or took from them.
type Adjustment struct {
	Points int    `json:"points"`
	Reason string `json:"reason"`
	// Round is the round, or in open play the game, whose results it follows. With 0 it precedes them all.
	Round int `json:"round,omitempty"`
}
