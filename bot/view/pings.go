package view

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
)

// call is a line of a message and the accounts that it mentions.
type call struct {
	text     string
	accounts []string
}

// mention is how a player is pinged. One with no account can only be named.
func mention(l *league.League, entrants ...int) call {
	var c call
	var words []string
	for _, id := range entrants {
		if account := l.Entrant(id).Account; account != "" {
			words, c.accounts = append(words, "<@"+account+">"), append(c.accounts, account)
		} else {
			words = append(words, name(l, id))
		}
	}
	c.text = strings.Join(words, " ")
	return c
}

func mentionEach(l *league.League, entrants []int) []call {
	var calls []call
	called := map[int]bool{} // a batch seats a player many times
	for _, id := range entrants {
		if c := mention(l, id); len(c.accounts) > 0 && !called[id] {
			calls, called[id] = append(calls, c), true
		}
	}
	return calls
}

const maxPings = 100 // in one message

// calling spreads calls over as many messages as they need, after a heading.
func calling(heading string, calls []call, separator string) []Piece {
	all := pieces(plain(heading))
	used, marked, before := discord.Length(all[0].Content), elements(all[0].Content), "\n"
	if heading == "" {
		before = ""
	}
	for _, c := range calls {
		last, text := &all[len(all)-1], fit(c.text, discord.MaxContent-1, partElements)
		length, marks := discord.Length(text)+1, elements(text)
		if used+length > discord.MaxContent || marked+marks > maxElements-partElements || len(last.PingUsers)+len(c.accounts) > maxPings {
			all = append(all, Piece{})
			last, used, marked, before = &all[len(all)-1], 0, 0, ""
		}
		last.Content += before + text
		for _, account := range c.accounts {
			if !slices.Contains(last.PingUsers, account) {
				last.PingUsers = append(last.PingUsers, account)
			}
		}
		used, marked, before = used+length, marked+marks, separator
	}
	return all
}

// pinging puts a text under the mentions of those it is for.
func pinging(calls []call, text string, buttons ...discordgo.Button) []Piece {
	all, message := calling("", calls, " "), plain(text, buttons...)
	last := &all[len(all)-1]
	together := lines(last.Content, message.Content)
	if discord.Length(together) > discord.MaxContent || last.Content != "" && elements(together) > maxElements {
		return append(all, Piece{Message: message})
	}
	last.Content, last.Rows = together, message.Rows
	return all
}

// pingingSome mentions some players and pings only those of them who are waiting. Its messages stay
// the same as tables are reported, so that they need no edit and a send that resumes skips nobody.
func pingingSome(l *league.League, players, waiting []int, text string, buttons ...discordgo.Button) []Piece {
	calls, pinged := mentionEach(l, players), map[string]bool{}
	if len(calls) == 0 {
		return nil
	}
	for _, id := range waiting {
		pinged[l.Entrant(id).Account] = true
	}
	all := pinging(calls, text, buttons...)
	for i := range all {
		all[i].PingUsers = slices.DeleteFunc(all[i].PingUsers, func(account string) bool { return !pinged[account] })
	}
	return all
}
