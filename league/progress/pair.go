package progress

import (
	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/roster"
	"podium/league/rules/pairing"
	"podium/league/rules/scoring"
)

// maxCards keeps a large round from using up the server's threads and the bot's rate limit.
const maxCards = 100

// Pair closes the open batch and pairs the next. The quality's notes name tables by their index
// among those of BatchTables that are not of one, and players by entrant ID.
func Pair(e *league.Edit, force bool) (pairing.Quality, error) {
	if err := e.CheckHasRounds(); err != nil {
		return pairing.Quality{}, err
	}
	if e.LastRound() >= league.MaxRounds {
		return pairing.Quality{}, league.ErrMostRounds
	}
	if e.PlayedOut() {
		return pairing.Quality{}, phrase.Refuse("Round %s is the last. `/league show` says what can follow it; "+
			"or raise rounds with `/league set`.", e.LastRound())
	}
	if err := askToEndCheckIn(e); err != nil {
		return pairing.Quality{}, err
	}
	e.PairingPrior.Calendar = &league.Calendar{Hold: e.Hold, NextPairing: e.NextPairing, Break: e.Break}
	r := e.OpenRound()
	if r != nil {
		if err := checkMayClose(e, r, force); err != nil {
			return pairing.Quality{}, err
		}
		closeBatch(e, r)
	}
	drawing := e.RoundsIn(e.NextPhase()) == 0
	quality, err := pairNext(e, r != nil)
	if doubt := e.GroupsPastTheCut(); err == nil && drawing && !doubt.Empty() {
		err = e.Ask(league.AskCut, phrase.Say("Pair anyway"), doubt)
	}
	return quality, err
}

func checkMayClose(e *league.Edit, r *league.Round, force bool) error {
	switch {
	case len(e.Unreported(r.Number)) == 0:
	case !force && (e.RoundsIn(e.NextPhase()) == 0 || e.Settings().EndsSeasons()): // where a draw or a limit may leave too few to pair
		return phrase.Refuse("%s\nWait for them, rule with `/result set`, or use `/round close`: %s.", e.ListUnreported(r), e.UnplayedCost())
	case !force:
		return phrase.Refuse("%s\nWait for them, rule with `/result set`, or use `/pair force:True`: %s.", e.ListUnreported(r), e.UnplayedCost())
	case !inPlay(e.League, r): // the force may well have been meant for the round before
		return e.Ask(league.AskClose, phrase.Say("Close it and pair"),
			phrase.Say("%s was paired %s, and nobody has reported a result in it. If it closes now, %s.",
				e.LastBatch().Title(), r.Paired, e.UnplayedCost()))
	}
	return nil
}

// maxBatchTables is as many as two rounds of the largest league have.
const maxBatchTables = league.MaxPlayers

// pairNext pairs the next batch. Where it refuses, it has changed nothing but who is out on strikes, or absent.
func pairNext(e *league.Edit, justClosed bool) (pairing.Quality, error) {
	if err := roster.LeaveOutAbsent(e); err != nil {
		return pairing.Quality{}, err
	}
	roster.FitToField(e)
	struck, phase := roster.StrikeOut(e), e.NextPhase()
	rows := e.ActiveRows()
	if err := checkEnough(e.League, phase, len(rows), struck); err != nil {
		return pairing.Quality{}, err
	}
	next := *phase // as it will be once drawn
	var draw drawn
	drawing := e.RoundsIn(phase) == 0
	if drawing {
		var err error
		if draw, err = drawFor(e.League, phase); err != nil {
			return pairing.Quality{}, err
		}
		next.Draw, next.Settings.Rounds = draw.Draw, draw.rounds
	}
	if next.Draw.Field != nil {
		rows = lists.Filter(rows, func(row league.Standing) bool { return next.Draw.Advanced(row.Entrant.ID) })
	}
	rows, away, err := leaveOutUnsigned(e, rows)
	if err != nil {
		return pairing.Quality{}, err
	}
	length := min(e.BatchLength(&next, max(0, next.Settings.Rounds-e.RoundsIn(phase))), league.MaxRounds-e.LastRound())
	if tables := length * (len(rows) / phase.Settings.TableSize()); tables > maxBatchTables {
		return pairing.Quality{}, phrase.Refuse("That batch would have %s tables, and one can have %s at most. "+
			"Set a smaller batch with `/league set`.", tables, maxBatchTables)
	}
	tellSeasonsEnd(e)
	began := phase.Planned
	if began {
		phase.Planned = false
		AnnouncePhase(e)
	}
	if drawing {
		makeDraw(e, phase, draw)
	}
	first := e.LastRound() + 1
	quality := pairBatch(e, phase, rows, length, league.Round{Closed: justClosed, Began: began})
	for _, p := range away {
		roster.FillAbsences(e, p, scoring.Missed)
	}
	roster.AdmitAfterPairing(e)
	e.Round(first).Prior, e.PairingPrior = e.PairingPrior, league.Prior{}
	return quality, nil
}

func checkEnough(l *league.League, phase *league.Phase, players int, struck []int) error {
	if l.PlayedOut() {
		return phrase.Refuse("Strikes drop %s, and everyone else has met. `/league finish` ends the league, unless you want a cut first.",
			l.Names(struck))
	}
	least := phase.Settings.SmallestTable()
	if l.LimitsLeaveTooFew(phase) {
		return phrase.Refuse("A round needs at least %s players, and %s has fewer with games left under max-games and max-losses. "+
			"`/league show` says what can follow.", least, l.Name)
	}
	if players >= least {
		return nil
	}
	var after phrase.Phrase
	if len(struck) > 0 {
		after = phrase.Say("Strikes drop %s.", l.Names(struck))
	}
	advice := phrase.Say("Players join with `/register`, or add them with `/player add`.")
	if l.EntryClosed() {
		advice = phrase.Say("Add players with `/player add`.")
	}
	return phrase.Refusal{Phrase: phrase.Join(" ", after,
		phrase.Say("A round needs at least %s players, and %s has %s.", least, l.Name, players), advice)}
}

// AnnouncePhase tells the channel that the current phase begins.
func AnnouncePhase(e *league.Edit) {
	phase := e.CurrentPhase()
	e.Announce(nil, phrase.Say("The %s phase begins with round %s. %s", phase.Name, e.LastRound()+1, phase.Terms()))
}

// tellSeasonsEnd tells those who were in the latest round why they are not in the next.
func tellSeasonsEnd(e *league.Edit) {
	var ended []int
	for _, p := range e.SelectEntrants().Where(func(p *league.Entrant) bool { return p.Status == league.Active && !e.HasGamesLeft(p) }) {
		if e.TableIn(p, e.LastRound()) != nil {
			ended = append(ended, p.ID)
		}
	}
	if len(ended) > 0 {
		e.Post(league.Post{Kind: league.PostNotice, Players: ended, Text: phrase.Say("You have reached the limit of games or losses in %s, "+
			"so you are not paired again. You stay in the standings.", e.Name)})
	}
}
