package discord

import (
	"maps"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// Known reports whether the layout is Discord's answer, and not the lack of one.
func (l Layout) Known() bool { return l.guildID != "" }

// OpenTo reports whether everyone who can view one channel can view another, whatever roles they have or may be given.
//
// If someone cannot, two of their roles are enough to show it: one that lets them into the first, and one that keeps them
// out of the second.
func (l Layout) OpenTo(viewersOf, channel string) bool {
	if viewersOf == channel {
		return true
	}
	if l.Name(viewersOf) == "" || l.Name(channel) == "" {
		return false
	}
	roles, members := l.kindsIn(viewersOf, channel)
	for _, member := range members {
		for i := range roles {
			for j := range roles[:i+1] {
				held := []string{roles[i], roles[j]}
				if l.Permissions(viewersOf, member, held).Has(ViewChannel) && !l.Permissions(channel, member, held).Has(ViewChannel) {
					return false
				}
			}
		}
	}
	return true
}

// kindsIn picks one role and one member of each kind that two channels' views tell apart. Among them is "", for none.
func (l Layout) kindsIn(first, second string) (roles, members []string) {
	type kind struct {
		granted     Permissions
		allow, deny [2]bool
	}
	roleKinds, memberKinds := map[string]kind{"": {}}, map[string]kind{"": {}}
	for id, granted := range l.roles {
		roleKinds[id] = kind{granted: granted & (ViewChannel | Administrator)}
	}
	for i, channel := range []string{first, second} {
		for _, overwrite := range l.channels[channel].overwrites {
			kinds := roleKinds
			if overwrite.Type == discordgo.PermissionOverwriteTypeMember {
				kinds = memberKinds
			}
			k := kinds[overwrite.ID]
			k.allow[i], k.deny[i] = Permissions(overwrite.Allow)&ViewChannel != 0, Permissions(overwrite.Deny)&ViewChannel != 0
			kinds[overwrite.ID] = k
		}
	}
	delete(roleKinds, l.guildID) // everyone has it
	oneOfEach := func(kinds map[string]kind) []string {
		examples := map[kind]string{}
		for id, k := range kinds {
			examples[k] = id
		}
		return slices.Collect(maps.Values(examples))
	}
	return oneOfEach(roleKinds), oneOfEach(memberKinds)
}
