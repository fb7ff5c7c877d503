package view

import (
	"fmt"
	"slices"
	"strings"

	"podium/bot/discord"
	"podium/league"
	"podium/league/pairing"
	"podium/league/scoring"
)

func joinButton(l *league.League) []discord.Button {
	if l.Over() || l.Playoff() != nil {
		return nil
	}
	return []discord.Button{button("Join", discord.Success, Join, l.ID)}
}

// opening is the post that states a league's rules.
func opening(l *league.League) discord.Message {
	s := &l.ScoredPhase().Settings
	format := fmt.Sprintf("1v1, best of %d", s.BestOf)
	if s.Pods() {
		format = fmt.Sprintf("Pods of %d", s.PodSize)
	}
	how := "Press **Join** to play. You are pinged when you have a table."
	if s.OpenPlay() {
		how = "Play when you like, and log each game with `/report`. `/queue` finds you a table."
	}
	players := league.Plural(len(l.WithStatus(league.Active)), "player")
	switch joined := len(l.WithStatus(league.Active)); {
	case s.MaxPlayers > 0:
		players = fmt.Sprintf("%d of %s taken", joined, league.Plural(s.MaxPlayers, "place"))
	case joined == 0 && !l.Over():
		players = "be the first to join"
	}
	if len(joinButton(l)) == 0 {
		how = NextStep(l)
	}
	message := card(l.Name, lines(format+" · "+players, how), blue, append(joinButton(l), button("My status", discord.Secondary, ShowStatus, l.ID))...)
	message.Embeds[0].Fields = slices.Concat(field("Plan", lines(planLine(l), scheduleLine(l), limitsLine(s))), field("Points", pointsRule(s)), field("Ties", tieRule(s)))
	return message
}

func pointsRule(s *league.Settings) string {
	if s.Wagers() {
		rule := fmt.Sprintf("Everyone starts on %d and wagers %d%% of their score at each table. The winner takes the wagers; a draw splits them.", s.StartPoints, s.Wager)
		if s.Shuffle {
			rule += " Scores are averaged over every order of the rounds."
		}
		return rule
	}
	rule := fmt.Sprintf("Win %d, draw %d, loss %d", s.Win, s.Draw, s.Loss)
	if !s.OpenPlay() {
		rule += fmt.Sprintf(", bye %d", s.Rules().Bye)
	}
	return rule + "."
}

func tieRule(s *league.Settings) string {
	var steps []string
	for i, key := range s.Tiebreakers {
		tiebreaker, _ := scoring.Lookup(key)
		steps = append(steps, fmt.Sprintf("%d. %s", i+1, tiebreaker.Name))
	}
	if s.TiesByEntry {
		return lines(append(steps, "A full tie goes to whoever registered first.")...)
	}
	return lines(append(steps, "A full tie is broken by a random draw, made once.")...)
}

func limitsLine(s *league.Settings) string {
	var limits []string
	for _, limit := range []struct {
		games int
		text  string
	}{{s.MinGames, "Ranked after %s."}, {s.MaxGamesPerWeek, "At most %s in 7 days."}, {s.MaxMeetings, "At most %s with the same opponent."}} {
		if s.OpenPlay() && limit.games > 0 {
			limits = append(limits, fmt.Sprintf(limit.text, league.Plural(limit.games, "game")))
		}
	}
	return lines(limits...)
}

// planLine is the shape of the league: "8 rounds, then a Top 8 from 14 March."
func planLine(l *league.League) string {
	phase := l.ScoredPhase()
	s := &phase.Settings
	plan := league.Plural(s.Rounds, "round")
	_, ends := l.Upcoming(0)
	switch {
	case s.OpenPlay():
		plan, ends = "Open play", s.SeasonEnds
	case s.Rounds == 0 && (l.Over() || l.Playoff() != nil):
		plan = league.Plural(l.RoundsIn(phase), "round")
	case s.Rounds == 0:
		plan = "Round after round"
	}
	if phase.ID > 1 {
		plan += " of " + Text(phase.Name)
	}
	switch {
	case l.Playoff() != nil:
		plan += ", then the " + Text(l.CurrentPhase().Name)
	case s.DoubleCut:
		plan += fmt.Sprintf(", then a Top %d (double elimination)", s.Cut)
	case s.Cut > 0:
		plan += fmt.Sprintf(", then a Top %d", s.Cut)
	}
	switch {
	case l.Over() || l.Playoff() != nil:
	case !ends.IsZero() && s.Cut > 0:
		plan += " from " + When(ends)
	case !ends.IsZero():
		plan += ", ending " + When(ends)
	case s.Rounds == 0 || s.OpenPlay():
		plan += ". It has no end yet"
	}
	return plan + "."
}

