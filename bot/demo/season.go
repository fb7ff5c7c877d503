package demo

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"podium/bot/sandbox"
)

const (
	day         = 24 * time.Hour
	week        = 7 * day
	weeksPlayed = 2

	// The evening is on Tuesdays, so long after noon.
	checkInTime   = 6*time.Hour + 30*time.Minute
	eveningStart  = 7 * time.Hour
	eveningRounds = 3
	// roundTime is enough for a played round to be final, and for the break after it.
	roundTime = 15 * time.Minute
	// earlyBirds have checked in when a visitor arrives.
	earlyBirds = 5
)

var samplePlayers = []struct{ name, standard, commander, pauper string }{
	{"Ana", "Izzet Prowess", "Atraxa", "Affinity"}, {"Ben", "Mono Red", "Krenko", "Burn"},
	{"Chloé", "Azorius Control", "Yuriko", "Faeries"}, {"Dev", "Golgari Midrange", "Meren", "Elves"},
	{"Emeka", "Boros Convoke", "Edgar Markov", "Affinity"}, {"Freya", "Dimir Faeries", "Alela", "Faeries"},
	{"Goran", "Mono Green", "Ghalta", "Elves"}, {"Hana", "Esper Pixie", "Muldrotha", "Bogles"},
	{"Inês", "Domain Ramp", "The Ur-Dragon", "Tron"}, {"Jun", "Gruul Aggro", "Korvold", "Affinity"},
	{"Kofi", "Selesnya Tokens", "Rhys", "Bogles"}, {"xX_Bolt_Xx", "Burn", "Torbran", "Burn"},
}

// eveningFields is how many came to each past evening.
var eveningFields = [weeksPlayed]int{8, 10}

// sampleLeague is a channel, and what its moderator types there.
type sampleLeague struct {
	channel  string
	commands []string
	deck     func(player int) string
}

// The weekly leagues pair on Mondays, so that one Tuesday's play serves all three.
var (
	standard = sampleLeague{"league", []string{
		"/league create name:Standard League preset:swiss rounds:5 cut:4",
		"/league schedule pairings:mon 19:00 timezone:UTC",
	}, func(player int) string { return samplePlayers[player].standard }}

	commander = sampleLeague{"commander", []string{
		"/league create name:Store Commander preset:casual rounds:4 cut:4",
		"/league set setting:about value:Casual Commander at the store. Every place scores, and so do the bonuses.",
		"/league set setting:decks value:public",
		"/league schedule pairings:mon 20:00 timezone:UTC",
	}, func(player int) string { return samplePlayers[player].commander }}

	evening = sampleLeague{"pauper-night", []string{
		fmt.Sprintf("/league create name:Pauper Night 1 preset:swiss minutes:50 rounds:%d", eveningRounds),
		"/league set setting:repeat value:on",
		"/league set setting:circuit value:Pauper Circuit",
		"/circuit set setting:finish-points value:3,2,1",
		"/league schedule pairings:tue 19:00 timezone:UTC",
	}, func(player int) string { return samplePlayers[player].pauper }}
)

// seasonStart is noon on the Monday that puts the open round in this week.
func seasonStart(today time.Time) time.Time {
	return today.UTC().Truncate(week).Add(12*time.Hour - weeksPlayed*week) // the zero time was a Monday
}

// playToMidSeason ends on a Tuesday during check-in, with the first sample player looking at their new table.
func (d *Demo) playToMidSeason(ctx context.Context) error {
	d.guild = d.rig.Box.AddGuild("Corner Store Magic")
	for _, player := range samplePlayers {
		d.samples = append(d.samples, d.guild.AddMember(player.name))
	}
	d.organisers = d.guild.AddRole("Organisers", sandbox.ManageEvents|sandbox.ManageThreads)
	d.organisers.SetMentionable(true)
	d.moderator = d.guild.AddMember("Morgan", d.organisers)
	d.guild.AddMember("Noor")

	s, noon := &script{Demo: d, ctx: ctx}, d.rig.Now().Add(day)
	weekly, night := []*sandbox.Channel{s.open(standard), s.open(commander)}, s.open(evening)
	s.register(standard, weekly[0], 0, len(d.samples))
	s.register(commander, weekly[1], 0, len(d.samples))
	for n := range weeksPlayed {
		s.advanceTo(noon)
		s.play(weekly...)
		s.advanceTo(noon.Add(checkInTime))
		s.register(evening, night, 0, eveningFields[n])
		for round := range eveningRounds {
			s.advanceTo(noon.Add(eveningStart + time.Duration(round)*roundTime))
			s.play(night)
		}
		noon = noon.Add(week)
	}
	s.advanceTo(noon.Add(checkInTime))
	s.register(evening, night, 1, 1+earlyBirds)
	d.moderator.Say(d.guild.AddChannel("web-pages"),
		fmt.Sprintf("Our tables, to show to anyone:\n- [Standard League](%s)\n- [Store Commander](%s)\n- [Pauper Circuit](%s)",
			s.share(weekly[0], "/league share"), s.share(weekly[1], "/league share"), s.share(night, "/circuit share")))
	d.guild.AddChannel("new-league")
	_, err := d.send(ctx, visit{viewer: d.samples[0], channel: weekly[0], Text: "/status"})
	return errors.Join(s.err, err)
}

// script is a run of steps that stops at its first failure.
type script struct {
	*Demo
	ctx context.Context
	err error
}

func (s *script) run(member *sandbox.Member, channel *sandbox.Channel, command string) (reply sandbox.Message) {
	if s.err == nil {
		reply, s.err = s.runUnseen(s.ctx, member, channel, command)
	}
	return reply
}

func (s *script) open(league sampleLeague) *sandbox.Channel {
	channel := s.guild.AddChannel(league.channel)
	for _, command := range league.commands {
		s.run(s.moderator, channel, command)
	}
	return channel
}

// register enters a run of the sample players.
func (s *script) register(league sampleLeague, channel *sandbox.Channel, from, to int) {
	for player := from; player < to; player++ {
		s.run(s.samples[player], channel, "/register deck:"+league.deck(player))
	}
}

func (s *script) advanceTo(at time.Time) {
	if s.err == nil {
		s.err = errors.Join(s.rig.Settle(s.ctx), s.rig.AdvanceTo(s.ctx, at))
	}
}

func (s *script) play(channels ...*sandbox.Channel) {
	for _, channel := range channels {
		if s.err == nil {
			_, s.err = s.othersPlay(s.ctx, s.moderator, channel)
		}
	}
}

var liveLink = regexp.MustCompile(`http://[^\s>]+`)

func (s *script) share(channel *sandbox.Channel, command string) (link string) {
	return liveLink.FindString(s.run(s.moderator, channel, command).Content)
}
