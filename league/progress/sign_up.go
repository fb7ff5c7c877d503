package progress

import (
	"podium/league"
	"podium/league/phrase"
)

// leaveOutUnsigned splits off those of the next round's players who had to sign up for it, and have not.
func leaveOutUnsigned(l *league.League, rows []league.Standing) (in []league.Standing, away []*league.Entrant, err error) {
	if !l.SigningUp() {
		return rows, nil, nil
	}
	playing := 0
	for _, row := range rows {
		if l.MustSignUp(row.Entrant) {
			away = append(away, row.Entrant)
			continue
		}
		in = append(in, row)
		if row.Entrant.Next == league.Plays {
			playing++
		}
	}
	if least := l.NextPhase().Settings.SmallestTable(); playing < least {
		return nil, nil, phrase.Refuse("A round needs at least %s players, and %s {has|have} signed up. "+
			"Players sign up with `/register`, or a moderator does it for them with `/player add`.", least, playing)
	}
	return in, away, nil
}

// callForSignUps asks who is in for the next round, once that is another than before, and again when an evening's break begins.
func callForSignUps(e *league.Edit) {
	if !e.SigningUp() || e.HasPosted(league.PostSignUp) {
		return
	}
	before := e.Before()
	asked := before.SigningUp() && before.LastRound() == e.LastRound()
	if !asked || e.OnBreak() && !before.OnBreak() {
		postSignUp(e)
	}
}

// postSignUp pings those who have yet to sign up, unless they are at an evening's tables. To join is to sign up for round 1.
func postSignUp(e *league.Edit) {
	post := league.Post{Kind: league.PostSignUp, Round: e.LastRound() + 1}
	if !e.OpenRound().OnClock() {
		post.Players = e.NotSignedUp()
	}
	if e.SigningUp() && (e.LastRound() > 0 || len(post.Players) > 0) {
		e.Post(post)
	}
}