func scheduleLine(l *league.League) string {
	var all []string
	if schedule, on := l.Calendar(l.PairingSchedule); on {
		all = append(all, say("Pairings %s (%s).", schedule, l.Zone))
	}
	if schedule, on := l.Calendar(l.StandingsSchedule); on {
		all = append(all, say("Standings %s (%s).", schedule, l.Zone))
	}
	return lines(all...)
}

// NextStep says what the league does next, and when.
func NextStep(l *league.League) string {
	at, r, s := l.NextStep(), l.OpenRound(), l.Settings()
	then := "the league finishes"
	if s.Cut > 0 {
		then = fmt.Sprintf("the Top %d begins", s.Cut)
	}
	switch {
	case l.Over():
		return "The league finished " + When(l.Finished) + "."
	case l.Hold == league.Paused:
		return "The league is paused until a moderator goes on."
	case l.Playoff() != nil:
		return "The playoff is under way. `/pairings` shows it."
	case l.Hold == league.Overdue:
		return "The deadline has passed. The round closes once every table has a result."
	case l.Hold == league.Ending:
		return "Once every result is final, " + then + "."
	case l.OpenPlay() && at.IsZero():
		return "The season has no end date yet."
	case l.OpenPlay():
		return "Open play ends " + whenAndIn(at) + "; then " + then + "."
	case at.IsZero() && l.PlayedOut():
		return "That is the last round. A moderator then cuts or finishes the league."
	case at.IsZero():
		return fmt.Sprintf("Round %d starts when a moderator pairs it.", len(l.Rounds)+1)
	case r != nil && l.PairingSchedule == "":
		return fmt.Sprintf("Round %d closes %s.", r.Number, whenAndIn(at))
	case l.PlayedOut():
		return "The last round ends " + whenAndIn(at) + "; then " + then + "."
	}
	return fmt.Sprintf("Round %d is paired %s.", len(l.Rounds)+1, whenAndIn(at))
}

// moderatorHint is the command that moves a league on, where the clock will not.
func moderatorHint(l *league.League) string {
	switch {
	case l.Over():
		return "`/league export` gives the files; `/league reopen` takes the finish back."
	case l.Hold == league.Paused && l.Playoff() != nil:
		return "Correct a table with `/result set`; `/league finish` ends it again."
	case l.Hold == league.Paused && l.OpenPlay():
		return "Go on with `/cut` or a later season-ends, or end it with `/league finish`."
	case l.Hold == league.Paused && l.PlayedOut():
		return "Go on with `/cut` or `/league phase`, or end it with `/league finish`."
	case l.Hold == league.Paused:
		return "Go on with `/league schedule`, `/pair` or `/cut`, or end it with `/league finish`."
	case l.Playoff() != nil || l.Hold != league.Running:
		return ""
	case l.OpenPlay() && l.Settings().SeasonEnds.IsZero():
		return "To give it an end, use `/league set setting:season-ends`."
	case l.OpenPlay():
		return ""
	case l.PairingSchedule == "" && l.PlayedOut():
		return "Use `/cut`, `/league phase` or `/league finish`."
	case l.PairingSchedule == "":
		return "Use `/pair`, or let `/league schedule` run the weeks for you."
	case l.Settings().Rounds == 0:
		return "To give it an end, use `/league set setting:rounds`."
	}
	return ""
}

