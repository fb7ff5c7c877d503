package discord_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"podium/bot/discord"
	"podium/bot/sandbox"
)

func TestALayoutAgreesWithDiscordOnWhoSeesAChannel(t *testing.T) {
	w := newWorld(t)
	random := rand.New(rand.NewPCG(1, 2))
	seen := map[bool]int{}
	for range 100 {
		guild := w.box.AddGuild("Guild")
		channel := guild.AddChannel("league")
		channel.Allow(sandbox.BotID, sandbox.ViewChannel)
		grants := []sandbox.Permissions{0, 0, 0, sandbox.ViewChannel, sandbox.ViewChannel, sandbox.SendMessages, sandbox.Administrator}
		guild.Everyone.SetPermissions(grants[random.IntN(len(grants)-1)])
		roles := []*sandbox.Role{guild.AddRole("A", grants[random.IntN(len(grants))]), guild.AddRole("B", 0), guild.AddRole("Not held", sandbox.ViewChannel)}
		member := guild.AddMember("Bo", roles[:2]...)
		for _, id := range []string{guild.ID, roles[0].ID, roles[1].ID, roles[2].ID, member.ID} {
			switch random.IntN(4) {
			case 0:
				channel.Allow(id, sandbox.ViewChannel)
			case 1:
				channel.Deny(id, sandbox.ViewChannel)
			}
		}
		layout, err := w.client.Layout(t.Context(), guild.ID)
		w.ok(err)
		sees := layout.Permissions(channel.ID, member.ID, []string{roles[0].ID, roles[1].ID}).Has(discord.ViewChannel)
		same(t, sees, channel.VisibleTo(member))
		seen[sees]++
	}
	same(t, min(seen[true], seen[false]) > 20, true)
}

func TestAnObfuscatedChannelIsUnknown(t *testing.T) {
	client := stub(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "roles") {
			fmt.Fprint(w, `[{"id": "1", "permissions": "1024"}]`)
			return
		}
		fmt.Fprint(w, `[{"id": "2", "name": "open"}, {"id": "3", "name": "___hidden___", "flags": 131072}]`)
	})
	layout, err := client.Layout(t.Context(), "1")
	same(t, fmt.Sprint(layout.Name("2"), layout.Name("3"), err), "open<nil>")
	same(t, []discord.Permissions{layout.Permissions("2", "9", nil), layout.Permissions("3", "9", nil)}, []discord.Permissions{discord.ViewChannel, 0})
}

func TestEveryPageOfServersIsRead(t *testing.T) {
	w := newWorld(t)
	want := map[string]bool{}
	for range 400 {
		want[w.box.AddGuild("Guild").ID] = true
	}
	w.guild.RemoveBot()
	got, err := w.client.Servers(t.Context())
	w.ok(err)
	same(t, got, want)

	w.box.Inject(sandbox.Fault{Route: sandbox.ListGuilds, Spare: 1, Status: http.StatusServiceUnavailable})
	_, err = w.client.Servers(t.Context())
	w.fails(err, discord.RetryLater)
}
