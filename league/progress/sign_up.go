package progress

import (
	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
)

// leaveOutUnsigned splits off those of the next round's players who had to sign up for it, and have not.
// If that leaves too few, a moderator may pair them all.
func leaveOutUnsigned(e *league.Edit, rows []league.Standing) (in []league.Standing, away []*league.Entrant, err error) {
	if !e.SigningUp() {
		return rows, nil, nil
	}
	for _, row := range rows {
		if e.MustSignUp(row.Entrant) {
			away = append(away, row.Entrant)
		} else {
			in = append(in, row)
		}
	}
	shortfall, byModerator := signUpShortfall(e.League, in), e.PairingPrior.Calendar != nil
	switch {
	case shortfall.Empty() || len(away) == 0:
		return in, away, nil
	case byModerator:
		return rows, nil, askToPairEveryone(e, shortfall)
	}
	return nil, nil, phrase.Refuse("%s Players sign up with `/register`, or a moderator does it for them with `/player add`.", shortfall)
}

// signUpShortfall says so if too few of some players have signed up to fill a table.
func signUpShortfall(l *league.League, rows []league.Standing) phrase.Phrase {
	in := lists.Count(rows, func(row league.Standing) bool { return l.SignedUp(row.Entrant) && row.Entrant.Next == league.Plays })
	if least := l.NextPhase().Settings.SmallestTable(); in < least {
		return phrase.Say("A round needs at least %s players, and %s {has|have} signed up.", least, in)
	}
	return phrase.Phrase{}
}

func askToPairEveryone(e *league.Edit, shortfall phrase.Phrase) error {
	return e.Ask(league.AskSignUp, phrase.Say("Pair everyone"),
		phrase.Say("%s Pair everyone in %s, whether or not they have? To tick those who are here, cancel and use `/player add`.", shortfall, e.Name))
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