// suggestion is the usual length for a field of this size.
func suggestion(l *league.League) string {
	s, players := l.Settings(), len(l.WithStatus(league.Active))
	usual := pairing.Suggest(players, s.Pods())
	if usual.Rounds == 0 || s.OpenPlay() || l.Playoff() != nil || l.Over() {
		return ""
	}
	text := fmt.Sprintf("Usual for %d players: %s", players, league.Plural(usual.Rounds, "round"))
	if usual.Cut > 0 {
		text += fmt.Sprintf(" and a Top %d", usual.Cut)
	}
	if points := pairing.PointsForCut(players, usual.Rounds, usual.Cut, s.TableSize(), s.Win, s.Draw); points > 0 && !s.Wagers() {
		text += ", made on about " + league.Plural(points, "point")
	}
	return text + "."
}

// Undelivered is a post that could not be sent.
type Undelivered struct {
	Kind  league.PostKind
	Cause string // with the fix
}

// UndeliveredWarning sums up the posts that are stuck, or is empty.
func UndeliveredWarning(posts []Undelivered) string {
	var causes []string
	kinds := map[string][]string{}
	for _, post := range posts {
		if kinds[post.Cause] == nil {
			causes = append(causes, post.Cause)
		}
		kinds[post.Cause] = append(kinds[post.Cause], strings.ReplaceAll(string(post.Kind), "-", " "))
	}
	for i, cause := range causes {
		causes[i] = fmt.Sprintf("⚠️ %s could not be posted (%s). %s", league.Plural(len(kinds[cause]), "message"),
			strings.Join(slices.Compact(slices.Sorted(slices.Values(kinds[cause]))), ", "), cause)
	}
	return clip(lines(causes...), discord.MaxFieldValue)
}

// Show is the moderators' overview of a league.
func Show(l *league.League, undelivered []Undelivered) discord.Message {
	state := league.Plural(len(l.WithStatus(league.Active)), "player")
	if waiting := len(l.WaitingList()); waiting > 0 {
		state += fmt.Sprintf(", %d waiting", waiting)
	}
	if r := l.OpenRound(); r != nil {
		state += fmt.Sprintf(" · round %d, %s to report", r.Number, league.Plural(len(l.Unreported(r.Number)), "table"))
	}
	nextStandings := ""
	if !l.NextStandings.IsZero() && !l.Over() {
		nextStandings = "Standings are next posted " + When(l.NextStandings) + "."
	}
	var disputes, phases []string
	for _, t := range l.Undecided() {
		if t.Disputed() {
			disputes = append(disputes, l.Title(t)+": "+names(l, t.Present()))
		}
	}
	for _, phase := range l.Phases {
		if len(l.Phases) > 1 && phase.Playoff == nil && !l.OpenPlay() {
			phases = append(phases, Text(phase.Name)+": "+league.Plural(l.RoundsIn(phase), "round")+" paired")
		}
	}
	message := card(l.Name, paragraphs(
		lines(fmt.Sprintf("<#%s> · %s · %s", l.Channel, l.Settings().Preset, state), planLine(l), scheduleLine(l), suggestion(l)),
		lines("**Next:** "+NextStep(l), nextStandings, moderatorHint(l)),
		UndeliveredWarning(undelivered)), blue)
	message.Embeds[0].Fields = slices.Concat(field("Disputed", lines(disputes...)), field("Phases", lines(phases...)), settingFields(l))
	message.Embeds[0].Footer = "Change any of these with /league set."
	return message
}

func settingFields(l *league.League) (fields []discord.Field) {
	for _, setting := range league.AllSettings() {
		s := &l.PhaseFor(setting).Settings
		if !setting.Applies(s) {
			continue
		}
		if len(fields) == 0 || fields[len(fields)-1].Name != setting.Area {
			fields = append(fields, discord.Field{Name: setting.Area})
		}
		last := &fields[len(fields)-1]
		last.Value = lines(last.Value, setting.Key+": **"+settingValue(setting, s)+"**")
	}
	return fields
}

func settingValue(setting league.Setting, s *league.Settings) string {
	if setting.Key == "mod-role" && s.ModRole != "" {
		return "<@&" + s.ModRole + ">"
	}
	return Phrase(setting.Shown(s))
}
