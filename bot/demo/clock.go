package demo

import (
	"context"
	"slices"
	"time"

	"podium/bot/sandbox"
	"podium/league"
)

// maxWakes ends the search in a league whose only work, day after day, is out of the viewer's sight.
const maxWakes = 50

// nextEvent moves the clock until the viewer can see something new in a channel or its threads, and says where.
func (d *Demo) nextEvent(ctx context.Context, viewer *sandbox.Member, channel *sandbox.Channel) (string, error) {
	before := revisions(viewer, channel)
	for range maxWakes {
		due, err := d.due(ctx, channel)
		if err != nil {
			return "", err
		}
		if due.IsZero() {
			break
		}
		if err := d.rig.AdvanceTo(ctx, due); err != nil {
			return "", err
		}
		after := revisions(viewer, channel)
		for _, place := range withThreads(channel) {
			if after[place] != before[place] {
				return "The clock moved on. There is news in " + title(place) + ".", nil
			}
		}
	}
	return "Nothing more is scheduled in " + title(channel) + ".", nil
}

// due is when the bot next looks at a channel's league, or zero.
func (d *Demo) due(ctx context.Context, channel *sandbox.Channel) (due time.Time, err error) {
	leagues, err := d.rig.Store.Leagues(ctx, d.guild.ID)
	for _, newest := range leagues {
		if newest.Channel == channel.ID {
			err = d.rig.Store.Read(ctx, newest.ID, func(l *league.League) error {
				due = l.Due
				return nil
			})
			break
		}
	}
	return due, err
}

// revisions counts the messages and edits that the viewer can see in each place.
func revisions(viewer *sandbox.Member, channel *sandbox.Channel) map[*sandbox.Channel]int {
	counts := map[*sandbox.Channel]int{}
	for _, place := range withThreads(channel) {
		for _, message := range place.Messages(viewer) {
			counts[place] += 1 + message.Edits
		}
	}
	return counts
}

func withThreads(channel *sandbox.Channel) []*sandbox.Channel {
	return slices.Insert(channel.Threads(), 0, channel)
}

func title(place *sandbox.Channel) string {
	if place.Parent != nil {
		return "the thread “" + place.Name + "”"
	}
	return "#" + place.Name
}
