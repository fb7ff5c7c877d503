package league

import "podium/league/rules/settings"

// SigningUp reports whether the next round is only for those who say that they are in.
func (l *League) SigningUp() bool {
	return l.NextPhase().Settings.SignUp == settings.EachRound && !l.PastRegularPlay() && !l.OpenPlay() && !l.PlayedOut()
}

// SignedUp reports whether an entrant has said that they are in for the next round, and not skipped it since.
func (l *League) SignedUp(p *Entrant) bool { return p.SignedUpFor > l.LastRound() && p.Next != SitsOut }

// MustSignUp reports whether an entrant will sit the next round out unless they sign up for it.
func (l *League) MustSignUp(p *Entrant) bool {
	return p.Status == Active && p.Next == Plays && !l.SignedUp(p) && l.SigningUp() && l.InField(p) && l.HasGamesLeft(p)
}

// NotSignedUp lists those who will sit the next round out unless they sign up for it.
func (l *League) NotSignedUp() (ids []int) {
	if !l.SigningUp() {
		return nil
	}
	for _, p := range l.SelectEntrants().Where(l.MustSignUp) {
		ids = append(ids, p.ID)
	}
	return ids
}

// Awaited reports whether the next pairing needs an entrant to be entered, checked in or signed up.
func (l *League) Awaited(p *Entrant) bool {
	mayCheckIn := l.Settings().CheckIn > 0 && l.LastRound() == 0 && !p.CheckedIn && l.Reachable(p.ID)
	return p.Status != Active || mayCheckIn || l.SigningUp() && !l.SignedUp(p)
}
