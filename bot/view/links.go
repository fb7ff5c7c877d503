package view

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/roster"
)

// claimedByJoining is the reply to a member who has joined under the name of an imported record.
func (w Writer) claimedByJoining(l *league.League, p *league.Entrant, self bool) discord.Message {
	if !self {
		text := w.say("%s has an imported record called **%s**, which keeps the place of %s until you link the two.", l.Name, p, p.ClaimedBy)
		return plain(text, w.reviewButton(l))
	}
	return w.Claimed(l, p)
}

// Claimed is the reply to a member whose claim to an imported name now waits.
func (w Writer) Claimed(l *league.League, p *league.Entrant) discord.Message {
	return plain(w.say("You have claimed **%s**, an imported record in **%s**. I will ping you once a moderator has made it yours.",
		p, l.Name),
		deedButton(w.label("That is not me"), discordgo.SecondaryButton, DisownName, l))
}

// linksPost shows the imported names that have no member yet, and who claims them.
func (w Writer) linksPost(l *league.League, p league.Post) []Piece {
	claimed, free := l.Claimed(), unclaimed(l)
	if len(claimed)+len(free) == 0 {
		return pieces(w.Say("-# Every imported name is linked to its member."))
	}
	var invitation, waiting string
	var buttons []discordgo.Button
	if len(free) > 0 {
		invitation = lines(w.say("Did you play under one of these names? Claim it, and its record is yours once a moderator accepts."),
			w.some(free, ", ", 1200, func(p *league.Entrant) string { return Text(p.Name) }))
		buttons = append(buttons, w.namesButton(l))
	}
	if len(claimed) > 0 {
		waiting = lines(w.say("**Waiting for a moderator**"), w.some(claimed, "\n", 2400, w.claimLine))
		buttons = append(buttons, w.acceptButton(l), w.reviewButton(l))
	}
	post := Piece{}
	if p.Moderators {
		post = w.toModerators(l, w.say("Members are claiming their imported names."))
	}
	body := card(w.label("Imported names in %s", l.Name), paragraphs(invitation, waiting), blue, buttons...)
	post.Embeds, post.Rows = body.Embeds, body.Rows
	return []Piece{post}
}

// some lists as many entrants as fit in a length, and counts the rest.
func (w Writer) some(entrants []*league.Entrant, separator string, length int, line func(*league.Entrant) string) (text string) {
	for i, p := range entrants {
		if i > 0 {
			text += separator
		}
		if discord.Length(text+line(p)) > length || elements(text+line(p)) > textElements/3 {
			return text + w.say("and %s more", len(entrants)-i)
		}
		text += line(p)
	}
	return text
}

// claimLine has the username, as anyone can take any nickname.
func (w Writer) claimLine(p *league.Entrant) string {
	return w.say("%s, claimed by %s (%s)", p, p.ClaimedBy, p.ClaimedBy.Username)
}

func unclaimed(l *league.League) []*league.Entrant {
	free := slices.DeleteFunc(l.Linkable(), (*league.Entrant).Claimed)
	folded := make(map[*league.Entrant]string, len(free))
	for _, p := range free {
		folded[p] = phrase.Fold(p.Name)
	}
	slices.SortStableFunc(free, func(p, q *league.Entrant) int { return cmp.Compare(folded[p], folded[q]) })
	return free
}

// ClaimsStamp changes with the claims that wait, so that a button accepts only those that were shown with it.
func ClaimsStamp(l *league.League) int {
	sum := crc32.NewIEEE()
	for _, p := range l.Claimed() {
		fmt.Fprintln(sum, ClaimValue(p))
	}
	return int(sum.Sum32() >> 1)
}

// ClaimValue is how a menu names a claim.
func ClaimValue(p *league.Entrant) string { return fmt.Sprint(p.ID, ":", p.ClaimedBy.Account) }

func (w Writer) acceptButton(l *league.League) discordgo.Button {
	return deedButton(w.label("Accept all claims"), discordgo.SuccessButton, AcceptClaims, l, ClaimsStamp(l))
}

