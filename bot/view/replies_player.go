package view

import (
	"podium/bot/discord"
	"podium/league"
	"podium/league/rules/scoring"
)

// Joined is the reply to someone who has registered or been added.
func (w Writer) Joined(l *league.League, p *league.Entrant, self bool) discord.Message {
	if p.Status == league.Waiting {
		return plain(lines(onlyIf(l.Full(), w.say("%s is full.", l.Name)), w.playerState(l, p)))
	}
	if p.Claimed() {
		return w.claimedByJoining(l, p, self)
	}
	greeting := w.say("%s is in **%s**.", p, l.Name)
	if self {
		greeting = w.say("You are in **%s**.", l.Name)
	}
	if l.SigningUp() && l.SignedUp(p) {
		greeting = inLine(greeting, w.say("That is for %s; each round needs its own sign-up.", l.NextBatch().Name()))
	}
	if g := l.GroupOf(p); g != 0 {
		greeting = inLine(greeting, w.say("The group is %s.", g))
	}
	greeting = inLine(greeting, w.roundsAway(l.TablesOf(p)))
	if l.OpenPlay() && self {
		return plain(lines(greeting, w.playerState(l, p)))
	}
	if p.Account == "" || p.FileName != "" || len(l.Linkable()) == len(l.Claimed()) {
		checkIn := onlyIf(l.CheckingIn(), w.say("They need not check in."))
		if self {
			checkIn = w.checkInState(l, p)
		}
		return plain(lines(greeting, checkIn, w.nextStep(l)))
	}
	hint := w.say("If the standings already have a record under an imported name, claim it, " +
		"or have a moderator link it with `/player merge`.")
	return plain(lines(greeting, hint, w.nextStep(l)), w.namesButton(l))
}

// roundsAway says what the rounds just before someone joined, or came back, count as.
func (w Writer) roundsAway(tables []*league.Table) string {
	from := len(tables)
	for from > 0 && tables[from-1].Basis == league.ByAbsence {
		from--
	}
	if from == len(tables) {
		return ""
	}
	first, last := tables[from], tables[len(tables)-1]
	switch bye := last.Seats[0].Outcome == scoring.Bye; {
	case first == last && bye:
		return w.say("Round %s is already paired, and counts as a bye.", last.Round)
	case first == last:
		return w.say("Round %s is already paired, and counts as a loss.", last.Round)
	case bye:
		return w.say("Rounds %s to %s are already paired, and each counts as a bye.", first.Round, last.Round)
	}
	return w.say("Rounds %s to %s are already paired, and each counts as a loss.", first.Round, last.Round)
}

// Dropped is the reply to someone who has left, or has dropped a player.
func (w Writer) Dropped(l *league.League, p *league.Entrant, self, wasSkipping bool) discord.Message {
	left, kept := w.say("%s has left %s.", p, l.Name), w.say("Their results stay in the standings.")
	back := w.say("`/register` brings them back.")
	if p.Account == "" {
		back = w.say("`/player add` brings them back.")
	}
	if self {
		left, kept = w.say("You have left %s.", l.Name), w.say("Your results stay in the standings.")
		back = w.say("`/register` brings you back.")
	}
	switch {
	case l.Over():
		back = ""
	case l.Playoff() != nil:
		back = w.say("Nobody can join during the playoff.")
	case p.Status == league.Barred || !l.InField(p) || l.EntryClosed() && !p.Placed:
		back = w.say("Only `/player add` brings them back.")
	case l.InFullRoundRobin():
		back = w.say("A return is asked for with `/register`, and needs a moderator's yes if it adds rounds to the round robin.")
	}
	skip := onlyIf(wasSkipping, w.say("The skip of round %s is cancelled: after a return, `/skip` again.", l.LastRound()+1))
	return plain(lines(inLine(left, onlyIf(l.Begun(), kept), back), skip))
}

// Skipped is the reply to /skip.
func (w Writer) Skipped(l *league.League, p *league.Entrant) discord.Message {
	var skipped, standing string
	switch next, strikes := l.NextBatch(), l.Settings().GivesStrikes(); {
	case next.Several() && strikes:
		skipped = w.say("You sit out rounds %s to %s, which are paired together. Each counts as a missed round, with no strike.",
			next.First, next.Last)
	case next.Several():
		skipped = w.say("You sit out rounds %s to %s, which are paired together. Each counts as a missed round.", next.First, next.Last)
	case strikes:
		skipped = w.say("You sit out round %s. It counts as a missed round, with no strike.", l.LastRound()+1)
	default:
		skipped = w.say("You sit out round %s. It counts as a missed round.", l.LastRound()+1)
	}
	if r := l.OpenRound(); r != nil && l.LastBatch().Several() {
		standing = w.say("Any open tables of yours still stand.")
	} else if r != nil && l.TableIn(p, r.Number) != nil && l.TableIn(p, r.Number).Unreported() {
		standing = w.say("Your table in round %s still stands.", r.Number)
	}
	return plain(inLine(skipped, standing), w.undoSkipButton(l))
}

// Queued is the reply to /queue.
func (w Writer) Queued(l *league.League, p *league.Entrant) discord.Message {
	if t := l.QueueTable(p); t != nil {
		return plain(lines(w.say("Your table is full:"), w.seatList(l, t, p.ID), w.tableState(l, t, p.ID)), w.tableButtons(l, t, p.ID)...)
	}
	if p.Queued.IsZero() {
		return w.Say("You have left the queue.")
	}
	if waiting := len(l.Queue()); waiting >= l.Settings().TableSize() {
		return w.Say("You are in the queue until %s. There are %s waiting, but the league's limits on games and meetings "+
			"allow no table among them, so it takes someone new. You are pinged when a table fills; `/queue` leaves.", p.Queued, waiting)
	}
	return w.Say("You are in the queue (%s waiting, %s to a table) until %s. You are pinged when a table fills; `/queue` leaves.",
		len(l.Queue()), l.Settings().TableSize(), p.Queued)
}
