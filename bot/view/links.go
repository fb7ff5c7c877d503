package view

import (
	"podium/bot/discord"
	"podium/league"
)

// claimedByJoining is the reply to a member who has joined under the name of an imported record.
func claimedByJoining(l *league.League, p *league.Entrant, self bool) discord.Message {
	return Say("%s has an imported record called **%s**, which keeps the place of %s until a moderator links the two.", l.Name, p, p.Claim)
}

func linksPost(l *league.League, _ league.Post) []Piece {
	return pieces(Say("%s has imported names that wait for their members.", l.Name))
}