func (w Writer) namesButton(l *league.League) discordgo.Button {
	return button(w.label("Claim my name"), discordgo.PrimaryButton, ShowNames, l.ID)
}

func (w Writer) reviewButton(l *league.League) discordgo.Button {
	return button(w.label("Review claims"), discordgo.SecondaryButton, ShowClaims, l.ID)
}

// Names lets a member pick their imported name. Page 0 is that of the name most like theirs.
func (w Writer) Names(l *league.League, member league.Member, page int) discord.Message {
	free := unclaimed(l)
	if len(free) == 0 {
		return w.Say("Every imported name in %s has been claimed. If one is yours, ask a moderator.", l.Name)
	}
	const menus = discord.MaxRows - 1
	likeliest := slices.IndexFunc(free, func(p *league.Entrant) bool { return member.IsCalled(p.FileName) })
	pages := w.turnTo(page, len(free), menus*discord.MaxChoices, likeliest)
	message := w.Say("Which name did you play under?")
	var all []discordgo.ActionsRow
	for names := range slices.Chunk(free[pages.from:pages.to], discord.MaxChoices) {
		options := make([]discordgo.SelectMenuOption, len(names))
		for i, p := range names {
			options[i] = discordgo.SelectMenuOption{Label: p.Name, Value: fmt.Sprint(p.ID)}
		}
		span := w.label("From %s to %s", clip(names[0].Name, 40), clip(names[len(names)-1].Name, 40))
		all = append(all, menuRow(deed(ClaimName, l, len(all)), span, options))
	}
	if pages.pages > 1 {
		message = pages.finish(card("", message.Content, blue), ShowNames, l, 0)
	}
	message.Rows = append(all, message.Rows...)
	return message
}

// Claims shows a moderator a page of the claims that wait, under a sentence, to turn some down and accept the rest.
func (w Writer) Claims(l *league.League, page int, head phrase.Phrase) discord.Message {
	claimed := l.Claimed()
	if len(claimed) == 0 {
		return plain(lines(w.Phrase(head), w.say("No claim is waiting.")))
	}
	const perPage = 12 // of the longest names
	pages := w.turnTo(page, len(claimed), perPage, -1)
	list := listing{Writer: w, title: w.label("%s {claim|claims} in %s", len(claimed), l.Name), head: w.Phrase(head), colour: blue}
	var options []discordgo.SelectMenuOption
	for _, p := range claimed[pages.from:pages.to] {
		list.items = append(list.items, w.claimLine(p))
		claimant := w.label("Claimed by %s", p.ClaimedBy.Name)
		options = append(options, discordgo.SelectMenuOption{Label: p.Name, Description: claimant, Value: ClaimValue(p)})
	}
	message := pages.finish(list.page(), ShowClaims, l, 0, []discordgo.Button{w.acceptButton(l)})
	reject := menuRow(deed(RejectClaim, l, 0, pages.number), w.label("Turn a claim down"), options)
	message.Rows = slices.Insert(message.Rows, 0, reject)
	return message
}

// Linked is the reply to accepting the claims.
func (w Writer) Linked(l *league.League, claims []roster.Claim) discord.Message {
	const mostExplained = 4 // of the longest names
	unlinked := lists.Filter(claims, func(claim roster.Claim) bool { return claim.Obstacle != nil })
	reply := w.say("Linked %s imported {name|names}.", len(claims)-len(unlinked))
	for _, claim := range unlinked[:min(len(unlinked), mostExplained)] {
		reply = lines(reply, w.say("%s is not linked. %s", claim.Record, phrase.Of(claim.Obstacle)))
	}
	if left := len(l.Linkable()); left > 0 {
		reply = lines(reply, w.say("Still without a member: %s {name|names}. "+
			"Their members can claim them, or `/player transfer` links one in this league alone.", left))
	}
	if len(unlinked) > 0 {
		return card("", reply, grey, w.reviewButton(l))
	}
	return plain(reply)
}
