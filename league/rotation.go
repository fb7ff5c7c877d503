package league

// Rotation is the rotating bonuses that were drawn for a round, or for a week of open play.
type Rotation struct {
	Period  int      `json:"period"` // the number of the round or the week
	Bonuses []string `json:"bonuses"`
}
