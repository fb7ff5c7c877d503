package bot

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/storage"
)

// scope says which leagues a command may mean when it is used away from their channels.
type scope int

const (
	ownLeague      scope = iota // those that the caller plays in or can still report in, if there are any
	joinable                    // those that the caller is not in, if there are any
	finishedLeague              // finished ones
	playedLeague                // as ownLeague; but in its channel, a series' last evening until the next begins
	localLeague                 // none: the command does without one
	noLeague
)

const handlePrefix = "league#"

func handleOf(l storage.Summary) string { return handlePrefix + strconv.FormatInt(l.ID, 10) }

// labelOf is in the caller's language, as Discord may send a label back in place of its value.
func (r *request) labelOf(l storage.Summary) string {
	if l.Over {
		return r.view.Printer.Text(phrase.Say("%s (finished)", l.Name))
	}
	return l.Name
}

const labelSeparator = " · "

// labels names some leagues for choosing among. Namesakes get their channel in front, where a long
// name cannot push it out of sight, and those that share that too get their handle.
func (r *request) labels(leagues []storage.Summary) []string {
	labels := make([]string, len(leagues))
	for i, l := range leagues {
		labels[i] = r.labelOf(l)
		namesakes := only(leagues, func(other storage.Summary) bool { return other.ID != l.ID && r.labelOf(other) == r.labelOf(l) })
		if len(namesakes) == 0 {
			continue
		}
		mark := handleOf(l)
		if !slices.ContainsFunc(namesakes, func(other storage.Summary) bool { return other.Channel == l.Channel }) {
			if name := r.layout(privacyLife, l.Channel).Name(l.Channel); name != "" {
				mark = "#" + name
			}
		}
		labels[i] = mark + labelSeparator + labels[i]
	}
	return labels
}

func (r *request) whichLeague(leagues []storage.Summary) question {
	q := question{text: phrase.Say("Which league? You can skip this question by using the league's own channel, or the league option.")}
	for i, label := range r.labels(leagues[:min(len(leagues), discord.MaxRows*discord.MaxButtons)]) {
		q.answers = append(q.answers, option(verbatim(label), "league", handleOf(leagues[i])))
	}
	return q
}

// here is the channel that the caller is in, or whose thread they are in.
func (r *request) here() string { return cmp.Or(r.in.ParentID, r.in.ChannelID) }

// findLeague settles which league a request means. It only ever looks in the request's own server.
func (r *request) findLeague(chosen route) error {
	all, err := r.Store.Leagues(r.ctx, r.in.GuildID)
	if err != nil {
		return err
	}
	switch fits := r.candidates(all, chosen); {
	case len(fits) > 1:
		return r.whichLeague(fits)
	case len(fits) == 1 && r.sees(fits[0], 0):
		r.League = fits[0].ID
		if fits[0].Channel != r.here() || chosen.scope == playedLeague && fits[0].Over && r.holds(r.League, playedInSeries) {
			r.away = fits[0].Name
		}
		return nil
	case r.League != 0 || strings.HasPrefix(r.text("league"), handlePrefix):
		return phrase.Refuse("That league has been deleted, or is not open to you here.")
	case r.text("league") != "":
		return phrase.Refuse("I know no league called %s. Pick one from the list that appears as you type.", r.text("league"))
	case chosen.scope == localLeague:
		return nil
	case r.moderates(0):
		return phrase.Refuse("There is no league here yet. Start one in its channel with `/league create`.")
	}
	return phrase.Refuse("There is no league here yet. A moderator can start one with `/league create`.")
}

func (r *request) candidates(all []storage.Summary, chosen route) []storage.Summary {
	named := phrase.OneLine(r.text("league"))
	local := only(all, func(l storage.Summary) bool { return l.Channel == r.here() })
	likely := func(l storage.Summary) bool { return l.Over == (chosen.scope == finishedLeague) }
	switch {
	case r.League != 0:
		return only(all, func(l storage.Summary) bool { return l.ID == r.League })
	case named != "":
		fits := only(all, func(l storage.Summary) bool {
			return handleOf(l) == named || strings.EqualFold(l.Name, named) || r.labelOf(l) == named
		})
		if _, label, marked := strings.Cut(named, labelSeparator); marked && len(fits) == 0 { // a namesake's label, pasted
			return r.visible(only(all, func(l storage.Summary) bool { return r.labelOf(l) == label }))
		}
		return prefer(r.visible(fits), likely)
	case chosen.scope == localLeague:
		return only(local, likely)
	case chosen.scope == playedLeague && len(local) > 1 && r.holds(local[0].ID, awaitsPairing) && r.holds(local[1].ID, playedInSeries):
		return local[1:2]
	case len(local) > 0:
		return prefer(local, likely)[:1]
	}
	fits := r.visible(only(all, likely))
	if len(fits) == 0 {
		fits = r.visible(all)
	}
	if len(fits) < 2 {
		return fits
	}
	if !chosen.moderators { // whose change is never guessed from where they play
		own := chosen.scope == ownLeague || chosen.scope == playedLeague
		return prefer(fits, func(l storage.Summary) bool {
			if in := r.hasStatus(l.ID, league.Active, league.Waiting); !own || in {
				return in == own
			}
			return r.holds(l.ID, func(l *league.League) bool { // a guest, or someone who has dropped
				p := l.ByAccount(r.in.Caller.ID)
				return p != nil && len(l.Reportable(p)) > 0
			})
		})
	}
	if theirs := only(fits, func(l storage.Summary) bool { return r.moderates(l.ID) }); len(theirs) > 0 {
		return theirs
	}
	return fits[:1] // to be refused, with no question first
}

func awaitsPairing(l *league.League) bool { return !l.Begun() && !l.OpenPlay() && !l.Over() }

func playedInSeries(l *league.League) bool { return l.Begun() && l.Settings().Repeat }

func only(leagues []storage.Summary, keep func(storage.Summary) bool) []storage.Summary {
	return slices.DeleteFunc(slices.Clone(leagues), func(l storage.Summary) bool { return !keep(l) })
}

// prefer is only, unless that leaves nothing.
func prefer(leagues []storage.Summary, keep func(storage.Summary) bool) []storage.Summary {
	if kept := only(leagues, keep); len(kept) > 0 {
		return kept
	}
	return leagues
}
