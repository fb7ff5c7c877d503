package settings

// EndsSeasons reports whether a limit on games or losses can end a player's season.
func (s *Settings) EndsSeasons() bool { return s.MaxGames > 0 || s.MaxLosses > 0 }
