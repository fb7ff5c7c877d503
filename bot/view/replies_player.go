package view

import (
	"fmt"
	"strings"

	"podium/bot/discord"
	"podium/league"
	"podium/league/scoring"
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
	if g := l.GroupOf(p); g != 0 {
		greeting += w.say(" The group is %s.", g)
	}
	greeting += w.roundsAway(l.TablesOf(p))
	if l.OpenPlay() && self {
		return plain(lines(greeting, w.playerState(l, p)))
	}
	if p.Account == "" || p.FileName != "" || len(l.Linkable()) == len(l.Claimed()) {
		return plain(lines(greeting, onlyIf(self, w.checkInState(l, p)), onlyIf(!self && l.CheckingIn(), "They need not check in."), w.nextStep(l)))
	}
	greeting += "\nIf the standings already have a record under an imported name, claim it before the next round, or have a moderator link it with `/player transfer`."
	return plain(lines(greeting, w.nextStep(l)), w.namesButton(l))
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
	first, last, counts := tables[from], tables[len(tables)-1], "a loss"
	if last.Seats[0].Outcome == scoring.Bye {
		counts = "a bye"
	}
	if first == last {
		return fmt.Sprintf(" Round %d is already paired, and counts as %s.", last.Round, counts)
	}
	return fmt.Sprintf(" Rounds %d to %d are already paired, and each counts as %s.", first.Round, last.Round, counts)
}

// Dropped is the reply to someone who has left, or has dropped a player.
func (w Writer) Dropped(l *league.League, p *league.Entrant, self, wasSkipping bool) discord.Message {
	left, back, skip := w.say("%s has left %s.", p, l.Name)+onlyIf(l.Begun(), " Their results stay in the standings."), "`/register` brings them back.", ""
	if self {
		left, back = w.say("You have left %s.", l.Name)+onlyIf(l.Begun(), " Your results stay in the standings."), "`/register` brings you back."
	}
	switch {
	case l.Over():
		back = ""
	case l.Playoff() != nil:
		back = "Nobody can join during the playoff."
	case p.Status == league.Barred || !l.InField(p) || l.EntryClosed() && !p.Placed:
		back = "Only `/player add` brings them back."
	case l.InFullRoundRobin():
		back = "A return is asked for with `/register`, and needs a moderator's yes if it adds rounds to the round robin."
	}
	if wasSkipping {
		skip = w.say("The skip of round %s is cancelled: after a return, `/skip` again.", l.LastRound()+1)
	}
	return plain(lines(strings.TrimSpace(left+" "+back), skip))
}

// Skipped is the reply to /skip.
func (w Writer) Skipped(l *league.League, p *league.Entrant) discord.Message {
	missed := "a missed round"
	if l.Settings().GivesStrikes() {
		missed = "a missed round, with no strike"
	}
	reply := fmt.Sprintf("You sit out round %d. It counts as %s.", l.LastRound()+1, missed)
	if next := l.NextBatch(); next.Several() {
		reply = fmt.Sprintf("You sit out rounds %d to %d, which are paired together. Each counts as %s.", next.First, next.Last, missed)
	}
	if r := l.OpenRound(); r != nil && l.LastBatch().Several() {
		reply += " Any open tables of yours still stand."
	} else if r != nil && l.TableIn(p, r.Number) != nil && l.TableIn(p, r.Number).Unreported() {
		reply += fmt.Sprintf(" Your table in round %d still stands.", r.Number)
	}
	return plain(reply, w.undoSkipButton(l))
}

// Queued is the reply to /queue.
func (w Writer) Queued(l *league.League, p *league.Entrant) discord.Message {
	if t := l.QueueTable(p); t != nil {
		return plain(lines("Your table is full:", w.seatList(l, t, p.ID), w.tableState(l, t, p.ID)), w.tableButtons(l, t, p.ID)...)
	}
	if p.Queued.IsZero() {
		return w.Say("You have left the queue.")
	}
	if waiting := len(l.Queue()); waiting >= l.Settings().TableSize() {
		return w.Say("You are in the queue until %s. There are %s waiting, but the league's limits on games and meetings "+
			"allow no table among them, so it takes someone new. You are pinged when a table fills; `/queue` leaves.", p.Queued, waiting)
	}
	return w.Say("You are in the queue (%s waiting, %s to a table) until %s. You are pinged when a table fills; `/queue` leaves.", len(l.Queue()), l.Settings().TableSize(), p.Queued)
}
