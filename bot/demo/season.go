package demo

import (
	"context"
	"time"

	"podium/bot/sandbox"
)

const (
	day          = 24 * time.Hour
	week         = 7 * day
	roundsPlayed = 2
)

var samplePlayers = []struct{ name, deck string }{
	{"Ana", "Izzet Prowess"}, {"Ben", "Mono Red"}, {"Chloé", "Azorius Control"}, {"Dev", "Golgari Midrange"},
	{"Emeka", "Boros Convoke"}, {"Freya", "Dimir Faeries"}, {"Goran", "Mono Green"}, {"Hana", "Esper Pixie"},
	{"Inês", "Domain Ramp"}, {"Jun", "Gruul Aggro"}, {"Kofi", "Selesnya Tokens"}, {"xX_Bolt_Xx", "Burn"},
}

// sampleLeagues pair on Mondays, so that one week's play serves both.
var sampleLeagues = []struct {
	channel, create, schedule string
	decks                     bool
}{
	{"league", "name:Standard League preset:swiss rounds:5 cut:4", "pairings:mon 19:00 timezone:UTC", true},
	{"commander", "name:Commander Nights preset:mmta rounds:4 cut:4", "pairings:mon 20:00 timezone:UTC", false},
}

// seasonStart is noon on the Monday that puts the open round in this week.
func seasonStart(today time.Time) time.Time {
	return today.UTC().Truncate(week).Add(12*time.Hour - roundsPlayed*week) // the zero time was a Monday
}

// playToMidSeason ends on a Tuesday, with the first sample player looking at their new table.
func (d *Demo) playToMidSeason(ctx context.Context) error {
	d.guild = d.rig.Box.AddGuild("Friday Magic")
	for _, player := range samplePlayers {
		d.samples = append(d.samples, d.guild.AddMember(player.name))
	}
	d.organisers = d.guild.AddRole("Organisers", sandbox.ManageEvents|sandbox.ManageThreads)
	d.organisers.SetMentionable(true)
	d.moderator = d.guild.AddMember("Morgan", d.organisers)
	d.guild.AddMember("Noor")
	if err := d.openLeagues(ctx); err != nil {
		return err
	}
	channels, tuesday := d.guild.Channels(), d.rig.Now().Add(day)
	d.guild.AddChannel("new-league")
	for range roundsPlayed {
		if err := d.rig.AdvanceTo(ctx, tuesday); err != nil {
			return err
		}
		for _, channel := range channels {
			if _, err := d.othersPlay(ctx, d.moderator, channel); err != nil {
				return err
			}
		}
		tuesday = tuesday.Add(week)
	}
	if err := d.rig.AdvanceTo(ctx, tuesday); err != nil {
		return err
	}
	_, err := d.send(ctx, visit{viewer: d.samples[0], channel: channels[0], Text: "/status"})
	return err
}

func (d *Demo) openLeagues(ctx context.Context) error {
	for _, league := range sampleLeagues {
		channel := d.guild.AddChannel(league.channel)
		for _, command := range []string{"/league create " + league.create, "/league schedule " + league.schedule} {
			if _, err := d.runUnseen(ctx, d.moderator, channel, command); err != nil {
				return err
			}
		}
		for i, player := range d.samples {
			command := "/register"
			if league.decks {
				command += " deck:" + samplePlayers[i].deck
			}
			if _, err := d.runUnseen(ctx, player, channel, command); err != nil {
				return err
			}
		}
	}
	return d.rig.Settle(ctx)
}
