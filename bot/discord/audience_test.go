package discord

import (
	"math/rand/v2"
	"testing"

	"github.com/bwmarrin/discordgo"
)

func TestOpenToAgreesWithTryingEveryMember(t *testing.T) {
	random, roles, verdicts := rand.New(rand.NewPCG(1, 2)), []string{"a", "b", "c", "d"}, map[bool]int{}
	for range 2000 {
		l := Layout{"server", map[string]Permissions{}, map[string]layoutChannel{}}
		for _, role := range append(roles, "server") {
			l.roles[role] = ViewChannel * Permissions(random.IntN(2))
		}
		for _, channel := range []string{"home", "other"} {
			c := layoutChannel{name: channel}
			for _, id := range append(roles, "server", "ana") {
				overwrite := &discordgo.PermissionOverwrite{ID: id}
				if id == "ana" {
					overwrite.Type = discordgo.PermissionOverwriteTypeMember
				}
				switch random.IntN(6) {
				case 0:
					overwrite.Allow = int64(ViewChannel)
				case 1:
					overwrite.Deny = int64(ViewChannel)
				}
				c.overwrites = append(c.overwrites, overwrite)
			}
			l.channels[channel] = c
		}
		want := true
		for chosen := range 1 << len(roles) {
			var held []string
			for i, role := range roles {
				if chosen>>i&1 == 1 {
					held = append(held, role)
				}
			}
			for _, member := range []string{"ana", "bo"} {
				want = want && (!l.Permissions("home", member, held).Has(ViewChannel) || l.Permissions("other", member, held).Has(ViewChannel))
			}
		}
		if verdicts[want]++; l.OpenTo("home", "other") != want {
			t.Fatalf("want %t for %+v", want, l)
		}
	}
	if min(verdicts[true], verdicts[false]) < 100 {
		t.Errorf("the layouts are one-sided: %v", verdicts)
	}
}
