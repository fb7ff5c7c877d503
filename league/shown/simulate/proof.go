package simulate

import (
	"slices"

	"podium/league/rules/scoring"
)

// verdicts holds one for each chance of each player.
type verdicts []byOutcome[Verdict]

// prove returns those of some claims that can be shown to hold. It uses the claims up.
func (f *forecast) prove(claims verdicts) (verdicts, error) {
	proved := make(verdicts, len(claims))
	grant := func(holds func(player int, outcome scoring.Outcome, claim Verdict) bool) {
		for player := range claims {
			for outcome, claim := range claims[player] {
				if claim != Open && f.contends[player] && holds(player, scoring.Outcome(outcome), claim) {
					proved[player][outcome], claims[player][outcome] = claim, Open
				}
			}
		}
	}
	switch {
	case f.cut == f.contenders:
		grant(func(_ int, _ scoring.Outcome, claim Verdict) bool { return claim == Locked })
	case f.bonuses != NoMoreBonuses:
	case f.playedOut():
		standing := f.standingVerdicts()
		grant(func(player int, _ scoring.Outcome, claim Verdict) bool { return claim == standing[player] })
	case !f.shuffled:
		if f.bound != nil {
			var err error
			grant(func(player int, outcome scoring.Outcome, claim Verdict) bool {
				const stepsPerEnding = 60
				if err == nil {
					err = f.spend(stepsPerEnding * len(f.bound.after))
				}
				return err == nil && f.bound.proves(player, outcome, claim)
			})
			if err != nil {
				return nil, err
			}
		}
		upheld, err := f.upheld(slices.Clone(claims))
		if err != nil {
			return nil, err
		}
		grant(func(player int, outcome scoring.Outcome, claim Verdict) bool { return claim == upheld[player][outcome] })
	}
	return proved, nil
}

// standingVerdicts gives each contender's verdict once nothing is left to play.
func (o *Outlook) standingVerdicts() []Verdict {
	ranked, standing := o.rankedContenders(), make([]Verdict, len(o.players))
	for place, player := range ranked {
		switch {
		case place < o.cut && !o.standings.Tied(player, ranked[o.cut]):
			standing[player] = Locked
		case place >= o.cut && !o.standings.Tied(player, ranked[o.cut-1]):
			standing[player] = Out
		}
	}
	return standing
}

// upheld tries claims against every legal result, and returns those that survive: none, if
// there are too many results. Where game scores are what makes them too many, it leaves the
// scores out, and takes any tie that they would break as going either way.
func (f *forecast) upheld(claims verdicts) (verdicts, error) {
	open, steps := f.openRounds(plainEndings), f.firstGameStep()
	if !f.canEnumerate(open, mostToProve) {
		return make(verdicts, len(claims)), nil
	}
	if scored := f.openRounds(scoredEndings); steps < len(f.chain) && f.canEnumerate(scored, mostToWeigh) {
		open, steps = scored, len(f.chain)
	}
	var claimants []int
	for player, contends := range f.contends {
		if contends {
			claimants = append(claimants, player)
		}
	}
	facts := make([]Verdict, len(claims))
	return claims, f.enumerate(open, func(float64) bool {
		cut := f.projection.Cut(f.cut, f.contends, steps, everyone)
		for _, player := range claimants {
			facts[player] = Out
		}
		for _, player := range cut.In {
			facts[player] = Locked
		}
		for _, player := range cut.Tied {
			facts[player] = Open
		}
		claimants = slices.DeleteFunc(claimants, func(player int) bool {
			for _, outcome := range [...]scoring.Outcome{anyOutcome, f.outcomes[player]} {
				if claims[player][outcome] != facts[player] {
					claims[player][outcome] = Open
				}
			}
			return claims[player] == byOutcome[Verdict]{}
		})
		return len(claimants) > 0
	})
}
